//! Any text is refused, or gives a rule that is the same after being written and read, and that runs.

#![no_main]

use ninefold::life::{Engine, LimitError, Pattern, Rule, Universe};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(rule) = text.parse::<Rule>() else { return };
    assert_eq!(rule.to_string().parse(), Ok(rule));
    let pattern = "b2o$2o$bo!".parse::<Pattern>().unwrap().with_rule(rule).unwrap();
    let outcome =
        Universe::from_pattern(&pattern, Engine::Tiles).and_then(|mut universe| universe.advance(3));
    // A long range, or a grid that fills, can need more than a fuzzer is given.
    assert!(matches!(outcome, Ok(()) | Err(LimitError::Memory(_))));
});
