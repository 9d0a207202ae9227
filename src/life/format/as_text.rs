//! A `#[serde(with)]` adapter that serialises a [`Pattern`] as a string of RLE or macrocell.

use serde::{Deserialize, Deserializer, Serializer, de, ser};

use super::Format;
use crate::life::Pattern;

pub fn serialize<S: Serializer>(pattern: &Pattern, serializer: S) -> Result<S::Ok, S::Error> {
    let mut text = Vec::new();
    pattern.write(&mut text, Format::quickest_for(pattern)).map_err(ser::Error::custom)?;
    serializer.serialize_str(&String::from_utf8_lossy(&text))
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Pattern, D::Error> {
    String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
}
