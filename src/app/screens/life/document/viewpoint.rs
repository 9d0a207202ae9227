//! The position and zoom of the view, and requests to fit it to the pattern. They belong to the document
//! because they are stored with the pattern, and Undo restores them.

use bevy::prelude::*;

use crate::{app::drawing::cells::View, life::Bounds};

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
}

#[derive(Clone, Copy)]
struct Fit {
    /// The area to show, or `None` for the whole pattern.
    bounds: Option<Bounds>,
    largest_scale: f64,
    /// A view to use unchanged if it shows all of the bounds.
    preferred: Option<View>,
}

impl Default for Viewpoint {
    fn default() -> Self {
        Self { view: View::at_origin(COMFORTABLE_SCALE), pending_fit: None, last_fit: None }
    }
}

impl Viewpoint {
    pub fn frame_new_pattern(&mut self) {
        self.pending_fit = Some(Fit { bounds: None, largest_scale: COMFORTABLE_SCALE, preferred: None });
    }

    pub fn fit(&mut self) {
        self.pending_fit =
            Some(Fit { bounds: None, largest_scale: 2.0 * COMFORTABLE_SCALE, preferred: None });
    }

    /// Returns the view, or `None` while a fit is pending.
    pub fn settled_view(&self) -> Option<View> {
        self.pending_fit.is_none().then_some(self.view)
    }

    pub fn look_at(&mut self, view: View) {
        *self = Self { view, pending_fit: None, last_fit: None };
    }

    /// Adopts a view that was made for a stage of another size, refitting it if it would cut off part of
    /// `bounds`.
    pub fn adapt(&mut self, view: View, bounds: Bounds) {
        self.view = view;
        self.pending_fit =
            Some(Fit { bounds: Some(bounds), largest_scale: view.scale(), preferred: Some(view) });
    }

    /// Carries out any fit that is due, for a pattern of `bounds` on a stage of `size`. Returns whether the
    /// view was set.
    pub fn settle(&mut self, bounds: Option<Bounds>, size: Vec2, is_resized: bool) -> bool {
        let untouched =
            self.last_fit.filter(|&(_, view)| view == self.view && is_resized).map(|(fit, _)| fit);
        let Some(fit) = self.pending_fit.or(untouched) else { return false };
        *self = fit.bounds.or(bounds).map_or_else(Self::default, |bounds| {
            let view = (fit.preferred.filter(|view| view.area(size).intersection(bounds) == Some(bounds)))
                .unwrap_or_else(|| View::fitting(bounds, size, fit.largest_scale));
            Self { view, pending_fit: None, last_fit: Some((Fit { bounds: Some(bounds), ..fit }, view)) }
        });
        true
    }
}
