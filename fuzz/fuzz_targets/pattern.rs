//! Fuzzes the pattern readers: any input must be rejected, or yield a pattern that survives a round trip
//! through each writer that keeps its position and rule.

#![no_main]

use ninefold::life::{Cell, Format, Limits, Pattern, RuleSources};

fn sorted(pattern: &Pattern) -> Vec<Cell> {
    let mut cells: Vec<Cell> = pattern.cells().collect();
    cells.sort_unstable();
    cells
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let patterns = Pattern::read_all(bytes, &RuleSources::new(), &Limits::new().with_megabytes(200));
    patterns.iter().flatten().filter(|pattern| pattern.population() < 2000).for_each(check);
});

fn check(pattern: &Pattern) {
    let labels = pattern.viewer_script().labels.len();
    // Life 1.06 is checked only with rules that can be parsed from their names, without a rule file.
    let is_built_in = pattern.rule().to_string().parse() == Ok(pattern.rule());
    for format in [Format::Rle, Format::Macrocell].into_iter().chain(is_built_in.then_some(Format::Life106)) {
        let mut text = Vec::new();
        if pattern.write(&mut text, format).is_ok() {
            let again = Pattern::read(&text[..]).unwrap();
            assert_eq!((sorted(&again), again.rule()), (sorted(pattern), pattern.rule()));
            assert_eq!(again.viewer_script().labels.len(), labels);
        }
    }
}
