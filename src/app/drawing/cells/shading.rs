//! Computes texels that show more than the density of live cells: age and trails, fading between frames, a
//! preview of cells to come, and the colours of a rule with several states.

use crate::life::{
    Pattern,
    cell_set::CellSet,
    colours::Colours,
    raster::{Frame, Raster},
};

#[derive(Clone, Copy, Default)]
pub struct Effects<'a> {
    /// Whether young cells are tinted, and dead cells leave fading trails.
    pub shows_age: bool,
    /// The share of the previous picture that is blended into this one, from 0 to 1. It turns flashing into
    /// fading.
    pub persistence: f32,
    /// A preview of cells that are not there yet, drawn faintly.
    pub ghost: Option<&'a CellSet>,
    /// A number that changes when the pattern is replaced by another, which resets the ages and trails.
    pub lineage: u64,
}

impl Effects<'_> {
    pub fn is_plain(&self) -> bool {
        !self.shows_age && self.persistence == 0.0 && self.ghost.is_none()
    }
}

#[derive(Clone, Copy)]
struct Texel {
    shade: u8,
    is_alive: bool,
    /// The youth of a live texel, or the trail of a dead one. It is 255 at a birth or a death, and then
    /// fades.
    glow: u8,
}

/// The state of each texel in the previous picture, which ages and fades are computed from. A texel is
/// `None` if it has just come into view, and is then assumed always to have been as it is now.
#[derive(Default)]
pub struct LastPicture {
    frame: Frame,
    generation: u128,
    lineage: u64,
    texels: Vec<Option<Texel>>,
}

impl LastPicture {
    /// Returns four bytes for each texel: its shade, its youth, its ghost, and 255 minus its trail.
    pub fn blend(&mut self, raster: Raster, generation: u128, effects: &Effects) -> Vec<u8> {
        let frame = raster.frame();
        if effects.lineage != self.lineage || generation < self.generation {
            self.texels.clear();
        }
        self.move_to(frame);
        // Fade by at most two generations per frame. Otherwise, at high speeds there would be nothing left
        // to see.
        let steps = generation.saturating_sub(self.generation).min(2) as i32;
        let (kept, persistence) =
            ((256.0 * 0.86_f32.powi(steps)) as u16, (256.0 * effects.persistence) as u16);
        (self.generation, self.lineage) = (generation, effects.lineage);
        let mut ghost = Raster::new(frame);
        if let Some(cells) = effects.ghost {
            cells.draw(&mut ghost);
        }

        let texels = self.texels.iter_mut().zip(raster.into_shades()).zip(ghost.into_shades());
        let colours = texels.map(|((texel, shade), ghost)| {
            let is_alive = shade > 0;
            let old = texel.unwrap_or(Texel { shade, is_alive, glow: 0 });
            let Texel { shade, glow, .. } = *texel.insert(Texel {
                shade: ((u16::from(old.shade) * persistence + u16::from(shade) * (256 - persistence)) >> 8)
                    as u8,
                is_alive,
                glow: if is_alive == old.is_alive {
                    ((u16::from(old.glow) * kept) >> 8) as u8
                } else {
                    255 * u8::from(steps > 0)
                },
            });
            let glow = glow * u8::from(effects.shows_age);
            if is_alive { [shade, glow, ghost, 255] } else { [shade, 0, ghost, !glow] }
        });
        colours.collect::<Vec<_>>().into_flattened()
    }

    /// Returns four bytes for each texel of a `pattern` with more than two states: red, green, blue and
    /// opacity.
    pub fn colour(
        &mut self,
        raster: Raster,
        pattern: &Pattern,
        effects: &Effects,
        colours: Colours,
    ) -> Vec<u8> {
        let (frame, mut colours) = (raster.frame(), colours.state_palette(pattern.rule.family));
        let states_of = |cells: &CellSet| {
            let mut states = Raster::new(frame);
            cells.draw_states(&mut states);
            states.into_shades()
        };
        let shades = if effects.persistence > 0.0 {
            // A cell that is fading out is already in state 0, so borrow the colour of state 1.
            colours[0] = colours[1];
            self.blend(raster, pattern.generation(), effects).into_iter().step_by(4).collect()
        } else {
            self.forget();
            // Double the opacity, so that thin wires and walls keep their colours when they are much
            // smaller than a pixel.
            raster.into_shades().into_iter().map(|shade| shade.saturating_mul(2)).collect::<Vec<_>>()
        };
        let texel = |state: u8, strength: u8| {
            let [red, green, blue] = colours[usize::from(state)];
            [red, green, blue, strength]
        };
        let mut texels: Vec<_> = states_of(&pattern.cells)
            .into_iter()
            .zip(shades)
            .map(|(state, shade)| texel(state, shade))
            .collect();
        for (under, ghost) in texels.iter_mut().zip(effects.ghost.map(states_of).unwrap_or_default()) {
            *under = if ghost > 0 { texel(ghost, 150) } else { *under };
        }
        texels.into_flattened()
    }

    pub fn forget(&mut self) {
        self.texels = Vec::new();
    }

    /// Moves the picture to `frame`, keeping the texels that are still in view. None are kept if the number
    /// of cells per texel has changed.
    fn move_to(&mut self, frame: Frame) {
        let old = std::mem::replace(&mut self.frame, frame);
        if old == frame && !self.texels.is_empty() {
            return;
        }
        let before = std::mem::replace(&mut self.texels, vec![None; frame.width * frame.height]);
        if old.shrink != frame.shrink || before.is_empty() {
            return;
        }
        let (right, down) = (frame.left.saturating_sub(old.left), frame.top.saturating_sub(old.top));
        for (y, row) in (0..).zip(self.texels.chunks_mut(frame.width)) {
            let Some(old_row) = before.chunks(old.width).nth(down.saturating_add(y) as usize) else {
                continue;
            };
            let (to, from) = (
                row.iter_mut().skip(right.min(0).unsigned_abs() as usize),
                old_row.iter().skip(right.max(0) as usize),
            );
            to.zip(from).for_each(|(texel, old)| *texel = *old);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::Cell;

    #[test]
    fn a_birth_glows_a_death_leaves_a_trail_and_both_stay_with_their_cells() {
        let mut last_picture = LastPicture::default();
        let mut show = |left: i64, generation: u128, alive: &[i64], effects: Effects| {
            let mut raster = Raster::new(Frame { shrink: 0, left, top: 0, width: 4, height: 1 });
            for &x in alive {
                raster.add(Cell::new(x, 0), 1);
            }
            last_picture.blend(raster, generation, &effects).as_chunks::<4>().0.to_vec()
        };
        let (ageing, empty) = (Effects { shows_age: true, ..Effects::default() }, [0, 0, 0, 255]);
        show(0, 0, &[0, 1], ageing);
        assert_eq!(show(0, 1, &[0, 2], ageing), [[255, 0, 0, 255], [0, 0, 0, 0], [255, 255, 0, 255], empty]);
        assert_eq!(show(1, 2, &[0, 2], ageing), [[0, 0, 0, 36], [255, 219, 0, 255], empty, empty]);

        let calm = Effects { persistence: 0.9, ..Effects::default() };
        let flashing =
            (3..43).map(|generation| show(1, generation, &[3][..generation as usize % 2], calm)[2][0]);
        assert!(
            flashing.collect::<Vec<_>>().array_windows().all(|[before, after]| before.abs_diff(*after) < 30)
        );
    }
}
