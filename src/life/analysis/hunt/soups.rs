//! Making soups from a seed, exactly as apgsearch does: a soup's 256 cells are the SHA-256 hash of the seed
//! followed by the soup's number. A symmetry then copies that square about the origin.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{
    bits::set_bits,
    life::{Cell, Orientation, Pattern, Rule},
};

/// A numbered series of soups: a seed, a rule and a symmetry. They are the soups that apgsearch makes.
///
/// ```
/// use ninefold::life::hunt::Recipe;
///
/// let recipe = Recipe::new("ninefold").with_rule("HighLife".parse()?).with_symmetry("C4_1".parse()?);
/// let soup = recipe.soup(7);
/// assert_eq!(soup.rotated(1)?, soup);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Recipe {
    pub(crate) seed: String,
    #[serde(with = "rule_as_text")]
    pub(crate) rule: Rule,
    pub(crate) symmetry: Symmetry,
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

/// The symmetry of a hunt's soups. It is parsed from and displayed as Catagolue's name for it, such as `C1`
/// (the default, with no symmetry), `C2_4`, `D2_+1` or `D8_1`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Symmetry(usize);

/// The error for text that is not the name of a [`Symmetry`]. Its message lists the names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the symmetries are {}", SYMMETRIES.map(|(name, ..)| name).join(", "))]
#[non_exhaustive]
pub struct ParseSymmetryError;

/// The table that a [`Symmetry`] indexes. Each entry has Catagolue's name; the
/// [orientations](Orientation::numbered) in which the square is copied about its top left corner; and for x
/// and y, 1 if the axis runs between cells and 0 if it runs through them.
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
    /// Returns all sixteen symmetries.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..SYMMETRIES.len()).map(Self)
    }

    /// Returns a description for a menu, such as `Half turn, C2_4`.
    #[cfg(feature = "gui")]
    pub(crate) fn in_words(self) -> String {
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

impl fmt::Debug for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Symmetry({self})")
    }
}

impl FromStr for Symmetry {
    type Err = ParseSymmetryError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let index = SYMMETRIES.iter().position(|(name, ..)| name.eq_ignore_ascii_case(text.trim()));
        index.map(Self).ok_or(ParseSymmetryError)
    }
}

impl From<Symmetry> for String {
    fn from(symmetry: Symmetry) -> Self {
        symmetry.to_string()
    }
}

impl TryFrom<String> for Symmetry {
    type Error = ParseSymmetryError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

/// A soup as the four 16x16 squares around the origin, in reading order. Bit `x` of a row is column `x`.
pub(super) type Quarters = [[u16; 16]; 4];

pub(super) fn corner_of(quarter: usize) -> Cell {
    Cell::new(quarter as i64 % 2 * 16 - 16, quarter as i64 / 2 * 16 - 16)
}

impl Recipe {
    /// Creates the series of soups with this seed, under Conway's rule and with no symmetry.
    pub fn new(seed: impl Into<String>) -> Self {
        Self { seed: seed.into(), rule: Rule::default(), symmetry: Symmetry::default() }
    }

    /// Returns the recipe with `rule`.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// Returns the recipe with `symmetry`.
    #[must_use]
    pub fn with_symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Returns the text that the soups are made from.
    pub fn seed(&self) -> &str {
        &self.seed
    }

    /// Returns the rule that the soups run under.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Returns the symmetry of the soups.
    pub fn symmetry(&self) -> Symmetry {
        self.symmetry
    }

    /// Returns a new seed of twelve random letters and digits.
    pub fn random_seed() -> String {
        use rand::distr::{Alphanumeric, SampleString};
        Alphanumeric.sample_string(&mut rand::rng(), 12)
    }

    pub(super) fn quarters(&self, soup: u64) -> Quarters {
        let digest: [u8; 32] =
            Sha256::new().chain_update(&self.seed).chain_update(soup.to_string()).finalize().into();
        let square: [u16; 16] =
            std::array::from_fn(|y| u16::from_be_bytes([digest[2 * y], digest[2 * y + 1]]).reverse_bits());
        let ((_, orientations, [gap_x, gap_y]), mut quarters) =
            (SYMMETRIES[self.symmetry.0], Quarters::default());
        if orientations.len() == 1 {
            return [[0; 16], [0; 16], [0; 16], square];
        }
        let placed = |orientation: Orientation, cell| orientation.within(cell, Cell::new(-gap_x, -gap_y));
        let cells =
            (0..).zip(square).flat_map(|(y, row)| set_bits(row.into()).map(move |x| Cell::new(x as i64, y)));
        for cell in cells {
            // With one diagonal mirror, the half of the square below it is unused. With two, that half fills
            // the other two corners.
            let sources = match (orientations.contains(&4), orientations == [0, 3, 4, 7]) {
                (false, _) => [Some(cell), None],
                (true, is_cross) => [
                    (cell.x >= cell.y).then_some(cell),
                    (is_cross && cell.x <= cell.y).then(|| placed(Orientation::FLIP_DOWN, cell)),
                ],
            };
            for source in sources.into_iter().flatten() {
                for Cell { x, y } in
                    orientations.iter().map(|&orientation| placed(Orientation::numbered(orientation), source))
                {
                    quarters[2 * usize::from(y >= 0) + usize::from(x >= 0)][y as usize % 16] |= 1 << (x & 15);
                }
            }
        }
        quarters
    }

    /// Returns the soup with the number `soup`, as a pattern.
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
