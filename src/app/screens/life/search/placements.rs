//! The search for collisions or for eaters, and the list that it gives.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    app::runtime::{
        job::{Job, Jobs},
        task::Task,
    },
    life::{
        Bounds, Pattern,
        format::as_text,
        search::{
            collisions::{self, Placement, PlacementError},
            eaters,
        },
    },
    progress::Progress,
};

type Placements = Result<Vec<Placement>, PlacementError>;

#[derive(Serialize, Deserialize)]
#[expect(clippy::large_enum_variant, reason = "there is only one at a time")]
pub enum FindPlacements {
    /// A pattern, and the part that is to hit it.
    Collisions(#[serde(with = "as_text")] Pattern, #[serde(with = "as_text")] Pattern),
    /// A pattern, and the area that has the ship to be eaten.
    Eaters(#[serde(with = "as_text")] Pattern, Bounds),
}

impl Task for FindPlacements {
    type Answer = Placements;

    fn run(self, progress: &Arc<Progress>) -> Placements {
        match self {
            Self::Collisions(pattern, part) => collisions::find(&pattern, &part, progress),
            Self::Eaters(pattern, area) => eaters::find(&pattern, area, progress),
        }
    }
}

#[derive(Component)]
pub struct PlacementDialog {
    pub is_of_eaters: bool,
    /// The pattern that a placement is added to.
    pub base: Pattern,
    pub job: Option<Job<Placements>>,
    /// `None` while the job runs, and for good if it ends without an answer.
    pub found: Option<Placements>,
    /// How many pages of the list are shown after the first.
    pub more_pages: usize,
}

impl PlacementDialog {
    pub(super) fn start(task: FindPlacements, jobs: &Jobs) -> Self {
        let (FindPlacements::Collisions(base, _) | FindPlacements::Eaters(base, _)) = &task;
        let (is_of_eaters, base) = (matches!(task, FindPlacements::Eaters(..)), base.clone());
        Self { is_of_eaters, base, job: Some(jobs.start_task(task)), found: None, more_pages: 0 }
    }
}
