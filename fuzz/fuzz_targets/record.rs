//! Fuzzes the readers of game records: any input must be rejected, or yield a game that survives a round trip
//! through SGF.

#![no_main]

use ninefold::tictactoe::{Rules, record::Record};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(record) = Record::read(bytes, Rules::CLASSIC) else { return };
    assert_eq!(Record::parse(&record.to_sgf(), Rules::CLASSIC).unwrap().game(), record.game());
});
