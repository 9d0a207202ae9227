//! The document as it is kept between runs.

use super::Document;
use crate::{
    app::life::{
        speed::Speed,
        stored::{Circumstances, StoredLife},
    },
    life::{Pattern, Universe},
};

impl Document<'_> {
    /// `universe` has been made from the last of the stored patterns.
    pub fn restore(
        &mut self,
        StoredLife { circumstances, patterns: [start, origin, now] }: StoredLife,
        universe: Universe,
    ) {
        self.open_loaded(start, universe, None);
        self.editor.revise(origin);
        self.editor.history.resume_at(now);
        (self.editor.home, self.editor.is_unsaved) = (circumstances.file, circumstances.unsaved);
        self.editor.has_handiwork = circumstances.unsaved;
        self.clock.speed = Speed::at_least(circumstances.speed);
        self.clock.set_running(circumstances.running);
        if let Some(view) = circumstances.view {
            self.viewpoint.look_at(view);
        }
    }

    pub fn circumstances(&self) -> Circumstances {
        Circumstances {
            view: self.viewpoint.settled_view(),
            speed: self.clock.speed.generations_a_second() as u64,
            running: self.clock.is_running(),
            // JSON cannot hold a path that is not Unicode.
            file: self.editor.home.clone().filter(|home| home.path.to_str().is_some()),
            unsaved: self.editor.is_unsaved,
            generations: [
                self.editor.start.generation,
                self.editor.history.origin().generation,
                self.cells.generation(),
            ],
        }
    }

    pub fn to_stored(&self) -> StoredLife {
        let (start, origin) = (self.editor.start.clone(), self.editor.history.origin().clone());
        let now = (self.cells.generation() != origin.generation).then(|| self.cells.to_pattern());
        // The tiles can carry cells a little past the coordinate limit, where no format can hold them.
        let now = now.filter(|now| now.cells.bounds().is_ok()).unwrap_or_else(|| origin.clone());
        let patterns = [start, origin, now];
        StoredLife {
            circumstances: Circumstances {
                generations: patterns.each_ref().map(Pattern::generation),
                ..self.circumstances()
            },
            patterns,
        }
    }
}
