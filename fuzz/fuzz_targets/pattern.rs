//! Any bytes are refused, or give a pattern that is the same after being written and read.

#![no_main]

use ninefold::life::{Cell, Format, Pattern};

fn sorted(pattern: &Pattern) -> Vec<Cell> {
    let mut cells: Vec<Cell> = pattern.cells().collect();
    cells.sort_unstable();
    cells
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(pattern) = Pattern::read(bytes).ok().filter(|pattern| pattern.population() < 2000) else {
        return;
    };
    // Life 1.06 names a rule file, but has no place for it.
    let is_built_in = pattern.rule().to_string().parse() == Ok(pattern.rule());
    for format in [Format::Rle, Format::Macrocell].into_iter().chain(is_built_in.then_some(Format::Life106)) {
        let mut text = Vec::new();
        if pattern.write(&mut text, format).is_ok() {
            let again = Pattern::read(&text[..]).unwrap();
            assert_eq!((sorted(&again), again.rule()), (sorted(&pattern), pattern.rule()));
        }
    }
});
