//! The position and zoom of the view, and requests to fit it to the pattern. They belong to the document
//! because they are stored with the pattern, and Undo restores them.

use bevy::prelude::*;

use crate::{
    life::{Bounds, Cell, Pattern, ViewerScript, tiling::PictureArea, view::View},
    script::Camera,
};

/// Cells of this many pixels are easy to draw, and leave a small pattern room to grow.
const COMFORTABLE_SCALE: f64 = 16.0;

#[derive(Resource)]
pub struct Viewpoint {
    pub view: View,
    /// A requested fit, which waits until the size of the stage is known.
    pending_fit: Option<Fit>,
    /// The last fit, and the view that it produced. Until the player moves that view, the fit is repeated
    /// whenever the stage is resized, as when a panel opens.
    last_fit: Option<(Fit, View)>,
    /// Whether a pattern has been opened, and nothing has yet decided whether to follow it.
    is_newly_opened: bool,
}

#[derive(Clone, Copy, Default)]
struct Fit {
    /// The area to show, or `None` for the whole pattern.
    area: Option<PictureArea>,
    largest_scale: f64,
    /// A view to use unchanged if it shows all of these cells.
    preferred: Option<(View, Bounds)>,
    /// The cell to put in the middle and the scale, where a script asks for them.
    centre: Option<Cell>,
    scale: Option<f64>,
}

impl Default for Viewpoint {
    fn default() -> Self {
        Self {
            view: View::at_origin(COMFORTABLE_SCALE),
            pending_fit: None,
            last_fit: None,
            is_newly_opened: false,
        }
    }
}

impl Viewpoint {
    /// Shows a pattern that has just been opened, as its `script` asks.
    pub(super) fn open(&mut self, script: &ViewerScript) {
        let (centre, scale) = if script.keeps_fitting { (None, None) } else { (script.centre, script.zoom) };
        self.pending_fit = Some(Fit { largest_scale: COMFORTABLE_SCALE, centre, scale, ..default() });
        self.is_newly_opened = true;
    }

    /// Returns `true` once for each pattern that is opened, as soon as its view is settled.
    pub fn take_opening(&mut self) -> bool {
        self.pending_fit.is_none() && std::mem::take(&mut self.is_newly_opened)
    }

    pub fn frame_new_pattern(&mut self) {
        self.pending_fit = Some(Fit { largest_scale: COMFORTABLE_SCALE, ..default() });
    }

    pub fn fit(&mut self) {
        self.pending_fit = Some(Fit { largest_scale: 2.0 * COMFORTABLE_SCALE, ..default() });
    }

    /// Returns the view, or `None` while a fit is pending.
    pub fn settled_view(&self) -> Option<View> {
        self.pending_fit.is_none().then_some(self.view)
    }

    pub fn look_at(&mut self, view: View) {
        *self = Self { view, ..default() };
    }

    /// Returns the view as a script sees it.
    pub fn camera(&self) -> Camera {
        Camera { centre: self.view.cell_at(Vec2::ZERO), scale: self.view.scale() }
    }

    /// Moves the view to where a script has put it, unless it is there.
    pub fn aim(&mut self, camera: Camera) {
        if camera != self.camera() {
            self.look_at(View::centred(camera.centre, [0.5; 2].into(), self.view.tiling, camera.scale));
        }
    }

    /// Adopts a view that was made for a stage of another size, refitting it if it would cut off part of
    /// `bounds`.
    pub fn adapt(&mut self, view: View, bounds: Bounds) {
        self.view = view;
        let (area, preferred) = (Some(view.tiling.frame(bounds)), Some((view, bounds)));
        self.pending_fit = Some(Fit { area, largest_scale: view.scale(), preferred, ..default() });
    }

    /// Carries out any fit that is due, for `pattern` on a stage of `size`. Returns whether the view was set.
    pub fn settle(&mut self, pattern: &Pattern, size: Vec2, is_resized: bool) -> bool {
        let untouched =
            self.last_fit.filter(|&(_, view)| view == self.view && is_resized).map(|(fit, _)| fit);
        let Some(fit) = self.pending_fit.take().or(untouched) else { return false };
        let tiling = pattern.rule.tiling();
        let area = fit.area.or_else(|| pattern.area_to_fit());
        let preferred = fit.preferred.filter(|(view, cells)| view.shows(*cells, size)).map(|(view, _)| view);
        let fitted = area.map(|area| View::framing(area, tiling, size, fit.largest_scale));
        self.view = preferred.or(fitted).unwrap_or(View::at_origin(COMFORTABLE_SCALE));
        if let Some(centre) = fit.centre {
            self.view =
                View::centred(centre, [0.5; 2].into(), tiling, fit.scale.unwrap_or(self.view.scale()));
        }
        self.view.tiling = tiling;
        self.last_fit = area.map(|area| (Fit { area: Some(area), ..fit }, self.view));
        true
    }
}
