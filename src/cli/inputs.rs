//! The inputs of `run`, `identify` and `census`: one pattern, which gets a full report, or many, which get a line
//! each.

use std::{
    fmt::Display,
    fs::File,
    io::{self, BufReader, Read, Write},
    path::{Path, PathBuf},
};

use clap::Args;
use ninefold::{
    internal::{
        platform::as_utf8,
        wording::{counted, grouped, io_error, one_line},
    },
    life::Pattern,
};
use serde::Serialize;

use super::{Failure, STANDARD_INPUT, lists, patterns::PatternArguments};

#[derive(Args)]
pub struct InputArguments {
    /// Pattern files or apgcodes, or - for standard input, which may be a list with an apgcode or an RLE on each line
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Take each line of each FILE as a pattern, even if there is only one
    #[arg(long)]
    list: bool,
    #[command(flatten)]
    pub pattern: PatternArguments,
    /// Print one JSON object for each input
    #[arg(long)]
    json: bool,
}

/// What a command makes of one pattern. `{}` shows it in full, and `{:#}` as fields with tabs between them.
pub trait Report: Serialize + Display {}
impl<T: Serialize + Display> Report for T {}

/// The line of `--json` for one input of many.
#[derive(Serialize)]
struct Line<'a, T> {
    input: &'a str,
    #[serde(flatten)]
    report: Option<&'a T>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
}

/// Returns what a message calls `path`.
pub fn name_of(path: &Path) -> String {
    if path == STANDARD_INPUT { "standard input".to_owned() } else { path.display().to_string() }
}

/// Opens a file or standard input. An apgcode that is not the name of a file stands for its pattern.
pub fn open(path: &Path) -> Result<Box<dyn Read>, Failure> {
    if path == STANDARD_INPUT {
        return Ok(Box::new(io::stdin()));
    }
    match (File::open(path), path.to_str().and_then(lists::apgcode_in)) {
        (Ok(file), _) => Ok(Box::new(file)),
        (Err(_), Some(apgcode)) if path.extension().is_none() => {
            Ok(Box::new(io::Cursor::new(apgcode.to_owned())))
        }
        (Err(error), _) => Err(Failure::Refused(io_error(&error))),
    }
}

impl InputArguments {
    /// Calls `answer` with each pattern, and writes the reports to `reports`. With many inputs, a bad one gets a
    /// line like the others, and makes the command fail only at the end. `allows_many` may refuse many.
    pub fn for_each<T: Report>(
        &self,
        reports: &mut dyn Write,
        allows_many: impl Fn() -> Result<(), Failure>,
        mut answer: impl FnMut(&Pattern) -> Result<T, Failure>,
    ) -> Result<(), Failure> {
        self.pattern.check(self.files.iter().all(|file| file == STANDARD_INPUT))?;
        let mut batch = Batch { reports, json: self.json, inputs: 0, failures: 0, first_cause: None };
        for file in &self.files {
            let (name, mut answer_to) = (name_of(file), |input: Box<dyn Read + '_>, name: &str| {
                answer(&self.pattern.read(input, file, name)?)
            });
            let (input, is_list) = match self.open_and_classify(file) {
                Ok(opened) => opened,
                Err(failure) if self.files.len() == 1 => return Err(failure.concerning(&name)),
                Err(failure) => {
                    batch.print::<T>(&name, Err(failure))?;
                    continue;
                }
            };
            if !is_list && self.files.len() == 1 {
                let report = answer_to(input, &name).map_err(|failure| failure.concerning(&name))?;
                return super::print_to(batch.reports, &report, self.json);
            }
            allows_many()?;
            if !is_list {
                batch.print(&name, answer_to(input, &name))?;
                continue;
            }
            for entry in lists::entries(BufReader::new(input)) {
                let entry = entry.map_err(|error| Failure::about(&name, io_error(&error)))?;
                batch.print(&entry, answer_to(Box::new(entry.as_bytes()), &format!("{entry:.60}")))?;
            }
        }
        batch.finish()
    }

    /// Opens `file`, and returns whether it is a list. Only standard input can be one without `--list`.
    fn open_and_classify(&self, file: &Path) -> Result<(Box<dyn Read>, bool), Failure> {
        let (input, unreadable) = (open(file)?, |error| Failure::Refused(io_error(&error)));
        if !self.list && (file != STANDARD_INPUT || self.pattern.has_choice()) {
            return Ok((input, false));
        }
        let (mut input, mut head) = (BufReader::new(as_utf8(input).map_err(unreadable)?), Vec::new());
        let is_list = self.list || lists::is_list(&mut input, &mut head).map_err(unreadable)?;
        Ok((Box::new(io::Cursor::new(head).chain(input)), is_list))
    }
}

/// Prints a line for each of many inputs, and counts those that fail.
struct Batch<'a> {
    reports: &'a mut dyn Write,
    json: bool,
    inputs: u64,
    failures: u64,
    first_cause: Option<String>,
}

impl Batch<'_> {
    fn print<T: Report>(&mut self, input: &str, outcome: Result<T, Failure>) -> Result<(), Failure> {
        let (report, error) = match &outcome {
            Ok(report) => (Some(report), None),
            Err(Failure::Refused(cause)) => (None, Some(&cause[..])),
            Err(_) => return outcome.map(drop),
        };
        self.inputs += 1;
        if let Some(cause) = error {
            self.failures += 1;
            self.first_cause.get_or_insert_with(|| format!("{input:.60}: {cause}"));
        }
        let line = match report {
            _ if self.json => {
                serde_json::to_string(&Line { input, report, error }).map_err(io::Error::from)?
            }
            Some(report) => format!("{}\t{report:#}", one_line(input)),
            None => format!("{}\terror: {}", one_line(input), one_line(error.unwrap_or_default())),
        };
        Ok(writeln!(self.reports, "{line}")?)
    }

    fn finish(self) -> Result<(), Failure> {
        let Some(cause) = self.first_cause else { return Ok(()) };
        let (failures, inputs) = (grouped(self.failures), counted(self.inputs, "input"));
        Err(Failure::Refused(format!("{failures} of {inputs} failed, first {cause}")))
    }
}
