//! The cache of the cells that the hunt's cards draw, stamp and copy.
//!
//! Most finds are decoded from their apgcodes. The code of a gun or a puffer holds no cells, so a background task cuts it
//! out of the soup that made it.

use std::{collections::HashMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::find_card::FindCard;
use crate::{
    app::runtime::{
        job::{Job, Jobs},
        task::Task,
    },
    life::{
        Pattern, Rule,
        analysis::hunt::{Recipe, is_linear_growth, phases_of, source_in_soup},
        format::as_text,
    },
    progress::Progress,
};

const MAX_PICTURES: usize = 500;

/// The task that finds a gun or a puffer in its soup.
#[derive(Serialize, Deserialize)]
pub struct CutOutSource {
    recipe: Recipe,
    soup: u64,
    apgcode: String,
}

/// The cells of a gun or a puffer, in a form that a web worker can send back.
#[derive(Serialize, Deserialize)]
pub struct Source(#[serde(with = "as_text")] Pattern);

impl Task for CutOutSource {
    type Answer = Option<Source>;

    fn run(self, _: &Arc<Progress>) -> Self::Answer {
        source_in_soup(&self.recipe, self.soup, &self.apgcode).map(|source| Source(source.with_generation(0)))
    }
}

#[derive(Default)]
pub struct FindPictures {
    /// The frames of each card's picture, by [`FindCard::key`].
    phases: HashMap<String, Vec<Pattern>>,
    /// The one task that may run at a time, with the key of its card.
    cutting_out: Option<(String, Job<Option<Source>>)>,
}

impl FindPictures {
    /// Returns the frames of the picture on `card`. There are none while its task runs, or if its cells are unknown.
    pub fn of(&mut self, card: &FindCard, rule: Rule, jobs: &Jobs) -> &[Pattern] {
        if let Some((key, job)) = self.cutting_out.take_if(|(_, job)| job.is_over()) {
            self.phases.insert(key, Vec::from_iter(job.take().flatten().map(|Source(cells)| cells)));
        }
        let key = card.key();
        if !self.phases.contains_key(&key) {
            if self.phases.len() >= MAX_PICTURES {
                self.phases.clear();
            }
            let phases = match (card.apgcode.clone(), card.soup.clone()) {
                (Some(apgcode), Some((recipe, soup))) if is_linear_growth(&apgcode) => {
                    let task = CutOutSource { recipe, soup, apgcode };
                    self.cutting_out.get_or_insert_with(|| (key, jobs.start_task(task)));
                    return &[];
                }
                (Some(apgcode), _) => phases_of(&apgcode, rule),
                (None, soup) => Vec::from_iter(soup.map(|(recipe, soup)| recipe.soup(soup))),
            };
            self.phases.insert(key.clone(), phases);
        }
        &self.phases[&key]
    }
}
