//! The camera, and the texture that shows the cells.

mod camera;
mod canvas;
mod following;

use bevy::prelude::*;

pub use self::{camera::ViewCommand, canvas::Marks, following::Following};
use crate::app::{Phase, Screen, drawing::cells, ui::Stage};

pub fn plugin(app: &mut App) {
    app.init_resource::<Following>().init_resource::<Marks>().add_plugins(camera::plugin);
    app.add_systems(OnEnter(Screen::Life), cells::spawn_canvas);
    let present = (camera::fit, following::follow, canvas::paint).chain();
    app.add_systems(Update, present.in_set(Phase::Present).run_if(Stage::is_set_for(Screen::Life)));
}
