//! The view and speed that a link's sender had, and how they are adapted to the receiver's screen.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    app::screens::life::{
        document::{Document, Playback},
        simulation::Seek,
    },
    life::limit::Memory,
};

/// The size to assume for a link that does not include the size of its stage.
const DEFAULT_STAGE: [u16; 2] = [1280, 720];

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct SharedView {
    #[serde(flatten)]
    playback: Playback,
    /// The width and height of the sender's stage, in logical pixels.
    stage: Option<[u16; 2]>,
    /// The generation to go to, in a link from the viewer. That holds the first generation, so that Reset works.
    #[serde(skip_serializing_if = "Option::is_none")]
    generation: Option<u64>,
}

impl SharedView {
    /// The whole pattern, running at one generation a second.
    pub const SLOWLY: Self = Self {
        playback: Playback { view: None, speed: 1, step: 1, running: true },
        stage: None,
        generation: None,
    };

    pub fn of(document: &Document, stage: Vec2) -> Self {
        Self {
            playback: document.shown_tab().playback(),
            stage: Some(stage.as_u16vec2().into()),
            generation: None,
        }
    }

    /// Shows the cells that the sender could see of the pattern just opened, or all of it if they saw none.
    pub fn show(self, document: &mut Document) {
        document.set_playback(Playback { view: None, ..self.playback });
        let later = self.generation.map(u128::from).filter(|&goal| goal > document.live().generation);
        if let Some(goal) = later {
            let runs_after = self.playback.running;
            document.clock.start_seek(Seek { goal, checkpoint: None, is_replay: false, runs_after });
        }
        let Some(mut view) = self.playback.view else { return };
        view.tiling = document.live().rule.tiling();
        if later.is_some() {
            // The cells that the sender saw have yet to be computed, so the view cannot be adapted to them.
            return document.viewpoint.look_at(view);
        }
        let area = view.area(Vec2::from(self.stage.unwrap_or(DEFAULT_STAGE).map(f32::from)));
        let seen = document.live().cells.cropped(area, Memory::default()).and_then(|seen| seen.bounds());
        if let Ok(Some(seen)) = seen {
            document.viewpoint.adapt(view, seen);
        }
    }
}
