//! `ninefold gomocup`: plays gomoku for another program, by the protocol of the Gomocup tournament.
//!
//! The other program, the *manager*, writes one command to a line, and this one, the *brain*, answers. A square is
//! written `column,row`, counted from 0 at the top left. The brain always thinks of itself as X.

use std::{
    collections::BTreeMap,
    error::Error,
    io::{self, BufRead, Write},
    path::Path,
    time::Duration,
};

use ninefold::{
    internal::wording::one_line,
    tictactoe::{self, Budget, IllegalMove, Level, Mark, Position, Rules, Square, Variant, swap2},
};

use super::Failure;

/// The time for a move if the manager sets no limit.
const DEFAULT_TURN_MS: u64 = 1000;
/// A move may take this fraction of the time that is left for the game. An estimate of how many moves are to come.
const MOVES_TO_BUDGET_FOR: u64 = 20;
/// The share of a turn's time that is used for thinking. The rest allows for freeing the search's table.
const THINKING_PERCENT: u64 = 85;

type Answer = Result<String, Box<dyn Error>>;

/// Returns whether the program's file has the name of a brain. Some managers start those with no arguments.
pub fn is_run_as_brain() -> bool {
    let program = std::env::args_os().next().unwrap_or_default();
    Path::new(&program).file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"pbrain-"))
}

pub fn run() -> Result<(), Failure> {
    let lines = io::stdin().lock().split(b'\n').map_while(Result::ok);
    let mut lines = lines
        .map(|line| String::from_utf8_lossy(&line).trim().to_uppercase())
        .filter(|line| !line.is_empty());
    let mut brain = Brain::default();
    while let Some(line) = lines.next() {
        let (command, argument) = line.split_once(' ').unwrap_or((&line, ""));
        let mut until_done = || lines.by_ref().take_while(|line| line != "DONE").collect::<Vec<_>>();
        let answer = match command {
            "END" => break,
            "INFO" => {
                let (key, value) = argument.trim().split_once(' ').unwrap_or_default();
                brain.settings.extend(
                    value.trim().parse().ok().map(|value: i64| (key.to_owned(), value.max(0) as u64)),
                );
                continue;
            }
            "ABOUT" => Ok(format!(r#"name="Ninefold", version="{}""#, env!("CARGO_PKG_VERSION"))),
            "START" => brain.start(&format!("{argument},{argument}")),
            "RECTSTART" => brain.start(argument),
            "RESTART" => {
                brain.marks.clear();
                Ok("OK".to_owned())
            }
            "BEGIN" => brain.play(),
            "TURN" => brain.place(argument, Mark::O).and_then(|_| brain.play()),
            "PLAY" => brain.place(argument, Mark::X),
            "TAKEBACK" => brain.take_back(argument),
            "BOARD" => brain.set_board(&until_done()),
            "SWAP2BOARD" => brain.swap2(&until_done()),
            _ => Ok(format!("UNKNOWN {:.40} is not a command", one_line(command))),
        };
        writeln!(io::stdout(), "{}", answer.unwrap_or_else(|error| format!("ERROR {error}")))?;
    }
    Ok(())
}

#[derive(Default)]
struct Brain {
    /// The size of the board, once a game has been started.
    board: Option<Rules>,
    marks: BTreeMap<Square, Mark>,
    /// The numbers from `INFO`, by their keys in capitals.
    settings: BTreeMap<String, u64>,
}

fn parse_square(text: &str) -> Result<Square, String> {
    let mut numbers = text.split(',').map(|number| number.trim().parse().ok());
    let square =
        numbers.next().flatten().zip(numbers.next().flatten()).map(|(col, row)| Square::new(row, col));
    square.ok_or_else(|| format!("\"{:.40}\" is not a column and a row", one_line(text)))
}

impl Brain {
    fn start(&mut self, size: &str) -> Answer {
        let corner = parse_square(size)?;
        self.board = Some(Rules::new(corner.row, corner.col, 5)?);
        self.marks.clear();
        Ok("OK".to_owned())
    }

    fn position(&self) -> Result<Position, Box<dyn Error>> {
        let variant = match self.settings.get("RULE") {
            None | Some(0) => Variant::Standard,
            Some(1) => Variant::Exact,
            Some(_) => return Err("only rules 0 (freestyle) and 1 (exactly five) are played".into()),
        };
        let rules = self.board.ok_or("START must come first")?.with_variant(variant);
        Ok(Position::set_up(rules, self.marks.clone(), Mark::X)?)
    }

    fn budget(&self) -> Budget {
        let setting = |key| self.settings.get(key).copied();
        let of_game = setting("TIME_LEFT").filter(|_| setting("TIMEOUT_MATCH") != Some(0));
        let turn = setting("TIMEOUT_TURN").unwrap_or(DEFAULT_TURN_MS);
        let milliseconds = turn.min(of_game.map_or(u64::MAX, |left| left / MOVES_TO_BUDGET_FOR));
        Budget::of(Duration::from_millis(milliseconds.saturating_mul(THINKING_PERCENT) / 100))
    }

    fn place(&mut self, text: &str, mark: Mark) -> Answer {
        let square = parse_square(text)?;
        self.position()?
            .check(square)
            .map_err(|cause| format!("{},{} cannot be played: {cause}", square.col, square.row))?;
        Ok(self.put(square, mark))
    }

    fn put(&mut self, square: Square, mark: Mark) -> String {
        self.marks.insert(square, mark);
        format!("{},{}", square.col, square.row)
    }

    fn play(&mut self) -> Answer {
        let square =
            tictactoe::choose_move_within(&self.position()?, Level::Best, &self.budget(), rand::random());
        Ok(self.put(square.ok_or(IllegalMove::GameOver)?, Mark::X))
    }

    fn take_back(&mut self, text: &str) -> Answer {
        self.marks.remove(&parse_square(text)?).ok_or("that square is empty")?;
        Ok("OK".to_owned())
    }

    /// Each line is a square, and then 1 for the brain's mark or 2 for the opponent's.
    fn set_board(&mut self, lines: &[String]) -> Answer {
        self.marks.clear();
        for line in lines {
            let mark = match line.split(',').nth(2).map(str::trim) {
                Some("1") => Mark::X,
                Some("2") => Mark::O,
                _ => {
                    return Err(
                        format!("\"{:.40}\" should end in 1 or 2, for its owner", one_line(line)).into()
                    );
                }
            };
            self.marks.insert(parse_square(line)?, mark);
        }
        self.play()
    }

    /// With no `lines`, places the three marks of the opening. With three or five, either takes the side that is to
    /// move and plays, or answers `SWAP` to take the other.
    fn swap2(&mut self, lines: &[String]) -> Answer {
        self.marks.clear();
        let empty = self.position()?;
        if !empty.rules().is_gomoku() {
            return Err("swap2 needs a board of at least 9x9".into());
        } else if lines.is_empty() {
            let squares = swap2::open(&empty, &self.budget(), rand::random()).into_iter();
            return Ok(squares
                .zip([Mark::X, Mark::O, Mark::X])
                .map(|(square, mark)| self.put(square, mark))
                .collect::<Vec<_>>()
                .join(" "));
        } else if ![swap2::OPENING_MARKS, swap2::EXTENDED_MARKS].contains(&lines.len()) {
            return Err("a swap2 opening has three or five marks".into());
        }
        for (line, mark) in lines.iter().zip([Mark::O, Mark::X].into_iter().cycle()) {
            self.place(line, mark)?;
        }
        // The choice and the move that may follow it must fit in one turn.
        let (position, budget) = (self.position()?, self.budget());
        if swap2::choose_side(&position, &budget.half()) == Mark::X {
            let square = tictactoe::choose_move_within(&position, Level::Best, &budget, rand::random());
            return Ok(self.put(square.ok_or(IllegalMove::GameOver)?, Mark::X));
        }
        self.marks.values_mut().for_each(|mark| *mark = mark.other());
        Ok("SWAP".to_owned())
    }
}
