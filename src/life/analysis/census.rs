//! Counting objects by their apgcodes.

use hashbrown::HashMap;

use serde::{Deserialize, Serialize};

use super::{
    naming::{self, Symmetries},
    object::{Objects, shape_of},
    squares::PhasedRule,
};
use crate::life::{Pattern, format};

/// All the objects of one kind.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub apgcode: String,
    pub name: Option<String>,
    pub count: usize,
    /// One of them, at the origin.
    #[serde(with = "format::as_text")]
    pub example: Pattern,
}

pub(super) fn count(objects: &Objects, rule: PhasedRule) -> Vec<Tally> {
    let symmetries = Symmetries::of(rule);
    let mut tallies = HashMap::<String, Tally>::new();
    for (object, places) in &objects.kinds {
        let time = object.since + u64::from(!rule.has_dead_background(object.since));
        let shape = shape_of(&object.at(time).collect::<Vec<_>>());
        let apgcode = symmetries.apgcode(object, rule);
        let tally = tallies.entry(apgcode.clone()).or_insert_with(|| Tally {
            apgcode: apgcode.clone(),
            name: naming::name_of_code(&apgcode),
            count: 0,
            example: Pattern::from_cells(shape).unwrap_or_default(),
        });
        tally.count += places.len();
    }
    let mut tallies: Vec<Tally> = tallies.into_values().collect();
    tallies.sort_unstable_by(|a, b| (b.count, &a.apgcode).cmp(&(a.count, &b.apgcode)));
    tallies
}
