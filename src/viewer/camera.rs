//! The viewer's view: where the pattern's script or a link puts it, and how it follows the cells.

use glam::{DVec2, Vec2};

use crate::life::{
    Bounds, Cell, Label, Pattern, ViewerScript,
    analysis::{self, Motion},
    picture::viewport::Viewport,
    tiling::PictureArea,
    view::View,
};

/// The largest side that a cell gets without being asked, in CSS pixels.
const COMFORTABLE_SCALE: f64 = 20.0;

pub(super) struct Camera {
    view: View,
    /// How to set the view, once the size of the stage is known.
    pending: Option<Aim>,
    /// Whether to zoom out when cells leave the stage.
    keeps_fitting: bool,
    /// The cells that the view moves in each generation, and the generation that it has moved to.
    track: Option<(DVec2, u128)>,
    /// The last viewport, which saves sampling the pixels again, with the view and the density that it is for.
    viewport: Option<(View, f32, Viewport)>,
}

enum Aim {
    /// All the cells, unless a script gives the middle or the scale.
    Fit { centre: Option<Cell>, scale: Option<f64> },
    /// The view as it is if it shows this area, which a link's sender could see, or else just that area.
    Shared(Bounds),
}

impl Camera {
    pub fn new(pattern: &Pattern, script: &ViewerScript) -> Self {
        let (centre, scale) = if script.keeps_fitting { (None, None) } else { (script.centre, script.zoom) };
        let mut view = View::at_origin(COMFORTABLE_SCALE);
        view.tiling = pattern.rule().tiling();
        // As in the window, a ship stays in view unless its script says where to look.
        let is_free = script.centre.is_none() && !script.keeps_fitting && pattern.rule().grid.is_none();
        let velocity =
            script.track.or_else(|| is_free.then(|| analysis::motion_of(pattern))?.map(Motion::velocity));
        Self {
            view,
            pending: Some(Aim::Fit { centre, scale }),
            keeps_fitting: script.keeps_fitting,
            track: velocity.map(|velocity| (velocity.into(), pattern.generation())),
            viewport: None,
        }
    }

    /// Changes the view for the reader, who then no longer wants it fitted.
    pub fn steer(&mut self, change: impl FnOnce(&mut View)) {
        self.keeps_fitting = false;
        change(&mut self.view);
    }

    pub fn fit(&mut self) {
        (self.pending, self.keeps_fitting) = (Some(Aim::Fit { centre: None, scale: None }), true);
    }

    pub fn numbers(&self) -> [f64; 5] {
        let PictureArea { anchor, centre: [right, down], .. } = self.view.picture_area(Vec2::ZERO);
        [anchor.x as f64, anchor.y as f64, right, down, self.view.scale()]
    }

    /// Takes the view of a link, unless its sender could see none of `pattern` on their `stage`.
    pub fn adopt(&mut self, [x, y, right, down, scale]: [f64; 5], stage: Vec2, pattern: &Pattern) {
        let view =
            View::centred(Cell::new(x as i64, y as i64), DVec2::new(right, down), self.view.tiling, scale);
        if let Some(seen) = pattern.cropped(view.area(stage)).ok().and_then(|seen| seen.bounds()) {
            (self.view, self.pending) = (view, Some(Aim::Shared(seen)));
        }
    }

    /// Brings the view up to date for a canvas of `pixels`. Returns whether the picture has to be drawn again.
    pub fn aim(&mut self, pattern: &Pattern, pixels: [u16; 2], density: f32) -> bool {
        let (stage, tiling) = (Vec2::from(pixels.map(f32::from)) / density, self.view.tiling);
        if let Some((velocity, since)) = &mut self.track {
            let generations = pattern.generation().wrapping_sub(*since) as i128;
            (self.view, *since) = (self.view.moved(*velocity * generations as f64), pattern.generation());
        }
        if self.keeps_fitting && pattern.bounds().is_some_and(|cells| !self.view.shows(cells, stage)) {
            self.fit();
        }
        match self.pending.take() {
            Some(Aim::Fit { centre, scale }) => {
                if let Some(area) = pattern.area_to_fit() {
                    self.view = View::framing(area, tiling, stage, COMFORTABLE_SCALE);
                }
                if let Some(centre) = centre {
                    self.view =
                        View::centred(centre, DVec2::splat(0.5), tiling, scale.unwrap_or(self.view.scale()));
                }
            }
            Some(Aim::Shared(seen)) if !self.view.shows(seen, stage) => {
                self.view = View::fitting(seen, tiling, stage, self.view.scale());
            }
            _ => {}
        }
        let is_same = self.viewport.as_ref().is_some_and(|(view, last_density, viewport)| {
            (*view, *last_density, [viewport.width, viewport.height]) == (self.view, density, pixels)
        });
        if !is_same {
            let (area, scale) = (self.view.picture_area(stage), self.view.scale() * f64::from(density));
            self.viewport = Some((self.view, density, Viewport::at_scale(tiling, area, scale, pixels)));
        }
        !is_same
    }

    /// Returns the palette index of each pixel, in the view that [`Self::aim`] last set.
    pub fn render(&mut self, pattern: &Pattern) -> Vec<u8> {
        self.viewport
            .as_mut()
            .map(|(.., viewport)| viewport.render(pattern.clone(), (0.0, 0.0)))
            .unwrap_or_default()
    }

    /// Returns the offset and the height of `label` after `time` generations, unless it is hidden.
    pub fn place(&self, label: &Label, time: u128) -> Option<[f32; 3]> {
        let offset = self.view.offset_of_label(label, time)?;
        Some([offset.x, offset.y, (label.size * self.view.scale() / label.zoom) as f32])
    }
}
