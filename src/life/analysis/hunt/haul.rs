//! [`Haul`]: the counts of what a range of soups has left.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::linear;
use crate::life::{Rule, analysis::naming};

pub(super) const MAX_LISTED_ASIDE: usize = 1000;
const MAX_LONG_LIVED: usize = 10;

/// The counts of what some soups of one [`Recipe`](super::Recipe) have left.
///
/// ```
/// use ninefold::life::{Limits, hunt::Recipe};
///
/// let (recipe, limits) = (Recipe::new("ninefold"), Limits::new());
/// let mut haul = recipe.run(0..5, &limits)?;
/// haul.add(&recipe.run(5..10, &limits)?);
/// assert_eq!(haul, recipe.run(0..10, &limits)?);
/// # Ok::<(), ninefold::life::hunt::UnfitRule>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Haul {
    /// The number of soups that were run, including those set aside.
    pub soups: u64,
    /// Each kind of object that was found, by its apgcode. That of a gun or a puffer begins `yl`.
    pub objects: BTreeMap<String, Find>,
    /// The ten longest-lived soups, the longest first. Each is its lifespan, rounded up to a multiple of 24
    /// generations, and its number.
    pub longest_lived: Vec<(u64, u64)>,
    /// The number of soups that neither settled nor made a gun or a puffer.
    pub set_aside: u64,
    /// The numbers of the first thousand soups that were set aside.
    pub first_set_aside: Vec<u64>,
}

/// The occurrences of one kind of object in a [`Haul`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Find {
    /// How many were found.
    pub count: u64,
    /// The number of the first soup that made one. A haul from another program may not give it.
    pub soup: Option<u64>,
}

impl Find {
    /// Returns the common name of the object with this `apgcode` under `rule`, if it is one of the crate's classic
    /// patterns.
    pub fn name_of(apgcode: &str, rule: Rule) -> Option<String> {
        linear::name_of(apgcode, rule)
            .map(str::to_owned)
            .or_else(|| naming::name_of_code(apgcode, rule.family.lattice()))
    }

    /// Returns the object's common name, or else what its `apgcode` says that it is, such as "14-cell still
    /// life".
    pub fn describe(apgcode: &str, rule: Rule) -> String {
        Self::name_of(apgcode, rule).unwrap_or_else(|| Self::kind_of(apgcode))
    }

    pub(crate) fn kind_of(apgcode: &str) -> String {
        match apgcode.split('_').next().and_then(|prefix| prefix.split_at_checked(2)) {
            Some(("xs", cells)) => format!("{cells}-cell still life"),
            Some(("xp", period)) => format!("period {period} oscillator"),
            Some(("xq", period)) => format!("period {period} spaceship"),
            Some(("yl", period)) => format!("period {period} gun or puffer"),
            _ => "object".to_owned(),
        }
    }
}

impl Haul {
    /// Soups are numbered below this, which leaves room for sums and counters not to overflow.
    pub const MAX_SOUPS: u64 = 1 << 60;

    /// Adds the counts of `other`, which should be of other soups of the same recipe. The order makes no
    /// difference.
    pub fn add(&mut self, other: &Self) {
        self.soups = self.soups.saturating_add(other.soups);
        other.objects.iter().for_each(|(apgcode, &find)| self.add_find(apgcode, find));
        other.longest_lived.iter().for_each(|&(lifespan, soup)| self.add_lifespan(lifespan, soup));
        self.set_aside = self.set_aside.saturating_add(other.set_aside);
        self.first_set_aside.extend(&other.first_set_aside);
        self.first_set_aside.sort_unstable();
        self.first_set_aside.truncate(MAX_LISTED_ASIDE);
    }

    /// Under a hexagonal `rule`, gives each object its canonical apgcode and merges those that then have the
    /// same one. Some stored hauls have codes that allow for only the four symmetries that hexagons share
    /// with squares.
    pub(crate) fn canonicalise(&mut self, rule: Rule) {
        let Some(canonical) = naming::hexagonal_renamer(rule) else { return };
        for (apgcode, find) in std::mem::take(&mut self.objects) {
            self.add_find(&canonical(&apgcode).unwrap_or(apgcode), find);
        }
    }

    /// Returns the number of objects of all kinds.
    pub fn object_count(&self) -> u64 {
        self.objects.values().fold(0, |all, find| all.saturating_add(find.count))
    }

    /// Returns each apgcode with its find, the commonest first.
    pub fn by_count(&self) -> Vec<(&str, Find)> {
        let mut finds: Vec<_> =
            self.objects.iter().map(|(apgcode, &find)| (apgcode.as_str(), find)).collect();
        finds.sort_by_key(|(_, find)| std::cmp::Reverse(find.count));
        finds
    }

    pub(super) fn add_find(&mut self, apgcode: &str, Find { count, soup }: Find) {
        let find = self.objects.entry(apgcode.to_owned()).or_insert(Find { count: 0, soup });
        (find.count, find.soup) = (find.count.saturating_add(count), find.soup.into_iter().chain(soup).min());
    }

    pub(super) fn add_lifespan(&mut self, lifespan: u64, soup: u64) {
        let place = self.longest_lived.partition_point(|&(other, its)| (other, soup) > (lifespan, its));
        if place < MAX_LONG_LIVED {
            self.longest_lived.insert(place, (lifespan, soup));
            self.longest_lived.truncate(MAX_LONG_LIVED);
        }
    }

    /// Records a soup that did not settle. Soups must be given in ascending order.
    pub(super) fn put_aside(&mut self, soup: u64) {
        self.set_aside += 1;
        self.first_set_aside.extend((self.first_set_aside.len() < MAX_LISTED_ASIDE).then_some(soup));
    }
}
