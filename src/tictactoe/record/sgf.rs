//! The Smart Game Format. A tree of nodes holds the moves, and its root describes the game:
//!
//! ```text
//! (;FF[4]GM[4]SZ[15]RU[Freestyle];B[hh];W[ii](;B[ih])(;B[gh]))
//! ```
//!
//! Black is X and White is O. A point is its column and its row as letters, from `aa` at the top left. Three private
//! properties cover what SGF cannot say: `NV` is the name of the variant, `NK` the length of a line, and `NB` the
//! small board that must be played first in Ultimate. Comments and other properties are skipped.

use std::fmt::Write;

use super::{Record, error::Fault};
use crate::tictactoe::{Game, IllegalMove, Mark, Position, Rules, Square, Variant};

const COLOURS: [&str; 2] = ["B", "W"];

enum Token<'a> {
    Open,
    Close,
    /// A property's name, and one of its values.
    Property(&'a str, &'a str),
}

/// Returns `text` from the start of its game tree, if it has one. Mail and forums put other words before it.
pub(super) fn find_in(text: &str) -> Option<&str> {
    text.match_indices('(').map(|(at, _)| &text[at..]).find(|tree| tree[1..].trim_start().starts_with(';'))
}

/// Returns the tokens of the game tree with which `text` starts, without its outer brackets.
fn tokens(text: &str) -> Result<Vec<Token<'_>>, Fault> {
    const CUT_SHORT: Fault = Fault::Syntax("it is cut short: a bracket is never closed");
    let (mut rest, mut tokens, mut name, mut depth) = (&text[1..], Vec::new(), "", 1);
    loop {
        let (before, from_bracket) = rest.split_at(rest.find(['(', ')', '[']).ok_or(CUT_SHORT)?);
        rest = &from_bracket[1..];
        match from_bracket.as_bytes()[0] {
            b'(' => {
                depth += 1;
                tokens.push(Token::Open);
            }
            b')' if depth > 1 => {
                depth -= 1;
                tokens.push(Token::Close);
            }
            b')' if find_in(rest).is_some() => {
                return Err(Fault::Syntax("it holds several games, and only one can be opened"));
            }
            b')' => return Ok(tokens),
            _ => {
                // A further value of the same property has no name before it.
                let word = before.rsplit(';').next().unwrap_or_default().trim();
                name = if word.is_empty() { name } else { word };
                let mut is_escaped = false;
                let end = rest.bytes().position(|byte| {
                    let was_escaped = is_escaped;
                    is_escaped = byte == b'\\' && !was_escaped;
                    byte == b']' && !was_escaped
                });
                let (value, after) = rest.split_at(end.ok_or(CUT_SHORT)?);
                tokens.push(Token::Property(name, value.trim()));
                rest = &after[1..];
            }
        }
    }
}

pub(super) fn parse(text: &str) -> Result<Record, Fault> {
    let tokens = tokens(text)?;
    let is_move = |token: &Token| matches!(token, Token::Property(name, _) if COLOURS.contains(name));
    let first_move = tokens.iter().position(is_move).unwrap_or(tokens.len());
    let mut record = Record::new(Game::starting_at(start_of(&tokens[..first_move], tokens.get(first_move))?));
    // The number of moves before each open bracket.
    let mut branches = Vec::new();
    // The first branch to close is the end of the game itself.
    let mut is_game_complete = false;
    for (index, token) in tokens.iter().enumerate() {
        let played = record.line().played();
        match *token {
            Token::Open => branches.push(played),
            Token::Close => {
                record.go_to(branches.pop().unwrap_or(0));
                is_game_complete = true;
            }
            Token::Property(name, value) if is_move(token) => {
                let outcome = match (record.position().to_move(), point(value)) {
                    (Some(mover), _) if COLOURS[mover as usize] != name => {
                        Err(IllegalMove::Forbidden("it is the other player's turn"))
                    }
                    (_, Some(square)) if is_game_complete => record.try_move(square),
                    (_, Some(square)) => record.play(square),
                    (_, None) => {
                        Err(IllegalMove::Forbidden("a move is two letters, and there is no passing"))
                    }
                };
                outcome.map_err(|cause| Fault::of_move(played, &format!("{name}[{value:.10}]"), cause))?;
            }
            Token::Property(name @ ("AB" | "AW" | "AE"), value) if index > first_move => {
                let cause = IllegalMove::Forbidden("marks can be set up only before the first move");
                return Err(Fault::of_move(played, &format!("{name}[{value:.10}]"), cause));
            }
            Token::Property(..) => {}
        }
    }
    record.select(0, usize::MAX);
    Ok(record)
}

/// Reads the game and its starting position from the tokens that come before the `first_move`.
fn start_of(header: &[Token], first_move: Option<&Token>) -> Result<Position, Fault> {
    let values = |wanted: &'static str| {
        header.iter().filter_map(move |token| match *token {
            Token::Property(name, value) if name == wanted => Some(value),
            _ => None,
        })
    };
    let value = |name| values(name).next();
    match value("GM") {
        None | Some("4") => {}
        Some("1") => return Err(Fault::OtherGame("Go")),
        Some(_) => return Err(Fault::OtherGame("another kind")),
    }
    let size = value("SZ").unwrap_or("15");
    let (columns, rows) = size.split_once(':').unwrap_or((size, size));
    let number = |text: &str| text.trim().parse().unwrap_or(0);
    let variant = match value("NV") {
        Some(name) => *Variant::ALL
            .iter()
            .find(|variant| variant.name() == name)
            .ok_or(Fault::OtherGame("another kind"))?,
        None => gomoku_variant(value("RU").unwrap_or_default())?,
    };
    let rules =
        Rules::new(number(rows), number(columns), value("NK").map_or(5, number))?.with_variant(variant);

    let mut marks = Vec::new();
    for (name, mark) in [("AB", Mark::X), ("AW", Mark::O)] {
        for value in values(name) {
            // Two points stand for the rectangle between them.
            let (from, to) = value.split_once(':').unwrap_or((value, value));
            let (from, to) = point(from)
                .zip(point(to))
                .ok_or(Fault::Syntax("a mark that is set up is not two letters"))?;
            marks.push((from, to, mark));
        }
    }
    let marks = marks.into_iter().flat_map(|(from, to, mark)| {
        (from.row..=to.row)
            .flat_map(move |row| (from.col..=to.col).map(move |col| (Square::new(row, col), mark)))
    });
    let first = match first_move {
        Some(&Token::Property(name, _)) => Some(name),
        _ => value("PL"),
    };
    let turn = if first == Some("W") { Mark::O } else { Mark::X };
    Ok(Position::set_up(rules, marks, turn)?.with_required_board(value("NB").and_then(point)))
}

/// Returns the variant that a record's name for its rule stands for. Gomoku's players call exactly five *standard*.
pub(super) fn gomoku_variant(rule: &str) -> Result<Variant, Fault> {
    let rule = rule.to_lowercase();
    if let Some(other) = ["renju", "caro"].into_iter().find(|other| rule.contains(other)) {
        return Err(Fault::OtherGame(other));
    }
    let is_exact = rule == "1" || rule.contains("standard") || rule.contains("exact");
    Ok(if is_exact { Variant::Exact } else { Variant::Standard })
}

fn point(text: &str) -> Option<Square> {
    match *text.as_bytes() {
        [col @ b'a'..=b'z', row @ b'a'..=b'z'] => Some(Square::new(row - b'a', col - b'a')),
        _ => None,
    }
}

fn letters(square: Square) -> String {
    [square.col, square.row].map(|number| char::from(b'a' + number)).into_iter().collect()
}

pub(super) fn write(record: &Record) -> String {
    let (start, rules) = (record.game().start(), record.game().start().rules());
    let mut text = format!("(;FF[4]GM[4]SZ[{}", rules.columns());
    if rules.rows() != rules.columns() {
        _ = write!(text, ":{}", rules.rows());
    }
    _ = match rules.variant() {
        Variant::Exact if rules.is_gomoku() => write!(text, "]RU[Standard]"),
        _ if rules.is_gomoku() => write!(text, "]RU[Freestyle]"),
        variant => write!(text, "]NV[{}]NK[{}]", variant.name(), rules.k()),
    };
    for mark in Mark::BOTH {
        let points: Vec<String> =
            start.marks().filter(|found| found.1 == mark).map(|found| letters(found.0)).collect();
        if !points.is_empty() {
            _ = write!(text, "A{}[{}]", COLOURS[mark as usize], points.join("]["));
        }
    }
    if let Some(board) = start.required_board() {
        _ = write!(text, "NB[{}]", letters(board));
    }
    _ = write!(text, "PL[{}]", COLOURS[record.game().first_mover() as usize]);
    write_branches(&mut text, record.lines().iter().collect(), 0);
    text + ")\n"
}

/// Writes the rest of the `lines`, which share their first `played` moves.
fn write_branches(text: &mut String, mut lines: Vec<&Game>, played: usize) {
    let ends_first = lines[0].moves().len() == played;
    lines.retain(|line| line.moves().len() > played);
    // An empty branch marks the end of a line from which a variation goes on.
    let has_empty_branch = ends_first && !lines.is_empty();
    *text += if has_empty_branch { "(;)" } else { "" };
    let has_choice =
        has_empty_branch || lines.iter().any(|line| line.moves()[played] != lines[0].moves()[played]);
    while let Some(&first) = lines.first() {
        let (square, mover) = (first.moves()[played], first.positions()[played].setup.turn);
        let branch = lines.extract_if(.., |line| line.moves()[played] == square).collect();
        *text += if has_choice { "(" } else { "" };
        _ = write!(text, ";{}[{}]", COLOURS[mover as usize], letters(square));
        write_branches(text, branch, played + 1);
        *text += if has_choice { ")" } else { "" };
    }
}
