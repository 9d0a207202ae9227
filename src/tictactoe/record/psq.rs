//! The `.psq` files of Piskvork, the manager of Gomocup's tournaments.
//!
//! ```text
//! Piskvorky 20x20, 11:11, 0     the columns and rows
//! 10,10,0                       a move: its column and row from 1 at the top left, and its milliseconds
//! 11,11,1250
//! -1                            any other lines, such as the players' names
//! 0,Standard                    the tournament, which names the rule
//! ```

use std::fmt::Write;

use super::{Record, error::Fault, sgf::gomoku_variant};
use crate::tictactoe::{Game, IllegalMove, Position, Rules, Square, Variant};

const SIGNATURE: &str = "Piskvorky";

pub(super) fn is_psq(text: &str) -> bool {
    text.starts_with(SIGNATURE)
}

pub(super) fn parse(text: &str) -> Result<Record, Fault> {
    let lines: Vec<&str> = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()).collect();
    let size = || {
        let (columns, rows) = lines[0][SIGNATURE.len()..].split(',').next()?.split_once('x')?;
        Some((rows.trim().parse().ok()?, columns.trim().parse().ok()?))
    };
    let (rows, columns) = size().ok_or(Fault::Syntax("its first line does not give the board's size"))?;
    // The moves run to the last line that looks like one, so that a damaged move is not taken for their end.
    let last_move = lines.iter().rposition(|line| coordinates(line).is_some()).unwrap_or(0);
    let tournament = lines[last_move + 1..].iter().rev().find_map(|line| Some(line.split_once(',')?.1));
    let rules = Rules::new(rows, columns, 5)?.with_variant(gomoku_variant(tournament.unwrap_or_default())?);

    let mut game = Game::starting_at(Position::new(rules));
    for line in &lines[1..=last_move] {
        let from_zero = |number: u32| u8::try_from(number.wrapping_sub(1)).unwrap_or(u8::MAX);
        let square = coordinates(line).map(|(col, row)| Square::new(from_zero(row), from_zero(col)));
        let square = square.ok_or(IllegalMove::Forbidden("a move is a column, a row and a time"));
        square
            .and_then(|square| game.play(square))
            .map_err(|cause| Fault::of_move(game.played(), line, cause))?;
    }
    Ok(Record::new(game))
}

fn coordinates(line: &str) -> Option<(u32, u32)> {
    let mut numbers = line.split(',').map(|number| number.trim().parse().ok());
    numbers.next()?.zip(numbers.next()?)
}

pub(super) fn write(game: &Game) -> String {
    let rules = game.start().rules();
    let mut text = format!("{SIGNATURE} {}x{}, 11:11, 0\n", rules.columns(), rules.rows());
    for Square { row, col } in game.moves() {
        _ = writeln!(text, "{},{},0", col + 1, row + 1);
    }
    text + if rules.variant() == Variant::Exact { "-1\n0,Standard\n" } else { "-1\n" }
}
