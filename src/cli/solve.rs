//! `ninefold solve`: the exact value of positions.

use std::{fmt, time::Duration};

use clap::Args;
use ninefold::tictactoe::{self, Outcome, Position, Solution, SolveError, Square, Value};
use serde::Serialize;

use super::{
    Failure,
    positions::{self, GameArguments},
};

#[derive(Args)]
pub struct Arguments {
    /// Rows joined by /, as in X.O/.X./...; a list of moves, as in "h8 i7" or 4453; or - for one a line on standard input
    #[arg(required = true, value_name = "POSITION")]
    positions: Vec<String>,
    #[command(flatten)]
    game: GameArguments,
    /// Give up on a position after this many milliseconds
    #[arg(long, value_name = "T", default_value_t = 30_000)]
    time_ms: u64,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
}

/// The answer for one position. Its serialised fields are the output of `--json`.
#[derive(Serialize)]
struct SolutionReport {
    to_move: Option<String>,
    winner: Option<String>,
    value: Option<&'static str>,
    plies: Option<u16>,
    moves: Vec<MoveReport>,
    #[serde(skip)]
    position: Position,
    #[serde(skip)]
    solution: Solution,
}

#[derive(Serialize)]
struct MoveReport {
    row: u8,
    col: u8,
    value: &'static str,
    plies: Option<u16>,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let time_limit = Duration::from_millis(arguments.time_ms);
    for argument in &arguments.positions {
        positions::print_answers(argument, arguments.json, |text| {
            let position = arguments.game.position(text, None)?;
            let solution = tictactoe::solve(&position, time_limit).map_err(|error| match error {
                SolveError::OutOfTime => format!("{error} of {time_limit:?}; --time-ms allows more"),
                _ => error.to_string(),
            })?;
            Ok(SolutionReport::new(position, solution))
        })?;
    }
    Ok(())
}

fn result_name(value: Value) -> &'static str {
    match value {
        Value::Win(_) => "win",
        Value::Draw => "draw",
        Value::Loss(_) => "loss",
    }
}

fn describe(value: Value) -> String {
    let result = result_name(value);
    value.plies().map_or_else(|| result.to_owned(), |plies| format!("{result} in {plies}"))
}

impl SolutionReport {
    fn new(position: Position, solution: Solution) -> Self {
        let moves = solution.moves().iter().map(|&(Square { row, col }, value)| MoveReport {
            row,
            col,
            value: result_name(value),
            plies: value.plies(),
        });
        Self {
            to_move: position.to_move().map(|mark| mark.to_string()),
            winner: position.outcome().and_then(Outcome::winner).map(|mark| mark.to_string()),
            value: solution.value().map(result_name),
            plies: solution.value().and_then(Value::plies),
            moves: moves.collect(),
            position,
            solution,
        }
    }
}

/// Writes the verdict, and then the board with each move's value on its square.
impl fmt::Display for SolutionReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { position, solution, .. } = self;
        let Some((mover, value)) = position.to_move().zip(solution.value()) else {
            return match &self.winner {
                Some(winner) => write!(f, "{position}: {winner} has won"),
                None => write!(f, "{position}: drawn"),
            };
        };
        let unit = match value.plies() {
            Some(1) => " ply",
            Some(_) => " plies",
            None => "",
        };
        write!(f, "{position}: {mover} to move, {}{unit}", describe(value))?;

        let label = |square| match solution.moves().iter().find(|&&(played, _)| played == square) {
            Some(&(_, value)) => describe(value),
            None => position.mark_at(square).map_or_else(|| ".".to_owned(), |mark| mark.to_string()),
        };
        let labels: Vec<String> = position.rules().squares().map(label).collect();
        let width = labels.iter().map(String::len).max().unwrap_or(0);
        for row in labels.chunks(position.rules().columns().into()) {
            let row: Vec<String> = row.iter().map(|label| format!("{label:^width$}")).collect();
            write!(f, "\n  {}", row.join(" | ").trim_end())?;
        }
        Ok(())
    }
}
