//! The opening book of four in a row on 7x6.
//!
//! The book holds the positions that the best level can meet, as either player and against any moves, and that
//! the solver cannot settle quickly. Of two mirror images it has only one. `examples/make_book.rs` writes it.
//!
//! Each line of `assets/four-in-a-row.book` has the columns that lead to a position, a space, the column to play
//! there, and `+`, `=` or `-` for a win, a draw or a loss.

use std::{cmp::Ordering, sync::LazyLock};

use hashbrown::HashMap;

use super::bitboard::{Bitboard, mirror};
use crate::tictactoe::{Position, Rules};

pub(super) const RESULTS: [(char, Ordering); 3] =
    [('+', Ordering::Greater), ('=', Ordering::Equal), ('-', Ordering::Less)];

#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// The move to play.
    pub bit: u64,
    /// How its score compares with that of a draw.
    pub result: Ordering,
}

pub(super) const TEXT: &str = include_str!("../../../../assets/four-in-a-row.book");

static ENTRIES: LazyLock<HashMap<u64, Entry>> = LazyLock::new(|| {
    let parse = |line: &str| {
        let (columns, answer) = line.split_once(' ')?;
        let board = play_columns(columns)?;
        let &(_, result) = RESULTS.iter().find(|(symbol, _)| answer.ends_with(*symbol))?;
        Some((board.key(), Entry { bit: board.foot_of(answer.bytes().next()? - b'1'), result }))
    };
    TEXT.lines().map(|line| parse(line).expect("a test reads the whole book")).collect()
});

pub(super) fn look_up(board: &Bitboard) -> Option<Entry> {
    if is_canonical(board) {
        return ENTRIES.get(&board.key()).copied();
    }
    let entry = ENTRIES.get(&board.mirrored().key())?;
    Some(Entry { bit: mirror(entry.bit), ..*entry })
}

/// Returns whether the book would have `board` itself, and not its mirror image.
pub(super) fn is_canonical(board: &Bitboard) -> bool {
    board.key() <= board.mirrored().key()
}

/// Returns the board after `columns`, as digits from 1, or `None` if one of them is full or ends the game.
pub(super) fn play_columns(columns: &str) -> Option<Bitboard> {
    static EMPTY: LazyLock<Option<Bitboard>> =
        LazyLock::new(|| Bitboard::of(&Position::new(Rules::FOUR_IN_A_ROW)));
    columns.bytes().try_fold((*EMPTY)?, |board, digit| {
        let bit = board.foot_of(digit - b'1') & !board.own_threats;
        (bit != 0).then(|| board.play(bit))
    })
}
