//! The Life screen. Each folder uses only those above it in this table, and its commands are applied after
//! theirs.
//!
//! | Folder | Job |
//! |---|---|
//! | `simulation` | The live cells, and the fixed tick that advances them. |
//! | `document` | The pattern's name, history, Undo and tabs. Every edit goes through it. |
//! | `view` | Panning, zooming, and painting the cells. |
//! | `editing` | The tools, the selection and the clipboard. |
//! | `analysis` | Identify, Census, and other questions about the pattern. |
//! | `files` | Opening, saving, and what is stored between runs. |
//! | `hunt` | Searching random soups for rare objects. |
//! | `search` | Finding predecessors, completions, collisions and eaters. |
//! | `scripts` | Running Python scripts on the tabs. |
//! | `panels` | The egui interface, which reads the other folders' resources and sends their commands. |

mod analysis;
mod document;
mod editing;
mod files;
mod hunt;
mod panels;
mod scripts;
mod search;
mod simulation;
mod view;

use bevy::prelude::*;

#[cfg(test)]
pub use self::{
    analysis::Forecast,
    document::{DocumentCommand, Editor, Tabs, Viewpoint},
    editing::{InHand, PendingEdit},
    files::{FileBrowserDialog, Restoring},
    hunt::{FindMarker, Hunt, HuntCollection},
    scripts::RunningScript,
    simulation::{Clock, EngineRunner, LiveCells},
    view::Following,
};
pub use self::{
    analysis::StudyPattern,
    document::Preview,
    files::{ExportPicture, FirstSource, PatternSource, Picked, Purpose, SourcesToOpen, SystemDialog},
    hunt::{HuntSoups, OpenSoup},
    panels::CutOutSource,
    search::{FindPlacements, SolverStep},
};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        simulation::plugin,
        document::plugin,
        view::plugin,
        editing::plugin,
        analysis::plugin,
        files::plugin,
        hunt::plugin,
        search::plugin,
        scripts::plugin,
        panels::plugin,
    ));
}
