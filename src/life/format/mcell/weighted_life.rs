//! MCell's game Weighted Life, in which each cell of the 3x3 square has a weight:
//!
//! ```text
//! NW1,NN2,NE1,WW2,ME0,EE2,SW1,SS2,SE1,HI0,RS3,RS4,RB5
//! ```
//!
//! `RS` and `RB` each give one sum of weights with which a cell survives or is born. `HI` is the number of
//! states, if cells die slowly. Any such rule is a [`Table`], so it runs on the fastest engines and is
//! written in a notation that other programs read.

use crate::life::rule::{CENTRE, Family, Table};

/// The keys for the weights, in reading order.
const PLACES: [&str; 9] = ["NW", "NN", "NE", "WW", "ME", "EE", "SW", "SS", "SE"];

/// Parses a rule, which must have no white space.
pub(super) fn parse(text: &str) -> Result<Family, &'static str> {
    const FORM: &str =
        "a Weighted Life rule is written as in NW1,NN2,NE1,WW2,ME0,EE2,SW1,SS2,SE1,HI0,RS3,RB4";
    let (mut weights, mut states) = ([1, 1, 1, 1, 0, 1, 1, 1, 1], 2);
    let (mut births, mut survivals) = (Vec::new(), Vec::new());
    for field in text.to_ascii_uppercase().split(',').filter(|field| !field.is_empty()) {
        let (key, number) = field.split_at_checked(2).ok_or(FORM)?;
        let number = i32::from(number.parse::<i16>().map_err(|_| FORM)?);
        match key {
            "RS" => survivals.push(number),
            "RB" => births.push(number),
            "HI" if number > 256 => return Err("HI gives more states than the limit of 256"),
            "HI" => states = number.max(2) as u16,
            _ => weights[PLACES.iter().position(|&place| place == key).ok_or(FORM)?] = number,
        }
    }
    let table = Table::from_fn(|square| {
        let alive = weights.iter().enumerate().filter(|(place, _)| square & 256 >> place != 0);
        // As in MCell, a negative sum counts as 0, and nothing is born from 0.
        let sum = alive.map(|(_, weight)| weight).sum::<i32>().max(0);
        if square & CENTRE == 0 { sum > 0 && births.contains(&sum) } else { survivals.contains(&sum) }
    });
    Ok(if states == 2 { Family::Binary(table) } else { Family::Generations(table, states) })
}
