//! The soups of a seed.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{
    bits::set_bits,
    life::{Cell, Orientation, Pattern, Rule},
};

/// All that decides what a soup's number stands for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Recipe {
    pub seed: String,
    #[serde(with = "rule_as_text")]
    pub rule: Rule,
    pub symmetry: Symmetry,
}

mod rule_as_text {
    use serde::{Deserialize, Deserializer, Serializer, de};

    use crate::life::Rule;

    pub fn serialize<S: Serializer>(rule: &Rule, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(rule)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Rule, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

/// A place in [`SYMMETRIES`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Symmetry(usize);

/// Catagolue's name; the [orientations](Orientation::numbered) in which the square is copied, about its top left
/// corner; and for each axis, whether it runs between cells and not through them.
const SYMMETRIES: [(&str, &[u8], [i64; 2]); 16] = [
    ("C1", &[0], [0, 0]),
    ("C2_1", &[0, 3], [0, 0]),
    ("C2_2", &[0, 3], [0, 1]),
    ("C2_4", &[0, 3], [1, 1]),
    ("C4_1", &[0, 3, 5, 6], [0, 0]),
    ("C4_4", &[0, 3, 5, 6], [1, 1]),
    ("D2_+1", &[0, 2], [0, 0]),
    ("D2_+2", &[0, 2], [0, 1]),
    ("D2_x", &[0, 4], [0, 0]),
    ("D4_+1", &[0, 1, 2, 3], [0, 0]),
    ("D4_+2", &[0, 1, 2, 3], [1, 0]),
    ("D4_+4", &[0, 1, 2, 3], [1, 1]),
    ("D4_x1", &[0, 3, 4, 7], [0, 0]),
    ("D4_x4", &[0, 3, 4, 7], [1, 1]),
    ("D8_1", &[0, 1, 2, 3, 4, 5, 6, 7], [0, 0]),
    ("D8_4", &[0, 1, 2, 3, 4, 5, 6, 7], [1, 1]),
];

impl Symmetry {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..SYMMETRIES.len()).map(Self)
    }

    pub fn in_words(self) -> String {
        let kind = match &SYMMETRIES[self.0].0[..2] {
            "C1" => return "No symmetry".to_owned(),
            "C2" => "Half turn",
            "C4" => "Quarter turn",
            "D2" => "One mirror",
            "D4" => "Two mirrors",
            _ => "Four mirrors",
        };
        format!("{kind}, {self}")
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(SYMMETRIES[self.0].0)
    }
}

impl FromStr for Symmetry {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let place = SYMMETRIES.iter().position(|(name, ..)| name.eq_ignore_ascii_case(text.trim()));
        place
            .map(Self)
            .ok_or_else(|| format!("the symmetries are {}", SYMMETRIES.map(|(name, ..)| name).join(", ")))
    }
}

impl From<Symmetry> for String {
    fn from(symmetry: Symmetry) -> Self {
        symmetry.to_string()
    }
}

impl TryFrom<String> for Symmetry {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

/// Four squares of 16x16 round the origin, in reading order. Bit `x` of a row is column `x`.
pub(super) type Quarters = [[u16; 16]; 4];

pub(super) fn corner_of(quarter: usize) -> Cell {
    Cell::new(quarter as i64 % 2 * 16 - 16, quarter as i64 / 2 * 16 - 16)
}

impl Recipe {
    pub fn random_seed() -> String {
        use rand::distr::{Alphanumeric, SampleString};
        Alphanumeric.sample_string(&mut rand::rng(), 12)
    }

    pub(super) fn quarters(&self, soup: u64) -> Quarters {
        let digest: [u8; 32] =
            Sha256::new().chain_update(&self.seed).chain_update(soup.to_string()).finalize().into();
        let square: [u16; 16] =
            std::array::from_fn(|y| u16::from_be_bytes([digest[2 * y], digest[2 * y + 1]]).reverse_bits());
        let ((_, ways, [gap_x, gap_y]), mut quarters) = (SYMMETRIES[self.symmetry.0], Quarters::default());
        if ways.len() == 1 {
            return [[0; 16], [0; 16], [0; 16], square];
        }
        let placed = |way: Orientation, cell| way.within(cell, Cell::new(-gap_x, -gap_y));
        let cells =
            (0..).zip(square).flat_map(|(y, row)| set_bits(row.into()).map(move |x| Cell::new(x as i64, y)));
        for cell in cells {
            // With a mirror along the diagonal, the half below it is spare. With two, that half fills the other corners.
            let sources = match (ways.contains(&4), ways == [0, 3, 4, 7]) {
                (false, _) => [Some(cell), None],
                (true, is_cross) => [
                    (cell.x >= cell.y).then_some(cell),
                    (is_cross && cell.x <= cell.y).then(|| placed(Orientation::FLIP_DOWN, cell)),
                ],
            };
            for source in sources.into_iter().flatten() {
                for Cell { x, y } in ways.iter().map(|&way| placed(Orientation::numbered(way), source)) {
                    quarters[2 * usize::from(y >= 0) + usize::from(x >= 0)][y as usize % 16] |= 1 << (x & 15);
                }
            }
        }
        quarters
    }

    pub fn soup(&self, soup: u64) -> Pattern {
        let cells = self.quarters(soup).into_iter().enumerate().flat_map(|(quarter, rows)| {
            (0..).zip(rows).flat_map(move |(y, row)| {
                set_bits(row.into()).map(move |x| corner_of(quarter).moved(x as i64, y))
            })
        });
        Pattern {
            rule: self.rule,
            name: Some(format!("Soup {soup}")),
            comments: vec![format!(
                "Soup {soup} of the seed {}, with the symmetry {}.",
                self.seed, self.symmetry
            )],
            ..Pattern::from_cells(cells).unwrap_or_default()
        }
    }
}
