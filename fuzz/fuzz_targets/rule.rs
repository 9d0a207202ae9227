//! Any text is refused, or gives a rule that is the same after being written and read, and that runs.

#![no_main]

use ninefold::life::{Engine, Pattern, Rule, Universe};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(rule) = text.parse::<Rule>() else { return };
    assert_eq!(rule.to_string().parse(), Ok(rule));
    let pattern = "b2o$2o$bo!".parse::<Pattern>().unwrap().with_rule(rule).unwrap();
    Universe::from_pattern(&pattern, Engine::Tiles).unwrap().advance(3).unwrap();
});
