//! A position reduced to bits. Only the squares that are empty at the start get one, so the end of
//! a game on a large board fits as well as the whole of a small one.

use std::{array, iter};

use crate::tictactoe::{Mark, Position, Rules, Square};

/// The turns and reflections of a square board.
const SYMMETRIES: usize = 8;

/// What stays the same throughout a search.
pub(super) struct Layout {
    /// The square that each bit stands for.
    pub squares: Vec<Square>,
    /// For each mark, the bits it still needs in each line that the other has not entered.
    pub lines: [Vec<u64>; 2],
    pub misere: bool,
    /// For each bit, where each symmetry takes it. Those that change the start are left as identity.
    images: Vec<[u64; SYMMETRIES]>,
}

/// The marks made since the start.
#[derive(Clone, Copy)]
pub(super) struct State {
    /// For each mark, its bits as seen through each symmetry, the identity first.
    taken: [[u64; SYMMETRIES]; 2],
    pub empty: u64,
    pub turn: Mark,
}

/// The same for states that are mirror images or turns of each other, and for no others.
pub(super) type Key = (u64, u64);

impl State {
    pub fn taken_by(&self, mark: Mark) -> u64 {
        self.taken[mark as usize][0]
    }

    pub fn key(&self) -> Key {
        iter::zip(self.taken[0], self.taken[1]).min().unwrap_or_default()
    }
}

impl Layout {
    /// `None` if the game is over or has more empty squares than there are bits.
    pub fn of(position: &Position) -> Option<(Self, State)> {
        let (rules, turn) = (position.rules(), position.to_move()?);
        let squares: Vec<Square> = position.legal_moves().collect();
        let empty = u64::MAX >> 64_usize.checked_sub(squares.len())?;
        let bit_of = |square: Square| squares.binary_search(&square).map_or(0, |bit| 1_u64 << bit);

        let lines = Mark::BOTH.map(|mark| {
            let is_open = |square| position.mark_at(square) != Some(mark.other());
            let mut lines: Vec<u64> = (rules.lines())
                .filter(|line| line.squares().all(is_open))
                .map(|line| line.squares().map(bit_of).sum())
                .collect();
            lines.sort_unstable();
            lines.dedup();
            lines
        });

        let symmetries: [usize; SYMMETRIES] = array::from_fn(|symmetry| {
            let is_kept =
                |square| position.mark_at(transform(rules, symmetry, square)) == position.mark_at(square);
            let fits = symmetry < 4 || rules.rows() == rules.columns();
            if fits && rules.squares().all(is_kept) { symmetry } else { 0 }
        });
        let images = (squares.iter())
            .map(|&square| symmetries.map(|symmetry| bit_of(transform(rules, symmetry, square))))
            .collect();

        let layout = Self { squares, lines, misere: rules.is_misere(), images };
        Some((layout, State { taken: [[0; SYMMETRIES]; 2], empty, turn }))
    }

    pub fn play(&self, state: &State, bit: usize) -> State {
        let mut taken = state.taken;
        for (view, image) in taken[state.turn as usize].iter_mut().zip(self.images[bit]) {
            *view |= image;
        }
        State { taken, empty: state.empty & !(1 << bit), turn: state.turn.other() }
    }

    pub fn completes_line(&self, state: &State, bit: usize) -> bool {
        let own = state.taken_by(state.turn) | 1 << bit;
        self.lines[state.turn as usize].iter().any(|line| line & !own == 0)
    }
}

/// The three bits of `symmetry` flip the rows, flip the columns, and swap the two.
fn transform(rules: Rules, symmetry: usize, Square { row, col }: Square) -> Square {
    let row = if symmetry & 1 == 0 { row } else { rules.rows() - 1 - row };
    let col = if symmetry & 2 == 0 { col } else { rules.columns() - 1 - col };
    if symmetry & 4 == 0 { Square::new(row, col) } else { Square::new(col, row) }
}
