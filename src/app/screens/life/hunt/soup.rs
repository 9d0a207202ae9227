//! Opening the soup that made a find, with a marker where the find will be.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    app::{
        Phase, Screen,
        runtime::{
            Notices,
            job::{Job, Jobs},
            task::Task,
        },
        screens::life::document::{Document, DocumentCommand},
        ui::Stage,
    },
    life::{
        analysis::hunt::{Find, Recipe, Sighting},
        view::View,
    },
    progress::Progress,
    wording::grouped,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<FindMarker>().add_message::<OpenSoup>();
    app.add_systems(Update, open.after(Phase::Apply).before(Phase::Present).run_if(in_state(Screen::Life)));
}

/// As a message, asks for a soup to be opened. As a task, finds where and when the object appears in it.
#[derive(Message, Clone, Serialize, Deserialize)]
pub struct OpenSoup {
    pub recipe: Recipe,
    pub soup: u64,
    /// The apgcode of the object to mark, if any.
    pub apgcode: Option<String>,
}

impl Task for OpenSoup {
    type Answer = (Self, Option<Sighting>);

    fn run(self, _: &Arc<Progress>) -> Self::Answer {
        let sighting =
            self.apgcode.as_ref().and_then(|apgcode| Sighting::of(&self.recipe, self.soup, apgcode));
        (self, sighting)
    }
}

/// Where to draw the ring that marks a find in its soup.
#[derive(Resource, Default)]
pub struct FindMarker {
    job: Option<Job<(OpenSoup, Option<Sighting>)>>,
    /// The identity of the soup's pattern, and where the find appears in it.
    sighting: Option<(u64, Sighting)>,
}

impl FindMarker {
    pub fn on(&self, identity: u64) -> Option<Sighting> {
        self.sighting.filter(|&(own, _)| own == identity).map(|(_, sighting)| sighting)
    }
}

fn open(
    mut asked: MessageReader<OpenSoup>,
    mut marker: ResMut<FindMarker>,
    mut document: Document,
    mut notices: ResMut<Notices>,
    stage: Res<Stage>,
    jobs: Res<Jobs>,
) {
    if let Some(task) = asked.read().last() {
        marker.job = Some(jobs.start_task(task.clone()));
    }
    if !marker.job.as_ref().is_some_and(Job::is_over) || !document.editor.request_access() {
        return;
    }
    let Some((OpenSoup { recipe, soup, apgcode }, sighting)) = Job::collect(&mut marker.job) else { return };
    let way_back =
        Vec::from_iter(document.has_unsaved_drawing().then(|| "Undo brings back your pattern.".to_owned()));
    document.open(recipe.soup(soup), None);
    let (Some(sighting), Some(apgcode), Some(bounds)) = (sighting, apgcode, document.live().bounds()) else {
        return notices.explain(&way_back);
    };
    marker.sighting = Some((document.editor.identity(), sighting));
    // Centre the view on the ring, where the notice will not cover it.
    let in_view = sighting.area.grown(sighting.area.distance_to(bounds.centre()) as i64 + 24);
    document.viewpoint.look_at(View::fitting(in_view, recipe.rule.tiling(), stage.rect.size(), 16.0));
    let (name, generation) = (Find::describe(&apgcode, recipe.rule), sighting.generation);
    let ring = format!("The {name} appears in the ring at generation {}.", grouped(generation));
    notices.explain(&[vec![ring], way_back].concat());
    notices.offer("Go there".to_owned(), move |world| {
        world.write_message(DocumentCommand::GoTo(generation.into()));
    });
}
