//! Answers one question: can this player force a win within so many plies?
//!
//! Asking it that way, and not for a score, lets whole subtrees be dismissed by counting. The player
//! asked about is the *attacker*; the *defender* is content with anything else.

use std::cmp::Reverse;

use hashbrown::HashMap;

use super::bitboard::{Key, Layout, State};
use crate::{
    bits::set_bits,
    tictactoe::{
        Mark,
        budget::{Budget, Spent},
    },
};

/// The table is emptied at this size, at which it takes 210 MB, and 315 while it last grows.
const MAX_ENTRIES: usize = 7_000_000;

const NODES_BETWEEN_CHECKS: u32 = 256;

/// A line that needs `n` more marks weighs `CERTAIN >> n`: the chance that coin tosses would fill it.
const CERTAIN: u32 = 1 << 20;

/// What has been proved about one attacker in one position.
#[derive(Clone, Copy)]
struct Proved {
    wins_within: u8,
    no_win_within: u8,
}

impl Default for Proved {
    fn default() -> Self {
        Self { wins_within: u8::MAX, no_win_within: 0 }
    }
}

enum Survey {
    Decided(bool),
    /// The only moves worth trying.
    Open(u64),
}

pub(super) struct Prover {
    layout: Layout,
    table: HashMap<Key, [Proved; 2]>,
    budget: Budget,
    nodes: u32,
}

impl Prover {
    pub fn new(layout: Layout, budget: Budget) -> Self {
        Self { layout, table: HashMap::new(), budget, nodes: 0 }
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Nobody may have a line yet in `state`.
    pub fn wins(&mut self, attacker: Mark, state: &State, plies: u16) -> Result<bool, Spent> {
        self.nodes = self.nodes.wrapping_add(1);
        if self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS) {
            self.budget.check()?;
        }

        // The attacker's win comes with a line, so plies after the last one that can bring it are idle.
        let finisher = if self.layout.misere { attacker.other() } else { attacker };
        let plies = plies.min(state.empty.count_ones() as u16);
        let is_last_idle = (plies % 2 == 1) != (state.turn == finisher);
        let plies = plies.saturating_sub(is_last_idle.into()) as u8;

        let mut lines = OpenLines::new();
        let survey = if self.layout.misere {
            lines.survey_misere(&self.layout, attacker, state, plies)
        } else {
            lines.survey(&self.layout, attacker, state, plies)
        };
        let candidates = match survey {
            Survey::Decided(wins) => return Ok(wins),
            Survey::Open(candidates) => candidates,
        };

        let key = state.key();
        if let Some(proved) = self.table.get(&key).map(|both| both[attacker as usize])
            && (proved.wins_within <= plies || plies <= proved.no_win_within)
        {
            return Ok(proved.wins_within <= plies);
        }

        let mut moves = [0; 64];
        let moves = &mut moves[..candidates.count_ones() as usize];
        for (slot, bit) in moves.iter_mut().zip(set_bits(candidates)) {
            *slot = bit as u8;
        }
        moves.sort_unstable_by_key(|&bit| Reverse(lines.weights[usize::from(bit)]));
        if self.layout.misere {
            moves.reverse();
        }

        // The attacker needs one move that wins, and the defender one that does not.
        let is_attacking = state.turn == attacker;
        let mut wins = !is_attacking;
        for &bit in &*moves {
            let after = self.layout.play(state, bit.into());
            if self.wins(attacker, &after, u16::from(plies) - 1)? == is_attacking {
                wins = is_attacking;
                break;
            }
        }

        if self.table.len() >= MAX_ENTRIES {
            self.table.clear();
        }
        let proved = &mut self.table.entry(key).or_default()[attacker as usize];
        if wins {
            proved.wins_within = plies;
        } else {
            proved.no_win_within = plies;
        }
        Ok(wins)
    }
}

/// The lines that can still be completed in the plies that are left.
struct OpenLines {
    /// For each bit, the weight of the open lines through it.
    weights: [u32; 64],
    /// For each bit, the bits that are in every open line through it.
    companions: [u64; 64],
    /// The bits in any open line.
    useful: u64,
}

/// One player's open lines.
struct Prospects {
    /// The bits that complete a line at once.
    finishing: u64,
    weight: u32,
}

impl OpenLines {
    fn new() -> Self {
        Self { weights: [0; 64], companions: [u64::MAX; 64], useful: 0 }
    }

    fn needs(layout: &Layout, mark: Mark, state: &State, plies: u8) -> impl Iterator<Item = u64> {
        let moves = u32::from(plies + u8::from(state.turn == mark)) / 2;
        let (blocked, empty) = (state.taken_by(mark.other()), state.empty);
        (layout.lines[mark as usize].iter())
            .filter(move |&line| line & blocked == 0)
            .map(move |line| line & empty)
            .filter(move |need| need.count_ones() <= moves)
    }

    fn prospects(layout: &Layout, mark: Mark, state: &State, plies: u8) -> Prospects {
        let mut prospects = Prospects { finishing: 0, weight: 0 };
        for need in Self::needs(layout, mark, state, plies) {
            prospects.weight += CERTAIN >> need.count_ones();
            if need.is_power_of_two() {
                prospects.finishing |= need;
            }
        }
        prospects
    }

    fn weigh(&mut self, layout: &Layout, mark: Mark, state: &State, plies: u8, importance: u32) {
        for need in Self::needs(layout, mark, state, plies) {
            self.useful |= need;
            for bit in set_bits(need) {
                self.weights[bit] += importance * (CERTAIN >> need.count_ones());
                self.companions[bit] &= need;
            }
        }
    }

    fn survey(&mut self, layout: &Layout, attacker: Mark, state: &State, plies: u8) -> Survey {
        let is_attacking = state.turn == attacker;
        let attack = Self::prospects(layout, attacker, state, plies);
        // Erdős and Selfridge: below this weight, always blocking the heaviest square stops every line.
        if attack.weight < CERTAIN >> u8::from(is_attacking) {
            return Survey::Decided(false);
        }
        let defence = Self::prospects(layout, attacker.other(), state, plies);
        let (own, opposing) = if is_attacking { (attack, defence) } else { (defence, attack) };
        if own.finishing != 0 {
            return Survey::Decided(is_attacking);
        }
        match opposing.finishing.count_ones() {
            0 => {}
            1 => return Survey::Open(opposing.finishing),
            _ => return Survey::Decided(!is_attacking),
        }

        self.weigh(layout, attacker, state, plies, 2);
        self.weigh(layout, attacker.other(), state, plies, 1);
        // A square is no better than another that lies on all of its lines.
        let mut candidates = self.useful;
        for bit in set_bits(self.useful) {
            if self.companions[bit] & candidates != 1 << bit {
                candidates &= !(1 << bit);
            }
        }
        Survey::Open(candidates)
    }

    fn survey_misere(&mut self, layout: &Layout, attacker: Mark, state: &State, plies: u8) -> Survey {
        if Self::needs(layout, attacker.other(), state, plies).next().is_none() {
            return Survey::Decided(false);
        }
        let safe = state.empty & !Self::prospects(layout, state.turn, state, plies).finishing;
        if safe == 0 {
            return Survey::Decided(state.turn != attacker);
        }
        self.weigh(layout, state.turn, state, plies, 2);
        self.weigh(layout, state.turn.other(), state, plies, 1);
        // Squares on no open line are all alike, so one stands for the rest.
        let idle = safe & !self.useful;
        Survey::Open(safe & self.useful | idle & idle.wrapping_neg())
    }
}
