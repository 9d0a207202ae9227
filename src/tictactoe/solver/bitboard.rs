//! A position as bitboards. Only the squares that are empty at the root get a bit, so an endgame on a large
//! board fits in 64 bits as well as a whole game on a small one. The solver's overview has a diagram.

use std::{array, iter};

use crate::tictactoe::{Mark, Position, Rules, Square};

/// The number of rotations and reflections of a square board.
const SYMMETRIES: usize = 8;

/// The part of a position that stays the same throughout a search.
pub(super) struct BitLayout {
    /// The square that each bit stands for.
    pub squares: Vec<Square>,
    /// For each player, the lines that the opponent has not entered, as masks of the bits still needed.
    pub lines: [Vec<u64>; 2],
    pub line_loses: bool,
    /// For each bit, its image under each symmetry. A symmetry that the root lacks acts as the identity.
    images: Vec<[u64; SYMMETRIES]>,
}

/// The marks placed since the root.
#[derive(Clone, Copy)]
pub(super) struct BitState {
    /// For each player, their bits under each symmetry, with the identity first. Keeping all eight up to
    /// date makes the canonical key cheap.
    taken: [[u64; SYMMETRIES]; 2],
    pub empty: u64,
    pub turn: Mark,
}

/// A transposition-table key, which two states share exactly when a symmetry of the root maps one to the
/// other.
pub(super) type CanonicalKey = (u64, u64);

impl BitState {
    pub fn taken_by(&self, mark: Mark) -> u64 {
        self.taken[mark as usize][0]
    }

    pub fn key(&self) -> CanonicalKey {
        iter::zip(self.taken[0], self.taken[1]).min().unwrap_or_default()
    }
}

impl BitLayout {
    /// Returns the layout and the root state, or `None` if the game is over or over 64 squares are empty.
    pub fn of(position: &Position) -> Option<(Self, BitState)> {
        let (rules, turn) = (position.rules(), position.to_move()?);
        let squares: Vec<Square> = position.legal_moves().collect();
        let empty = u64::MAX >> 64_usize.checked_sub(squares.len())?;
        let bit_of = |square: Square| squares.binary_search(&square).map_or(0, |bit| 1_u64 << bit);

        let lines = Mark::BOTH.map(|mark| {
            let is_open = |square| position.mark_at(square) != Some(mark.other());
            let mut lines: Vec<u64> = (rules.shape.lines())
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

        let layout = Self { squares, lines, line_loses: rules.line_loses(), images };
        Some((layout, BitState { taken: [[0; SYMMETRIES]; 2], empty, turn }))
    }

    pub fn play(&self, state: &BitState, bit: usize) -> BitState {
        let mut taken = state.taken;
        for (view, image) in taken[state.turn as usize].iter_mut().zip(self.images[bit]) {
            *view |= image;
        }
        BitState { taken, empty: state.empty & !(1 << bit), turn: state.turn.other() }
    }

    /// Returns whether the player to move would complete a line by playing `bit`.
    pub fn completes_line(&self, state: &BitState, bit: usize) -> bool {
        let own = state.taken_by(state.turn) | 1 << bit;
        self.lines[state.turn as usize].iter().any(|line| line & !own == 0)
    }
}

/// Applies a symmetry, whose three bits say whether to flip the rows, flip the columns, and transpose.
fn transform(rules: Rules, symmetry: usize, Square { row, col }: Square) -> Square {
    let row = if symmetry & 1 == 0 { row } else { rules.rows() - 1 - row };
    let col = if symmetry & 2 == 0 { col } else { rules.columns() - 1 - col };
    if symmetry & 4 == 0 { Square::new(row, col) } else { Square::new(col, row) }
}
