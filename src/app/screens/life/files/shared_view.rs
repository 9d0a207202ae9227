//! The view and speed that a link's sender had, and how they are adapted to the receiver's screen.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    app::screens::life::document::{Document, Playback},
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
}

impl SharedView {
    pub fn of(document: &Document, stage: Vec2) -> Self {
        Self { playback: document.shown_tab().playback(), stage: Some(stage.as_u16vec2().into()) }
    }

    /// Shows the cells that the sender could see of the pattern just opened, or all of it if they saw none.
    pub fn show(self, document: &mut Document) {
        document.set_playback(Playback { view: None, ..self.playback });
        if let Some(mut view) = self.playback.view {
            view.tiling = document.live().rule.tiling();
            let area = view.area(Vec2::from(self.stage.unwrap_or(DEFAULT_STAGE).map(f32::from)));
            let seen = document.live().cells.cropped(area, Memory::default()).and_then(|seen| seen.bounds());
            if let Ok(Some(seen)) = seen {
                document.viewpoint.adapt(view, seen);
            }
        }
    }
}
