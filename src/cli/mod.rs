//! The command line: one file for each subcommand, and here the dispatch and error handling that they share.
//!
//! It uses the games only through the library's public API.

mod gomocup;
mod hunt;
mod inputs;
mod lists;
mod output;
mod patterns;
mod play_move;
mod positions;
mod predecessor;
mod progress_bar;
mod run;
mod script;
mod serve;
mod setup;
mod solve;
mod study;
mod window;

use std::{
    fmt::Display,
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use clap::{Parser, Subcommand};
use ninefold::internal::{platform, wording::warn};
use serde::Serialize;

const STANDARD_INPUT: &str = "-";

const EXAMPLES: &str = "\
Examples:
  ninefold                             open the menu
  ninefold gun.rle                     watch a Life pattern
  ninefold run acorn.rle -g 5206       advance a pattern without a window
  ninefold run gun.rle -g 60 -o a.gif  film it
  ninefold identify ship.rle           find its period, speed and name
  ninefold census soup.rle             count what it leaves
  ninefold predecessor word.rle -o -   find what came before it
  ninefold hunt --soups 1e6 -o haul    search random soups for rare objects
  ninefold script goto.py --answer 100 run one of Golly's Python scripts
  ninefold solve X../.O./..X           see what each move is worth
  ninefold move \"h8 i7 i8\"             choose a move in gomoku
  ninefold serve --site site           let friends play each other in their browsers";

/// Conway's Game of Life and tic-tac-toe in one window
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Arguments {
    /// A pattern file to open in Life, or - for standard input
    file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Open the window in Life
    Life(window::LifeArguments),
    /// Open the window in tic-tac-toe
    Tictactoe(window::TicTacToeArguments),
    /// Advance Life patterns without a window
    Run(run::Arguments),
    /// Say what a Life pattern is: an oscillator, a spaceship, a gun, or when it settles
    Identify(study::Arguments),
    /// Count the objects that a Life pattern settles into
    Census(study::Arguments),
    /// Find a Life pattern that becomes the given one
    Predecessor(predecessor::Arguments),
    /// Run random soups, and count the objects that they leave
    Hunt(hunt::Arguments),
    /// Write a soup that a hunt reported
    Soup(hunt::SoupArguments),
    /// Run a Python script that was written for Golly, without a window
    Script(script::Arguments),
    /// Give the exact value of tic-tac-toe positions and of each move
    Solve(solve::Arguments),
    /// Choose the computer's move in a tic-tac-toe position
    Move(play_move::Arguments),
    /// Play gomoku for another program, by the Gomocup protocol on standard input and output
    Gomocup,
    /// Run a server for live games between friends, and serve the site
    Serve(serve::Arguments),
    /// Print a script that lets a shell complete these commands
    Completions(setup::CompletionsArguments),
    /// Print or install an entry for the desktop's list of applications
    DesktopEntry(setup::DesktopEntryArguments),
}

/// Why the program ends early.
enum Failure {
    /// Bad input or a limit, described in one line.
    Refused(String),
    /// Standard output could not be written.
    Output(io::Error),
    /// Another program has said what went wrong.
    Reported,
}

impl Failure {
    /// Creates a failure whose `cause` concerns `subject`, such as a file or an option.
    fn about(subject: impl Display, cause: impl Display) -> Self {
        Self::Refused(format!("{subject}: {cause}"))
    }

    fn refused(cause: impl Display) -> Self {
        Self::Refused(cause.to_string())
    }

    /// Names the `subject` of a refusal, for code that did not know it.
    fn concerning(self, subject: impl Display) -> Self {
        if let Self::Refused(cause) = self { Self::about(subject, cause) } else { self }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// Parses the arguments, runs the subcommand, and reports any failure.
pub fn main() -> ExitCode {
    // This is a constant, so the compiler leaves the whole command line out of the browser's build.
    if !platform::HAS_COMMAND_LINE {
        return window::menu().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    let Arguments { file, command } = Arguments::parse();
    let result = match command {
        None if file.is_none() && gomocup::is_run_as_brain() => gomocup::run(),
        None if file.is_none() => window::menu(),
        None => window::life(window::LifeArguments { file }),
        Some(Command::Life(arguments)) => window::life(arguments),
        Some(Command::Tictactoe(arguments)) => window::tictactoe(&arguments),
        Some(Command::Run(arguments)) => run::run(&arguments),
        Some(Command::Identify(arguments)) => study::identify(&arguments),
        Some(Command::Census(arguments)) => study::census(&arguments),
        Some(Command::Predecessor(arguments)) => predecessor::run(&arguments),
        Some(Command::Hunt(arguments)) => hunt::run(&arguments),
        Some(Command::Soup(arguments)) => hunt::soup(&arguments),
        Some(Command::Script(arguments)) => script::run(arguments),
        Some(Command::Solve(arguments)) => solve::run(&arguments),
        Some(Command::Move(arguments)) => play_move::run(&arguments),
        Some(Command::Gomocup) => gomocup::run(),
        Some(Command::Serve(arguments)) => serve::run(arguments),
        Some(Command::Completions(arguments)) => setup::completions(&arguments),
        Some(Command::DesktopEntry(arguments)) => setup::desktop_entry(&arguments),
    };
    let message = match result {
        Ok(()) => return ExitCode::SUCCESS,
        // A closed pipe means that the reader has all it wants, as with `| head`.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(Failure::Output(error)) => format!("the output could not be written: {error}"),
        Err(Failure::Reported) => return ExitCode::FAILURE,
        Err(Failure::Refused(message)) => message,
    };
    warn(message);
    ExitCode::FAILURE
}

/// Prints `report` for people, or as one line of JSON.
fn print(report: &(impl Serialize + Display), json: bool) -> Result<(), Failure> {
    print_to(&mut io::stdout(), report, json)
}

fn print_to(output: &mut dyn Write, report: &(impl Serialize + Display), json: bool) -> Result<(), Failure> {
    let text =
        if json { serde_json::to_string(report).map_err(io::Error::from)? } else { report.to_string() };
    Ok(writeln!(output, "{text}")?)
}

/// Returns the width of a table's column that has these `entries`, with a gap after the longest.
fn column_width(entries: impl IntoIterator<Item = impl AsRef<str>>) -> usize {
    entries.into_iter().map(|entry| entry.as_ref().chars().count() + 2).max().unwrap_or(0)
}
