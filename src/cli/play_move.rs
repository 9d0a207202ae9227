//! `ninefold move`: the computer's move in a position.

use std::{fmt, time::Duration};

use clap::Args;
use serde::Serialize;

use super::{
    Failure,
    input::{self, GameArguments, LevelName},
};
use crate::tictactoe::{self, Outcome, Square};

#[derive(Args)]
pub struct Arguments {
    /// Rows joined by /, as in X.O/.X./..., or - for one position a line on standard input
    position: String,
    #[command(flatten)]
    game: GameArguments,
    /// How well to play
    #[arg(long, value_enum, default_value = "best")]
    level: LevelName,
    /// Think for at most this many milliseconds
    #[arg(long, value_name = "T", default_value_t = 1000)]
    time_ms: u64,
    /// Chooses among moves that are rated alike [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    row: u8,
    col: u8,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Square::new(self.row, self.col).fmt(f)
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let time_limit = Duration::from_millis(arguments.time_ms);
    input::for_each_position(&arguments.position, |text| {
        let position = arguments.game.position(text)?;
        let seed = arguments.seed.unwrap_or_else(rand::random);
        let Square { row, col } = tictactoe::choose_move(&position, arguments.level.into(), time_limit, seed)
            .ok_or_else(|| match position.outcome().and_then(Outcome::winner) {
                Some(winner) => format!("there is no move to make: the game is over and {winner} has won"),
                None => "there is no move to make: the game is over and drawn".to_owned(),
            })?;
        Ok(super::print(&Report { row, col }, arguments.json)?)
    })
}
