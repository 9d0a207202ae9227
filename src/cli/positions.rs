//! What `solve` and `move` share: the options that choose a game, and reading positions from arguments or
//! standard input.

use std::{
    error::Error,
    fmt::Display,
    io::{self, BufRead},
};

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, ValueEnum};
use ninefold::tictactoe::{Mark, Position, Rules, RulesError, Variant, record::Record};
use serde::Serialize;

use super::{Failure, STANDARD_INPUT};

#[derive(Clone, Copy, ValueEnum)]
enum MarkName {
    X,
    O,
}

/// A flag for each variant but the default, such as `--misere`. The variants that can be solved are one set,
/// and the rest, which only `move` offers, are another.
pub struct VariantFlags<const SOLVABLE: bool>(pub Option<Variant>);

fn variants_with_flags(solvable: bool) -> impl Iterator<Item = Variant> {
    let variants = Variant::ALL.iter().copied();
    variants.filter(move |&variant| variant != Variant::default() && variant.is_solvable() == solvable)
}

impl<const SOLVABLE: bool> Args for VariantFlags<SOLVABLE> {
    fn augment_args(command: Command) -> Command {
        variants_with_flags(SOLVABLE).fold(command, |command, variant| {
            let is_conflict = |id: &&clap::Id| {
                ((*id == "k" || *id == "size") && variant.has_fixed_board())
                    || Variant::ALL.iter().any(|other| *id == other.name())
            };
            let conflicts = command.get_arguments().map(Arg::get_id).filter(is_conflict).cloned();
            let flag = Arg::new(variant.name()).long(variant.name()).help(variant.summary());
            let flag = flag.action(ArgAction::SetTrue).conflicts_with_all(conflicts);
            command.arg(flag)
        })
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const SOLVABLE: bool> FromArgMatches for VariantFlags<SOLVABLE> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(variants_with_flags(SOLVABLE).find(|variant| matches.get_flag(variant.name()))))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

/// The options that say which game a position is from.
#[derive(Args)]
pub struct GameArguments {
    /// How many marks in a row make a line [default: the shorter side, at most 5, or 4 with --gravity]
    #[arg(long)]
    k: Option<u8>,
    /// The board of a list of moves, such as 20 or 7x6 [default: the first of 3, 15 and 20 that fits, or 7x6 for columns]
    #[arg(long, value_name = "COLUMNSxROWS", value_parser = parse_size)]
    size: Option<Rules>,
    #[command(flatten)]
    variant: VariantFlags<true>,
    /// Who moved first [default: whoever has more marks, or else x]
    #[arg(long, value_enum, value_name = "MARK", ignore_case = true)]
    first: Option<MarkName>,
}

fn parse_size(text: &str) -> Result<Rules, String> {
    let (columns, rows) = text.split_once(['x', 'X']).unwrap_or((text, text));
    let (columns, rows): (u8, u8) = columns
        .parse()
        .ok()
        .zip(rows.parse().ok())
        .ok_or("write a side such as 15, or columns and rows such as 7x6")?;
    Rules::new(rows, columns, rows.min(columns).min(5)).map_err(|error| error.to_string())
}

/// Only a list of moves has digits.
pub fn is_move_list(text: &str) -> bool {
    text.contains(|symbol: char| symbol.is_ascii_digit())
}

impl GameArguments {
    /// Reads `text` as a position of `variant`, or else of the variant that these options name.
    pub fn position(&self, text: &str, variant: Option<Variant>) -> Result<Position, Box<dyn Error>> {
        let (variant, first) = (variant.or(self.variant.0), self.first.map(|name| Mark::BOTH[name as usize]));
        if is_move_list(text) {
            // The game whose board the moves are tried on first.
            let preset = Rules::presets().find(|rules| Some(rules.variant()) == variant).unwrap_or_default();
            let implied = Record::rules_of_moves(text, preset)?;
            let rules = self.rules(self.size.unwrap_or(implied), variant.unwrap_or(implied.variant()))?;
            let start = Position::opening(rules, first.unwrap_or(Mark::X));
            return Ok(Record::parse_moves(text, start)?.position().clone());
        }
        let variant = variant.unwrap_or_default();
        let board = if variant.has_fixed_board() { Rules::default() } else { Rules::implied_by(text)? };
        let rules = self.rules(self.size.unwrap_or(board), variant)?;
        let parse = |first| Position::parse_with_first(text, rules, first);
        parse(first).map_err(|error| {
            let o_could_be_first = first.is_none() && parse(Some(Mark::O)).is_ok();
            format!("{error}{}", if o_could_be_first { "; if O moved first, add --first o" } else { "" })
                .into()
        })
    }

    fn rules(&self, board: Rules, variant: Variant) -> Result<Rules, RulesError> {
        let usual_k = if board.with_variant(variant).has_gravity() { board.k().min(4) } else { board.k() };
        Ok(Rules::new(board.rows(), board.columns(), self.k.unwrap_or(usual_k))?.with_variant(variant))
    }
}

/// Prints the `answer` to `argument`, or if that is `-`, to each line of standard input as it arrives. The
/// reason for refusing a position is prefixed with its text and line number.
pub fn print_answers<T: Serialize + Display>(
    argument: &str,
    json: bool,
    answer: impl Fn(&str) -> Result<T, Box<dyn Error>>,
) -> Result<(), Failure> {
    let print_answer = |text: &str, place: &str| {
        let report = answer(text).map_err(|reason| Failure::about(format!("{place}{text:.400}"), reason))?;
        super::print(&report, json)
    };
    if argument != STANDARD_INPUT {
        return print_answer(argument, "");
    }
    for (number, line) in (1..).zip(io::stdin().lock().lines()) {
        let place = format!("standard input: line {number}");
        let line = line.map_err(|error| Failure::about(&place, error))?;
        // Some editors end their lines with only a carriage return.
        for text in
            line.trim_start_matches('\u{feff}').split('\r').map(str::trim).filter(|text| !text.is_empty())
        {
            print_answer(text, &format!("{place}: "))?;
        }
    }
    Ok(())
}
