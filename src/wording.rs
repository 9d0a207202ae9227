//! Formatting of numbers, errors and paths for messages that people read.

use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
};

/// Adds thousands separators: `1234567` becomes `1,234,567`.
pub fn grouped(number: impl ToString) -> String {
    let text = number.to_string();
    let digits = text.trim_start_matches('-');
    let mut grouped = text[..text.len() - digits.len()].to_owned();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// Formats a count with its noun in the singular or plural: `1 cell`, `1,000 cells`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// Rounds a number and adds an SI suffix: `1234567.0` becomes `1.2M`.
#[cfg(any(feature = "gui", test))]
pub fn roughly(number: f64) -> String {
    let thousands = ((number.max(1.0).log10() + 1e-9) / 3.0).floor().min(4.0);
    let scaled = number / 1000_f64.powf(thousands);
    let digits = if scaled < 10.0 { format!("{scaled:.1}") } else { format!("{scaled:.0}") };
    format!("{}{}", digits.trim_end_matches(".0"), ["", "k", "M", "G", "T"][thousands as usize])
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Turns an error message into a sentence, with a capital letter and a full stop.
#[cfg(feature = "gui")]
pub fn sentence(message: &str) -> String {
    capitalised(message) + "."
}

/// Describes a common I/O error in plain words, without the operating system's error number.
pub fn io_error(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file".to_owned(),
        io::ErrorKind::IsADirectory => "this is a folder, not a file".to_owned(),
        io::ErrorKind::PermissionDenied => "permission was denied".to_owned(),
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => "the disk is full".to_owned(),
        io::ErrorKind::ReadOnlyFilesystem => "the disk is read-only".to_owned(),
        io::ErrorKind::NotADirectory => "part of the path is a file, not a folder".to_owned(),
        _ => error.to_string(),
    }
}

/// Writes one line to standard error.
pub fn warn(message: impl Display) {
    // If standard error is closed, there is nowhere to report the failure.
    writeln!(io::stderr(), "ninefold: {}", one_line(&message.to_string())).ok();
}

/// Returns the last component of `path`, or the whole path if it has no file name.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// Replaces control characters with spaces, so that untrusted text stays on one line and cannot send escape
/// sequences to a terminal.
pub fn one_line(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { ' ' } else { c }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rough_numbers_keep_two_or_three_digits() {
        let shown = [0.0, 0.5, 20.0, 1000.0, 1_234_567.0, 1e12].map(roughly);
        assert_eq!(shown, ["0", "0.5", "20", "1k", "1.2M", "1T"]);
    }

    #[test]
    fn digits_are_grouped_in_threes_after_any_sign() {
        let shown = [0, 999, 1000, -100, -123_456, 12_345_678].map(grouped);
        assert_eq!(shown, ["0", "999", "1,000", "-100", "-123,456", "12,345,678"]);
    }
}
