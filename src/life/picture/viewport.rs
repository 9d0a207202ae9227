//! The mapping from cells to the pixels of a picture.

use serde::{Deserialize, Serialize};

use crate::life::{
    Bounds, Cell, Pattern,
    raster::{Frame, Raster},
    tiling::{PictureArea, Tiling},
};

/// The longest side of a picture that is given no size, and the largest side of a cell in it, in pixels.
const MAX_SIDE: f64 = 1200.0;
const MAX_CELL_SIDE: f64 = 16.0;
/// Cells of at least this many pixels have a line between them, so that they can be counted.
const MIN_OUTLINED_SIDE: f64 = 5.0;

/// A size in pixels that a picture must have.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Size {
    LongerSide(u16),
    Exactly([u16; 2]),
}

/// Either a cell is several pixels wide, or a pixel covers several cells. The cells are first drawn in a
/// raster, whose elements are called *texels* here, and each pixel then takes the value of one texel.
pub(crate) struct Viewport {
    tiling: Tiling,
    area: PictureArea,
    /// The cells to show, if not all those in `area`.
    crop: Option<Bounds>,
    /// A texel is `2^shrink` cells wide.
    shrink: u32,
    /// The pixels in one texel. In a saved picture it is a whole number, so that square cells are all alike.
    magnification: f64,
    pub width: u16,
    pub height: u16,
    /// The value of the pixels on the lines between cells.
    pub line_value: u8,
    /// The last frame's sampling, which serves every frame of an animation that does not move.
    sampling: Option<Sampling>,
}

/// Which texel each pixel shows.
struct Sampling {
    /// How far the viewport was moved, in cells right and down.
    shift: (f64, f64),
    frame: Frame,
    /// For each pixel in reading order, an index into the raster. It is out of range on the line between cells.
    indices: Vec<u32>,
}

impl Viewport {
    pub fn new(tiling: Tiling, area: PictureArea, crop: Option<Bounds>, size: Option<Size>) -> Self {
        let side = area.size[0].max(area.size[1]);
        if let Some(size) = size {
            let [width, height] = match size {
                Size::LongerSide(pixels) => {
                    area.size.map(|length| (length / side * f64::from(pixels)).ceil() as u16)
                }
                Size::Exactly(size) => size,
            };
            let fitting = (f64::from(width) / area.size[0]).min(f64::from(height) / area.size[1]);
            let scale = if fitting < 1.0 { fitting.log2().floor().exp2() } else { fitting.floor() };
            return Self { crop, ..Self::at_scale(tiling, area, scale, [width, height]) };
        }
        let shrink = (side / MAX_SIDE).log2().ceil().clamp(0.0, 62.0) as u32;
        let magnification = (MAX_SIDE / side).floor().clamp(1.0, MAX_CELL_SIDE);
        // Cells that are not aligned with the texels can spill into one more.
        let spill = f64::from(shrink > 0);
        let [width, height] =
            area.size.map(|length| (length / f64::from(shrink).exp2() * magnification + spill).ceil() as u16);
        // A rectangle of squares fills the picture, so nothing outside it could show.
        let crop = crop.filter(|_| !tiling.is_square());
        Self { tiling, area, crop, shrink, magnification, width, height, line_value: 0, sampling: None }
    }

    /// Creates a viewport of a given size in pixels, in which `area` is centred at `scale` pixels for each cell.
    pub fn at_scale(tiling: Tiling, area: PictureArea, scale: f64, [width, height]: [u16; 2]) -> Self {
        let shrink = scale.recip().log2().ceil().clamp(0.0, 62.0) as u32;
        let magnification = scale * f64::from(shrink).exp2();
        Self { tiling, area, crop: None, shrink, magnification, width, height, line_value: 0, sampling: None }
    }

    /// Returns the value of each pixel in reading order, with the viewport moved `right` and `down` by a
    /// number of cells.
    pub fn render(&mut self, mut pattern: Pattern, shift: (f64, f64)) -> Vec<u8> {
        let sampling =
            self.sampling.take().filter(|last| last.shift == shift).unwrap_or_else(|| self.sample(shift));
        let mut raster = Raster::new(sampling.frame);
        if let Some(crop) = self.crop {
            pattern = pattern
                .cropped(crop.moved(shift.0.round() as i64, shift.1.round() as i64))
                .unwrap_or(pattern);
        }
        if pattern.rule.state_count() > 2 {
            pattern.cells.draw_states(&mut raster);
        } else {
            pattern.cells.draw(&mut raster);
        }
        let shades = raster.into_shades();
        self.sampling
            .insert(sampling)
            .indices
            .iter()
            .map(|&index| shades.get(index as usize).copied().unwrap_or(self.line_value))
            .collect()
    }

    fn sample(&self, shift @ (right, down): (f64, f64)) -> Sampling {
        let Self { tiling, shrink, magnification, .. } = *self;
        // Positions are measured in texels, from the one that holds the area's anchor.
        let Cell { x, y } = self.area.anchor;
        let (origin, texel_side) = (Cell::new(x >> shrink, y >> shrink), f64::from(shrink).exp2());
        let [across, along] = self.area.centre_from(Cell::new(origin.x << shrink, origin.y << shrink));
        let centre = tiling.to_picture([(across + right) / texel_side, (along + down) / texel_side]);
        let left = (centre[0] * magnification - f64::from(self.width) / 2.0).round();
        let top = (centre[1] * magnification - f64::from(self.height) / 2.0).round();
        let locate = |x: u16, y: u16| {
            // A pixel is sampled near its bottom right corner, so that it is the last one of a square cell
            // that is taken for its outline.
            let pixel = [left + f64::from(x) + 0.9, top + f64::from(y) + 0.9];
            tiling.locate(origin, tiling.to_plane(pixel.map(|length| length / magnification)))
        };

        let corners = [(0, 0), (self.width, 0), (0, self.height), (self.width, self.height)];
        let texels =
            corners.map(|(x, y)| locate(x, y).0).map(|texel| Bounds::spanning(texel, texel).grown(1));
        let texels = texels.into_iter().fold(texels[0], Bounds::union);
        let (width, height) = (texels.width as usize, texels.height as usize);
        let outline = if magnification >= MIN_OUTLINED_SIDE { 0.5 / magnification } else { f64::MIN };
        let pixels = (0..self.height).flat_map(|y| (0..self.width).map(move |x| (x, y)));
        let index = |(texel, depth): (Cell, f64)| {
            let index = (texel.y - texels.y) as usize * width + (texel.x - texels.x) as usize;
            if depth < outline { u32::MAX } else { index as u32 }
        };
        let frame = Frame { shrink, left: texels.x, top: texels.y, width, height };
        Sampling { shift, frame, indices: pixels.map(|(x, y)| index(locate(x, y))).collect() }
    }
}
