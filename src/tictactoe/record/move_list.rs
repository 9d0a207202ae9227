//! Lists of moves, as players write them: `h8 i7 i8`, `H8I7I8`, `1. h8 i7 2. i8`, or the columns `4453`.
//!
//! A square is its column's letter and its row's number, counted from the bottom. Move numbers, punctuation, marks
//! such as `?!`, comments in brackets and a result such as `1-0` are skipped.

use super::error::Fault;
use crate::tictactoe::{Game, IllegalMove, Position, Rules, Square};

const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "½-½"];

/// A word of a list.
#[derive(Clone, Copy)]
enum Word {
    /// A column from 0, and a row from 1 at the bottom.
    Square(u8, u8),
    Digits,
    Other,
}

/// Splits `text` into the words that should be moves, each with its text.
fn words(text: &str) -> impl Iterator<Item = (Word, &str)> {
    let is_skipped = |symbol: char| !symbol.is_alphanumeric() && !"({".contains(symbol);
    let without_result =
        |result| text.trim_end().strip_suffix(result).filter(|rest: &&str| rest.ends_with(is_skipped));
    let mut rest = RESULTS.into_iter().find_map(without_result).unwrap_or(text);
    std::iter::from_fn(move || {
        loop {
            rest = rest.trim_start_matches(is_skipped);
            if let Some(close) = [('(', ')'), ('{', '}')].iter().find(|pair| rest.starts_with(pair.0)) {
                rest = rest.split_once(close.1).map_or("", |(_, after)| after);
                continue;
            }
            let letters = rest
                .find(|symbol: char| !symbol.is_alphanumeric() || symbol.is_ascii_digit())
                .unwrap_or(rest.len());
            let digits = rest[letters..].bytes().take_while(u8::is_ascii_digit).count();
            let word;
            (word, rest) = rest.split_at(letters + digits);
            let is_move_number = rest.starts_with(['.', ')', ':']) && rest.contains(char::is_alphanumeric);
            let kind = match (letters, digits) {
                (0, 0) => return None,
                (0, _) if is_move_number => continue,
                (0, _) => Word::Digits,
                (1, 1..) => Word::Square(
                    word.as_bytes()[0].to_ascii_lowercase() - b'a',
                    word[1..].parse().unwrap_or(u8::MAX),
                ),
                _ => Word::Other,
            };
            return Some((kind, word));
        }
    })
}

fn has_squares(text: &str) -> bool {
    words(text).any(|(word, _)| matches!(word, Word::Square(..)))
}

/// Returns `usual` if the moves in `text` fit its board, and otherwise the well-known game that they do fit.
pub(super) fn rules_for(text: &str, usual: Rules) -> Result<Rules, Fault> {
    let fits = |rules: &Rules| {
        words(text).all(|(word, _)| match word {
            Word::Square(col, row) => col < rules.columns() && row <= rules.rows(),
            Word::Digits | Word::Other => true,
        })
    };
    match words(text).next() {
        None => Err(Fault::NoMoves),
        Some(_) if has_squares(text) => {
            let gomoku = Rules::presets().filter(|rules| rules.is_gomoku());
            Ok([usual].into_iter().chain(gomoku).find(fits).unwrap_or(if usual.is_gomoku() {
                usual
            } else {
                Rules::GOMOKU
            }))
        }
        Some(_) => Ok(if usual.has_gravity() { usual } else { Rules::FOUR_IN_A_ROW }),
    }
}

pub(super) fn parse(text: &str, start: Position) -> Result<Game, Fault> {
    let (rules, mut game) = (start.rules(), Game::starting_at(start));
    let has_squares = has_squares(text);
    let play = |game: &mut Game, word: Word, text: &str| {
        let square = square_of(word, text, game.position());
        square
            .and_then(|square| game.play(square))
            .map_err(|cause| Fault::of_move(game.played(), text, cause))
    };
    for (word, text) in words(text) {
        // Among squares, a move number needs no full stop. It may count plies or turns.
        let numbers = [game.played() + 1, game.played() / 2 + 1];
        match word {
            Word::Digits if has_squares && text.parse().is_ok_and(|number| numbers.contains(&number)) => {}
            Word::Digits if has_digit_columns(rules) => {
                (0..text.len()).try_for_each(|index| play(&mut game, word, &text[index..=index]))?
            }
            _ => play(&mut game, word, text)?,
        }
    }
    Ok(game)
}

fn square_of(word: Word, text: &str, position: &Position) -> Result<Square, IllegalMove> {
    let rules = position.rules();
    match word {
        Word::Square(col, row) => {
            Ok(Square::new(rules.rows().checked_sub(row).ok_or(IllegalMove::OffBoard)?, col))
        }
        Word::Digits if position.outcome().is_some() => Err(IllegalMove::GameOver),
        Word::Digits if rules.has_gravity() => {
            let column = text.parse().ok().filter(|column| (1..=rules.columns()).contains(column));
            let column = column.ok_or(IllegalMove::Forbidden("there is no such column"))?;
            position
                .legal_moves()
                .find(|square| square.col + 1 == column)
                .ok_or(IllegalMove::Forbidden("that column is full"))
        }
        Word::Digits | Word::Other => Err(IllegalMove::Forbidden(
            "a move is a letter and a number, such as h8, or a column's number where marks fall",
        )),
    }
}

/// Returns `square` as a list of moves has it: such as `h8`, or the column `4` where marks fall.
pub fn move_name(rules: Rules, square: Square) -> String {
    if has_digit_columns(rules) {
        (square.col + 1).to_string()
    } else {
        square.coordinates(rules.rows()).to_lowercase()
    }
}

pub(super) fn write(game: &Game) -> String {
    let rules = game.start().rules();
    let names: Vec<String> = game.moves().iter().map(|&square| move_name(rules, square)).collect();
    names.join(if has_digit_columns(rules) { "" } else { " " })
}

/// Returns whether each digit is a move. With more than nine columns, that would be ambiguous.
fn has_digit_columns(rules: Rules) -> bool {
    rules.has_gravity() && rules.columns() <= 9
}
