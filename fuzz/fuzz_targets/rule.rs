//! Fuzzes the rule parser: any input must be rejected, or yield a rule that survives a round trip through its
//! text and can be run.

#![no_main]

use ninefold::life::{Engine, LimitError, Pattern, Rule, Universe};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(rule) = text.parse::<Rule>() else { return };
    assert_eq!(rule.to_string().parse(), Ok(rule));
    let pattern = "b2o$2o$bo!".parse::<Pattern>().unwrap().with_rule(rule).unwrap();
    let outcome =
        Universe::from_pattern(&pattern, Engine::Tiles).and_then(|mut universe| universe.advance(3));
    // A rule with a long range, or one that fills its grid, can need more memory than the fuzzer has.
    assert!(matches!(outcome, Ok(()) | Err(LimitError::Memory(_))));
});
