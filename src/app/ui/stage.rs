//! The stage: the part of the window that the panels leave free for the board or the canvas.
//!
//! Bevy's picking does not know about egui's panels, so any system that uses the pointer first asks
//! [`Stage::owns`] whether the pointer is over the stage.
//!
//! After a change of screen, the stage belongs to no screen until the new one has laid out its panels.
//! Meanwhile the pointer is ignored and key presses are queued, so that neither acts on the old screen's
//! layout.

use bevy::{prelude::*, state::state::StateTransitionSystems};
use bevy_egui::egui;

use super::{Gui, double_tap};
use crate::app::Screen;

pub fn plugin(app: &mut App) {
    app.init_resource::<Stage>();
    let forget_screen = |mut stage: ResMut<Stage>| stage.screen = None;
    app.add_systems(
        StateTransition,
        forget_screen.after(StateTransitionSystems::EnterSchedules).run_if(state_changed::<Screen>),
    );
}

#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub struct Stage {
    /// The stage's area in logical pixels, from the top left of the window.
    pub rect: Rect,
    /// The screen whose layout `rect` comes from.
    screen: Option<Screen>,
    /// Where a notice can go without hiding anything playable, in egui's points. With `None`, notices go
    /// over the stage.
    pub notice_area: Option<egui::Rect>,
}

impl Stage {
    /// Creates the stage of `screen` from a `rect` in egui's points.
    pub fn new(gui: &Gui, rect: egui::Rect, screen: Screen) -> Self {
        let corner = Vec2::new(rect.min.x, rect.min.y) * gui.zoom_factor();
        let size = (Vec2::new(rect.width(), rect.height()) * gui.zoom_factor()).max(Vec2::ONE);
        Self { rect: Rect::from_corners(corner, corner + size), screen: Some(screen), notice_area: None }
    }

    /// Returns the stage's area in egui's points.
    pub fn egui_rect(&self, gui: &Gui) -> egui::Rect {
        [self.rect.min, self.rect.max].map(|corner| egui::pos2(corner.x, corner.y) / gui.zoom_factor()).into()
    }

    pub fn with_notice_area(self, area: egui::Rect) -> Self {
        Self { notice_area: Some(area), ..self }
    }

    /// Returns whether the current screen has laid out its panels.
    pub fn is_laid_out(&self) -> bool {
        self.screen.is_some()
    }

    /// Returns a run condition that is true while `screen` is showing and has laid out its panels.
    pub fn is_laid_out_for(screen: Screen) -> impl Fn(Res<Self>, Res<State<Screen>>) -> bool + Clone {
        move |stage, current| stage.screen == Some(screen) && *current == screen
    }

    pub fn is_laid_out_for_any(
        screens: &'static [Screen],
    ) -> impl Fn(Res<Self>, Res<State<Screen>>) -> bool + Clone {
        move |stage, current| stage.screen == Some(**current) && screens.contains(&current)
    }

    /// Returns whether a pointer at `position` is over the stage, with no dialog, list or notice in the
    /// way.
    pub fn owns(&self, gui: &Gui, position: Vec2) -> bool {
        let point = position / gui.zoom_factor();
        let layer = gui.layer_id_at(egui::pos2(point.x, point.y));
        self.is_laid_out()
            && self.rect.contains(position)
            && layer.is_none_or(|layer| layer.order == egui::Order::Background)
            && !gui.has_dialog()
            && !gui.has_popup()
            && !double_tap::is_ignoring(gui)
    }

    /// Returns the centre of the stage in world coordinates: from the centre of the window, with y upward.
    pub fn world_centre(&self, window: &Window) -> Vec2 {
        (self.rect.center() - window.size() / 2.0) * Vec2::new(1.0, -1.0)
    }
}

/// Where the side panel has left room for the screen's own text and buttons.
pub enum TextPlacement {
    /// Above and below the stage, in the space that the panels have left.
    AroundStage,
    /// Above and below the stage, but a sheet is open, so there is room for only a line or two.
    OverSheet,
    /// In this part of the column beside the stage.
    InColumn(Box<egui::Ui>),
    /// Nowhere, because the open sheet fills the column.
    Hidden,
}
