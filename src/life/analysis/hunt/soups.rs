//! Making soups from a seed, as apgsearch does: a soup's 256 cells are the SHA-256 hash of the seed
//! followed by the soup's number. A symmetry then copies that square about the origin.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::symmetry::Symmetry;
use crate::{
    bits::set_bits,
    life::{Cell, Pattern, Rule},
};

/// A numbered series of soups: a seed, a rule and a symmetry. They are the soups that apgsearch makes, apart
/// from some under a hexagonal rule: see [`Symmetry`].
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

/// A soup as the sixteen 16x16 tiles around the origin, in reading order. Bit `x` of a row is column `x`.
pub(super) type SoupTiles = [[u16; 16]; 16];

/// The tile whose corner is the origin.
const TILE_AT_ORIGIN: usize = 10;

pub(super) fn corner_of(tile: usize) -> Cell {
    Cell::new(tile as i64 % 4 * 16 - 32, tile as i64 / 4 * 16 - 32)
}

fn cells_of(rows: [u16; 16]) -> impl Iterator<Item = Cell> {
    (0..).zip(rows).flat_map(|(y, row)| set_bits(row.into()).map(move |x| Cell::new(x as i64, y)))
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

    pub(super) fn tiles(&self, soup: u64) -> SoupTiles {
        let digest: [u8; 32] =
            Sha256::new().chain_update(&self.seed).chain_update(soup.to_string()).finalize().into();
        let square: [u16; 16] =
            std::array::from_fn(|y| u16::from_be_bytes([digest[2 * y], digest[2 * y + 1]]).reverse_bits());
        let mut tiles = SoupTiles::default();
        if self.symmetry == Symmetry::default() {
            tiles[TILE_AT_ORIGIN] = square;
        } else {
            self.symmetry.copy(self.rule, &mut cells_of(square), &mut |Cell { x, y }| {
                tiles[((y + 32) / 16 * 4 + (x + 32) / 16) as usize][y as usize % 16] |= 1 << (x & 15);
            });
        }
        tiles
    }

    /// Returns the cells of the soup with the number `soup`.
    pub(super) fn cells(&self, soup: u64) -> impl Iterator<Item = Cell> {
        self.tiles(soup)
            .into_iter()
            .enumerate()
            .flat_map(|(tile, rows)| cells_of(rows).map(move |cell| corner_of(tile).moved(cell.x, cell.y)))
    }

    /// Returns the soup with the number `soup`, as a pattern.
    pub fn soup(&self, soup: u64) -> Pattern {
        Pattern {
            rule: self.rule,
            name: Some(format!("Soup {soup}")),
            comments: vec![format!(
                "Soup {soup} of the seed {}, with the symmetry {}.",
                self.seed, self.symmetry
            )],
            ..Pattern::from_cells(self.cells(soup)).unwrap_or_default()
        }
    }
}
