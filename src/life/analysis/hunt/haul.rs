//! What some soups have left.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::life::{Rule, analysis::naming};

pub(super) const MAX_LISTED_ASIDE: usize = 1000;
const MAX_LONG_LIVED: usize = 10;

/// Two hauls of different soups of one recipe add up to the same in any order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Haul {
    pub soups: u64,
    /// By apgcode.
    pub objects: BTreeMap<String, Find>,
    /// The longest first, each as about how many generations it lasts, and its number.
    pub longest_lived: Vec<(u64, u64)>,
    /// How many soups did not settle, and the first of them.
    pub set_aside: u64,
    pub first_set_aside: Vec<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Find {
    pub count: u64,
    /// The first that made one. Another program's haul may not say.
    pub soup: Option<u64>,
}

impl Find {
    pub fn name_of(apgcode: &str) -> Option<String> {
        naming::name_of_code(apgcode)
    }

    /// Its name, or what the start of its `apgcode` tells.
    pub fn describe(apgcode: &str) -> String {
        Self::name_of(apgcode).unwrap_or_else(|| {
            match apgcode.split('_').next().and_then(|prefix| prefix.split_at_checked(2)) {
                Some(("xs", cells)) => format!("{cells}-cell still life"),
                Some(("xp", period)) => format!("period {period} oscillator"),
                Some(("xq", period)) => format!("period {period} spaceship"),
                _ => "object".to_owned(),
            }
        })
    }
}

impl Haul {
    /// Soups can be numbered up to this with room to spare.
    pub const MAX_SOUPS: u64 = 1 << 60;

    pub fn add(&mut self, other: &Self) {
        self.soups = self.soups.saturating_add(other.soups);
        other.objects.iter().for_each(|(apgcode, &find)| self.add_find(apgcode, find));
        other.longest_lived.iter().for_each(|&(lifespan, soup)| self.add_lifespan(lifespan, soup));
        self.set_aside = self.set_aside.saturating_add(other.set_aside);
        self.first_set_aside.extend(&other.first_set_aside);
        self.first_set_aside.sort_unstable();
        self.first_set_aside.truncate(MAX_LISTED_ASIDE);
    }

    /// Gives each object its canonical apgcode under a hexagonal `rule`, and adds up those that then have the same.
    /// Hauls exist whose codes allow for only the four symmetries that such a grid shares with a square one.
    pub fn canonicalise(&mut self, rule: Rule) {
        let Some(canonical) = naming::hexagonal_renamer(rule) else { return };
        for (apgcode, find) in std::mem::take(&mut self.objects) {
            self.add_find(&canonical(&apgcode).unwrap_or(apgcode), find);
        }
    }

    /// The commonest first.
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

    /// The soups come in order.
    pub(super) fn put_aside(&mut self, soup: u64) {
        self.set_aside += 1;
        self.first_set_aside.extend((self.first_set_aside.len() < MAX_LISTED_ASIDE).then_some(soup));
    }
}
