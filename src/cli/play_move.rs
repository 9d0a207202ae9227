//! `ninefold move`: the computer's move in a position.

use std::{error::Error, fmt, time::Duration};

use clap::{Args, ValueEnum};
use ninefold::tictactoe::{self, Level, Outcome, Position, Square, record};
use serde::Serialize;

use super::{
    Failure,
    positions::{self, GameArguments, VariantFlags},
};

#[derive(Args)]
pub struct Arguments {
    /// Rows joined by /, as in X.O/.X./...; a list of moves, as in "h8 i7" or 4453; or - for one a line on standard input
    position: String,
    #[command(flatten)]
    game: GameArguments,
    #[command(flatten)]
    variant: VariantFlags<false>,
    /// The opponent's last move, which names the board to play in [default: any open board]
    #[arg(long, value_name = "ROW,COL", requires = "ultimate", value_parser = parse_square)]
    last: Option<Square>,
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

#[derive(Clone, Copy, ValueEnum)]
enum LevelName {
    Easy,
    Medium,
    Hard,
    Best,
}

impl From<LevelName> for Level {
    fn from(name: LevelName) -> Self {
        match name {
            LevelName::Easy => Self::Easy,
            LevelName::Medium => Self::Medium,
            LevelName::Hard => Self::Hard,
            LevelName::Best => Self::Best,
        }
    }
}

fn parse_square(text: &str) -> Result<Square, &'static str> {
    let number = |text: &str| text.trim().parse().ok();
    text.split_once(',')
        .and_then(|(row, col)| Some(Square::new(number(row)?, number(col)?)))
        .ok_or("write a row and a column counted from 0, such as 4,7")
}

impl Arguments {
    fn position(&self, text: &str) -> Result<Position, Box<dyn Error>> {
        let position = self.game.position(text, self.variant.0)?;
        let Some(last) = self.last else { return Ok(position) };
        Ok(position.with_last_move(last)?)
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let time_limit = Duration::from_millis(arguments.time_ms);
    positions::print_answers(&arguments.position, arguments.json, |text| {
        let position = arguments.position(text)?;
        let seed = arguments.seed.unwrap_or_else(rand::random);
        let square = tictactoe::choose_move(&position, arguments.level.into(), time_limit, seed);
        let square = square.ok_or_else(|| match position.outcome().and_then(Outcome::winner) {
            Some(winner) => format!("there is no move to make: the game is over and {winner} has won"),
            None => "there is no move to make: the game is over and drawn".to_owned(),
        })?;
        let name = positions::is_move_list(text).then(|| record::move_name(position.rules(), square));
        Ok(MoveReport { square, name })
    })
}

#[derive(Serialize)]
struct MoveReport {
    #[serde(flatten)]
    square: Square,
    /// The move as it would continue the list that was given, if one was.
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    name: Option<String>,
}

impl fmt::Display for MoveReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            Some(name) => name.fmt(f),
            None => self.square.fmt(f),
        }
    }
}
