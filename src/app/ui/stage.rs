//! The part of the window that the panels leave for the board or the canvas.
//!
//! Bevy's picking does not know about egui's panels, so anything played with the pointer asks here
//! whether the pointer is its to use.
//!
//! From a change of screen until the new one has laid itself out, the stage belongs to no screen. The pointer is
//! ignored meanwhile and keys wait, so that neither meets the last screen's board or view.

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
    /// In the window's logical pixels, from its top left.
    pub rect: Rect,
    /// The screen whose panels `rect` was measured beside.
    screen: Option<Screen>,
    /// Where a notice hides nothing that can be played, in egui's points. Without it, notices go over the stage.
    pub notice_area: Option<egui::Rect>,
}

impl Stage {
    /// `rect` is in egui's points.
    pub fn new(gui: &Gui, rect: egui::Rect, screen: Screen) -> Self {
        let corner = Vec2::new(rect.min.x, rect.min.y) * gui.zoom_factor();
        let size = (Vec2::new(rect.width(), rect.height()) * gui.zoom_factor()).max(Vec2::ONE);
        Self { rect: Rect::from_corners(corner, corner + size), screen: Some(screen), notice_area: None }
    }

    pub fn with_notice_area(self, area: egui::Rect) -> Self {
        Self { notice_area: Some(area), ..self }
    }

    /// Whether the screen that is showing has laid out its panels.
    pub fn is_set(&self) -> bool {
        self.screen.is_some()
    }

    /// A run condition: `screen` is showing and has laid out its panels.
    pub fn is_set_for(screen: Screen) -> impl Fn(Res<Self>, Res<State<Screen>>) -> bool + Clone {
        move |stage, current| stage.screen == Some(screen) && *current == screen
    }

    pub fn is_set_for_any(
        screens: &'static [Screen],
    ) -> impl Fn(Res<Self>, Res<State<Screen>>) -> bool + Clone {
        move |stage, current| stage.screen == Some(**current) && screens.contains(&current)
    }

    /// Whether a pointer at `position` is over the stage, with no dialog, list or notice in the way.
    pub fn owns(&self, gui: &Gui, position: Vec2) -> bool {
        let point = position / gui.zoom_factor();
        let layer = gui.layer_id_at(egui::pos2(point.x, point.y));
        self.is_set()
            && self.rect.contains(position)
            && layer.is_none_or(|layer| layer.order == egui::Order::Background)
            && !gui.has_dialog()
            && !gui.has_popup()
            && !double_tap::is_ignoring(gui)
    }

    /// The middle of the stage as the camera sees it: from the window's centre, with y upward.
    pub fn world_centre(&self, window: &Window) -> Vec2 {
        (self.rect.center() - window.size() / 2.0) * Vec2::new(1.0, -1.0)
    }
}

/// Where the screen can put its own words and buttons.
pub enum Words {
    /// Above and below the stage, in what the panels have left.
    AroundStage,
    /// The same, but an open sheet leaves room for only a line or two.
    OverSheet,
    /// In this part of the column beside the stage.
    InColumn(Box<egui::Ui>),
    /// Nowhere: the open sheet fills the column.
    Hidden,
}
