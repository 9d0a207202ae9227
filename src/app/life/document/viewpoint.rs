//! Where the pattern is looked at. It is stored with the pattern, and comes back with Undo.

use bevy::prelude::*;

use crate::{app::cells::View, life::Bounds};

/// Cells of this many pixels are easy to draw, and leave a small pattern room to grow.
const COMFORTABLE_SCALE: f64 = 16.0;

#[derive(Resource)]
pub struct Viewpoint {
    pub view: View,
    /// A fit, with its largest scale, that waits until the size of the stage is known.
    pending_fit: Option<f64>,
    last_fit: Option<Fit>,
}

/// Until the player moves the view, what was fitted stays in it as panels come and go.
#[derive(Clone, Copy)]
struct Fit {
    bounds: Bounds,
    largest_scale: f64,
    view: View,
}

impl Default for Viewpoint {
    fn default() -> Self {
        Self { view: View::at_origin(COMFORTABLE_SCALE), pending_fit: None, last_fit: None }
    }
}

impl Viewpoint {
    pub fn frame_new_pattern(&mut self) {
        self.pending_fit = Some(COMFORTABLE_SCALE);
    }

    pub fn fit(&mut self) {
        self.pending_fit = Some(2.0 * COMFORTABLE_SCALE);
    }

    /// `None` while a fit is pending.
    pub fn settled_view(&self) -> Option<View> {
        self.pending_fit.is_none().then_some(self.view)
    }

    pub fn look_at(&mut self, view: View) {
        *self = Self { view, pending_fit: None, last_fit: None };
    }

    /// Makes any fit that is pending, to `bounds` on a stage of `size`, and tells whether the view was set.
    pub fn settle(&mut self, bounds: Option<Bounds>, size: Vec2, is_resized: bool) -> bool {
        let untouched = self.last_fit.filter(|fit| fit.view == self.view && is_resized);
        let (bounds, largest_scale) = match (self.pending_fit, untouched) {
            (Some(largest_scale), _) => (bounds, largest_scale),
            (None, Some(fit)) => (Some(fit.bounds), fit.largest_scale),
            (None, None) => return false,
        };
        let last_fit = bounds.map(|bounds| Fit {
            bounds,
            largest_scale,
            view: View::fitting(bounds, size, largest_scale),
        });
        *self =
            Self { view: last_fit.map_or(Self::default().view, |fit| fit.view), pending_fit: None, last_fit };
        true
    }
}
