//! Makes the opening book, by playing the solver's moves against every reply.
//!
//! Each position is first given to a solver like the one that plays, with a limit on its nodes. If that is
//! enough, the book needs no entry, and the solver's move is followed. If not, a solver with no limit finds the
//! entry.

use std::{cmp::Ordering, collections::VecDeque};

use hashbrown::HashSet;

use super::{
    bitboard::square_of,
    book::{RESULTS, is_canonical, play_columns},
    root::{GravitySolver, NODES_TO_REFINE},
    search::Search,
    table::Table,
};
use crate::tictactoe::{Budget, Rules};

/// A position goes in the book if proving its result takes more nodes than this. `docs/performance.md` has the
/// times of the moves that are left to the solver.
const MAX_NODES: u64 = 200_000;
/// The replies to a win that was proved in fewer nodes than this are not examined. Their proofs are parts of that
/// one, so the margin below [`MAX_NODES`] has to allow only for a different order of search.
const EASY_WIN_NODES: u64 = MAX_NODES / 3;
/// No position with more marks than this is examined. An estimate of where all of them become easy.
const MAX_MARKS: usize = 17;

const DIGITS: std::ops::RangeInclusive<char> = '1'..='7';

/// Returns the text of the book. It takes minutes, so `report` is given each line as it is found.
pub fn make_opening_book(mut report: impl FnMut(&str)) -> String {
    let search_with = |table| Search::new(Rules::FOUR_IN_A_ROW, table, Budget::default());
    // Hard positions share much of their proofs, so they share one table, of 512 MB.
    let mut deep_search = search_with(Table::new(25));
    let mut pending: VecDeque<String> = [String::new()].into_iter().chain(DIGITS.map(String::from)).collect();
    let (mut seen, mut lines) = (HashSet::new(), Vec::new());
    while let Some(mut columns) = pending.pop_front() {
        let Some(mut board) = play_columns(&columns) else { continue };
        if !is_canonical(&board) {
            (board, columns) =
                (board.mirrored(), columns.bytes().map(|digit| char::from(b'7' - digit + b'1')).collect());
        }
        if !seen.insert(board.key()) {
            continue;
        }
        let mut solver = GravitySolver::without_book(board, search_with(Table::for_search_of(&board)));
        solver.search.node_limit = MAX_NODES;
        let column = match solver.prove_result() {
            Ok(Ordering::Greater) if solver.search.nodes < EASY_WIN_NODES => continue,
            Ok(_) => square_of(solver.refine(NODES_TO_REFINE)).col + 1,
            Err(_) => {
                let mut solver = GravitySolver::without_book(board, deep_search);
                let result = solver.prove_result().expect("the search has no limit");
                let column = square_of(solver.refine(NODES_TO_REFINE)).col + 1;
                deep_search = solver.search;
                let symbol: String =
                    RESULTS.iter().filter(|known| known.1 == result).map(|known| known.0).collect();
                let line = format!("{columns} {column}{symbol}\n");
                report(&line);
                lines.push(line);
                column
            }
        };
        if columns.len() + 2 <= MAX_MARKS {
            pending.extend(DIGITS.map(|reply| format!("{columns}{column}{reply}")));
        }
    }
    lines.sort_unstable();
    lines.concat()
}
