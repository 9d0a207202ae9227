//! Fuzzes the `.rule` file parser: any input must be rejected, or yield a rule on which the tile engine and
//! HashLife agree, and whose result can be written and read back.

#![no_main]

use ninefold::life::{Engine, Format, Pattern, Universe};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(pattern) = format!("x = 3, y = 3, rule = Fuzz\n.2A$2A$.A!\n@RULE Fuzz\n{text}").parse::<Pattern>()
    else {
        return;
    };
    let [tiles, hashlife] = [Engine::Tiles, Engine::HashLife].map(|engine| {
        let (mut universe, mut text) = (Universe::from_pattern(&pattern, engine).unwrap(), Vec::new());
        universe.advance(4).unwrap();
        universe.to_pattern().write(&mut text, Format::Rle).unwrap();
        text
    });
    assert_eq!(tiles, hashlife);
    assert!(Pattern::read(&tiles[..]).is_ok());
});
