//! The bitboard solver's search: can this player force a win within so many plies?
//!
//! The player asked about is the *attacker*. The *defender* is content with any other result. The overview
//! in the parent module explains the method.

use std::cmp::Reverse;

use hashbrown::HashMap;

use super::{
    Value,
    bitboard::{BitLayout, BitState, CanonicalKey},
};
use crate::{
    bits::set_bits,
    tictactoe::{
        Mark, Position, Square,
        budget::{Budget, OutOfBudget},
    },
};

/// The table is cleared at this size. A memory bound: 2^23 buckets of 25 bytes take 210 MB, and 315 MB while
/// the table grows for the last time.
const MAX_ENTRIES: usize = 7_000_000;

/// How often the clock is read. An estimate, which trades the cost of reading it against overrunning.
const NODES_BETWEEN_CHECKS: u32 = 256;

/// Wins within this many plies are looked for one depth at a time, because finding a short win is far cheaper
/// than proving that there is none at all. An estimate: a higher limit repeats more work on drawn moves.
pub(super) const SHORT_WIN: u16 = 9;

/// A line that needs `n` more marks weighs `FULL_WEIGHT >> n`. This is its Erdős–Selfridge potential, 2^-n,
/// in fixed point.
const FULL_WEIGHT: u32 = 1 << 20;

/// What has been proved about one attacker in one position, as bounds on the plies needed to win.
#[derive(Clone, Copy)]
struct PlyBounds {
    wins_within: u8,
    no_win_within: u8,
}

impl Default for PlyBounds {
    fn default() -> Self {
        Self { wins_within: u8::MAX, no_win_within: 0 }
    }
}

/// What inspecting the lines of a position shows, before any move is played.
enum Assessment {
    /// Whether the attacker wins is already known.
    Decided(bool),
    /// These moves, and no others, must be searched.
    Search(u64),
}

pub struct BitboardSolver {
    pub(super) layout: BitLayout,
    pub(super) root: BitState,
    /// The transposition table, with bounds for each player as the attacker.
    table: HashMap<CanonicalKey, [PlyBounds; 2]>,
    budget: Budget,
    nodes: u32,
}

impl BitboardSolver {
    /// Returns `None` if the game is over or has too many empty squares.
    pub fn new(position: &Position, budget: Budget) -> Option<Self> {
        let (layout, root) = BitLayout::of(position)?;
        Some(Self { layout, root, table: HashMap::new(), budget, nodes: 0 })
    }

    /// Returns the value of each legal move, looking `horizon` plies ahead.
    pub fn root_values(&mut self, horizon: u16) -> Result<Vec<(Square, Value)>, OutOfBudget> {
        let root = self.root;
        let values = self.values(&root, horizon)?;
        Ok(values.into_iter().map(|(bit, value)| (self.layout.squares[bit], value)).collect())
    }

    pub(super) fn values(
        &mut self,
        state: &BitState,
        horizon: u16,
    ) -> Result<Vec<(usize, Value)>, OutOfBudget> {
        set_bits(state.empty).map(|bit| Ok((bit, self.value_of(state, bit, horizon)?))).collect()
    }

    /// Returns the value of playing `bit`, by iterative deepening.
    fn value_of(&mut self, state: &BitState, bit: usize, horizon: u16) -> Result<Value, OutOfBudget> {
        let (mover, line_loses) = (state.turn, self.layout.line_loses);
        let after = self.layout.play(state, bit);
        // A game ends on the winner's move, or in misère on the loser's.
        let winner_at = |plies: u16| if (plies % 2 == 1) == line_loses { mover.other() } else { mover };
        let ending = |plies| if winner_at(plies) == mover { Value::Win(plies) } else { Value::Loss(plies) };
        if self.layout.completes_line(state, bit) {
            return Ok(ending(1));
        }

        let horizon = horizon.min(state.empty.count_ones() as u16);
        for plies in 2..=horizon.min(SHORT_WIN) {
            if self.wins(winner_at(plies), &after, plies - 1)? {
                return Ok(ending(plies));
            }
        }
        // For each player, look for the length of a longer win only after proving that there is one.
        for first in (SHORT_WIN + 1..=horizon).take(2) {
            if self.wins(winner_at(first), &after, horizon - 1)? {
                for plies in (first..=horizon).step_by(2) {
                    if self.wins(winner_at(plies), &after, plies - 1)? {
                        return Ok(ending(plies));
                    }
                }
            }
        }
        Ok(Value::Draw)
    }

    /// Returns whether `attacker` can force a win within `plies`. Nobody may have a line yet in `state`.
    pub(super) fn wins(&mut self, attacker: Mark, state: &BitState, plies: u16) -> Result<bool, OutOfBudget> {
        self.nodes = self.nodes.wrapping_add(1);
        if self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS) {
            self.budget.check()?;
        }

        // Only the finisher's moves can win the game for the attacker, so drop a last ply that is not theirs.
        let finisher = if self.layout.line_loses { attacker.other() } else { attacker };
        let plies = plies.min(state.empty.count_ones() as u16);
        let is_last_idle = (plies % 2 == 1) != (state.turn == finisher);
        let plies = plies.saturating_sub(is_last_idle.into()) as u8;

        let mut lines = OpenLines::new();
        let assessment = if self.layout.line_loses {
            lines.assess_misere(&self.layout, attacker, state, plies)
        } else {
            lines.assess(&self.layout, attacker, state, plies)
        };
        let candidates = match assessment {
            Assessment::Decided(wins) => return Ok(wins),
            Assessment::Search(candidates) => candidates,
        };

        let key = state.key();
        if let Some(bounds) = self.table.get(&key).map(|both| both[attacker as usize])
            && (bounds.wins_within <= plies || plies <= bounds.no_win_within)
        {
            return Ok(bounds.wins_within <= plies);
        }

        // Move ordering: the heaviest squares first, or in misère the lightest.
        let mut moves = [0; 64];
        let moves = &mut moves[..candidates.count_ones() as usize];
        for (slot, bit) in moves.iter_mut().zip(set_bits(candidates)) {
            *slot = bit as u8;
        }
        moves.sort_unstable_by_key(|&bit| Reverse(lines.weights[usize::from(bit)]));
        if self.layout.line_loses {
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
        let bounds = &mut self.table.entry(key).or_default()[attacker as usize];
        if wins {
            bounds.wins_within = plies;
        } else {
            bounds.no_win_within = plies;
        }
        Ok(wins)
    }
}

/// The lines that can still be completed in the plies that are left.
struct OpenLines {
    /// For each bit, the weight of the open lines through it.
    weights: [u32; 64],
    /// For each bit, the bits that lie on every open line through it, and so dominate it.
    companions: [u64; 64],
    /// The bits in any open line.
    useful: u64,
}

/// A summary of one player's open lines.
struct Prospects {
    /// The bits that complete a line at once.
    finishing: u64,
    weight: u32,
}

impl OpenLines {
    fn new() -> Self {
        Self { weights: [0; 64], companions: [u64::MAX; 64], useful: 0 }
    }

    /// Returns the bits that `mark` still needs in each line that they could complete within `plies`.
    fn needs(layout: &BitLayout, mark: Mark, state: &BitState, plies: u8) -> impl Iterator<Item = u64> {
        let moves = u32::from(plies + u8::from(state.turn == mark)) / 2;
        let (blocked, empty) = (state.taken_by(mark.other()), state.empty);
        (layout.lines[mark as usize].iter())
            .filter(move |&line| line & blocked == 0)
            .map(move |line| line & empty)
            .filter(move |need| need.count_ones() <= moves)
    }

    fn prospects(layout: &BitLayout, mark: Mark, state: &BitState, plies: u8) -> Prospects {
        let mut prospects = Prospects { finishing: 0, weight: 0 };
        for need in Self::needs(layout, mark, state, plies) {
            prospects.weight += FULL_WEIGHT >> need.count_ones();
            if need.is_power_of_two() {
                prospects.finishing |= need;
            }
        }
        prospects
    }

    /// Adds the open lines of `mark`. Their `importance` affects only the order of moves; the callers' ratio
    /// of 2 to 1 is an estimate.
    fn weigh(&mut self, layout: &BitLayout, mark: Mark, state: &BitState, plies: u8, importance: u32) {
        for need in Self::needs(layout, mark, state, plies) {
            self.useful |= need;
            for bit in set_bits(need) {
                self.weights[bit] += importance * (FULL_WEIGHT >> need.count_ones());
                self.companions[bit] &= need;
            }
        }
    }

    fn assess(&mut self, layout: &BitLayout, attacker: Mark, state: &BitState, plies: u8) -> Assessment {
        let is_attacking = state.turn == attacker;
        let attack = Self::prospects(layout, attacker, state, plies);
        // Erdős–Selfridge: below this weight, always taking the heaviest square blocks every line.
        if attack.weight < FULL_WEIGHT >> u8::from(is_attacking) {
            return Assessment::Decided(false);
        }
        let defence = Self::prospects(layout, attacker.other(), state, plies);
        let (own, opposing) = if is_attacking { (attack, defence) } else { (defence, attack) };
        if own.finishing != 0 {
            return Assessment::Decided(is_attacking);
        }
        match opposing.finishing.count_ones() {
            0 => {}
            1 => return Assessment::Search(opposing.finishing),
            _ => return Assessment::Decided(!is_attacking),
        }

        self.weigh(layout, attacker, state, plies, 2);
        self.weigh(layout, attacker.other(), state, plies, 1);
        // Drop each square that is dominated by another remaining candidate.
        let mut candidates = self.useful;
        for bit in set_bits(self.useful) {
            if self.companions[bit] & candidates != 1 << bit {
                candidates &= !(1 << bit);
            }
        }
        Assessment::Search(candidates)
    }

    fn assess_misere(
        &mut self,
        layout: &BitLayout,
        attacker: Mark,
        state: &BitState,
        plies: u8,
    ) -> Assessment {
        if Self::needs(layout, attacker.other(), state, plies).next().is_none() {
            return Assessment::Decided(false);
        }
        let safe = state.empty & !Self::prospects(layout, state.turn, state, plies).finishing;
        if safe == 0 {
            return Assessment::Decided(state.turn != attacker);
        }
        self.weigh(layout, state.turn, state, plies, 2);
        self.weigh(layout, state.turn.other(), state, plies, 1);
        // Squares on no open line are interchangeable, so only the lowest is tried.
        let idle = safe & !self.useful;
        Assessment::Search(safe & self.useful | idle & idle.wrapping_neg())
    }
}
