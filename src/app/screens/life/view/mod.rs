//! The view of the Life canvas: panning and zooming (`camera`), following a moving pattern (`following`), and
//! painting the cells (`canvas`). The view itself is stored with the document, as its `Viewpoint`.

mod camera;
mod canvas;
mod following;

use bevy::prelude::*;

pub use self::{camera::ViewCommand, canvas::CanvasMarks, following::Following};
use crate::app::{Phase, Screen, drawing::cells, ui::Stage};

pub fn plugin(app: &mut App) {
    app.init_resource::<Following>().init_resource::<CanvasMarks>().add_plugins(camera::plugin);
    app.add_systems(OnEnter(Screen::Life), cells::spawn_canvas);
    let present = (camera::fit, following::follow_if_opened, following::follow, canvas::paint).chain();
    app.add_systems(Update, present.in_set(Phase::Present).run_if(Stage::is_laid_out_for(Screen::Life)));
}
