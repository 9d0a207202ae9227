//! Counting objects by their apgcodes.

use hashbrown::HashMap;

use serde::{Deserialize, Serialize};

use super::{
    naming::{self, Symmetries},
    object::{Objects, shape_of},
    run::Run,
    state_cell,
};
use crate::life::{Pattern, format};

/// The objects that a pattern settles into, from [`Pattern::census`]. It is displayed in a few words, such as
/// "two blocks and a glider".
///
/// ```
/// let census = "b2o$2o$bo!".parse::<ninefold::life::Pattern>()?.census()?;
/// assert_eq!(census.generation, 1103);
/// assert_eq!((census.objects[0].name.as_deref(), census.objects[0].count), (Some("block"), 8));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Census {
    /// The first generation from which the pattern is only these objects.
    pub generation: u128,
    /// Each kind of object, the commonest first, and then in order of apgcode.
    pub objects: Vec<Tally>,
}

/// All the objects of one kind in a [`Census`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// The object's canonical apgcode.
    pub apgcode: String,
    /// Its common name, if it is one of the classic patterns that come with the crate.
    pub name: Option<String>,
    /// How many there are.
    pub count: usize,
    /// One of them, at the origin of the unbounded plane. It has the rule that the census was taken under,
    /// without any marks.
    #[serde(with = "format::as_text")]
    pub example: Pattern,
}

/// Tallies the `objects`, the commonest first.
pub(super) fn count(objects: &Objects, run: &Run) -> Vec<Tally> {
    let rule = run.rule;
    let (symmetries, lattice) = (Symmetries::of(rule), rule.lattice());
    let mut tallies = HashMap::<String, Tally>::new();
    for (object, places) in &objects.kinds {
        let time = object.since + u64::from(!rule.has_dead_background(object.since));
        let shape = shape_of(&object.at(time).collect::<Vec<_>>());
        let apgcode = symmetries.apgcode(object, rule);
        let tally = tallies.entry(apgcode.clone()).or_insert_with(|| Tally {
            apgcode: apgcode.clone(),
            name: naming::name_of_code(&apgcode, lattice),
            count: 0,
            example: state_cell::to_pattern(&shape, run.start.rule).unwrap_or_default(),
        });
        tally.count += places.len();
    }
    let mut tallies: Vec<Tally> = tallies.into_values().collect();
    tallies.sort_unstable_by(|a, b| (b.count, &a.apgcode).cmp(&(a.count, &b.apgcode)));
    tallies
}
