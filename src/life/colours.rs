//! The colours of cells, in the window and in pictures alike.

use serde::{Deserialize, Serialize};

use super::rule::{Family, file::mix};

/// Red, green and blue.
pub(crate) type Rgb = [u8; 3];

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Colours {
    pub dead: Rgb,
    pub live: Rgb,
}

/// Where a cell that has just died starts from, and the colour that it cools to.
const DYING: [Rgb; 2] = [[0xff, 0xa9, 0x40], [0x6a, 0x4c, 0xd8]];

/// For the states of History from 2 on, in the hues that its users know from other programs.
const MARKS: [Rgb; 5] =
    [[0x2f, 0x4f, 0x9e], [0xf2, 0xf4, 0xf8], [0xe5, 0x48, 0x4d], [0xff, 0xd8, 0x4a], [0x7a, 0x82, 0x8e]];

/// In brightness, out of 255: how far a state must be from the background.
const MIN_CONTRAST: f32 = 48.0;

impl Colours {
    /// The window's dark theme takes these too.
    pub const USUAL: Self = Self { dead: [0x0e, 0x13, 0x1b], live: [0x5f, 0xe0, 0xb4] };

    /// A colour for each shade.
    pub fn of_shades(self) -> [Rgb; 256] {
        std::array::from_fn(|shade| mix(self.dead, self.live, shade as f32 / 255.0))
    }

    /// A colour for each state. The background stays, whatever a rule file says.
    pub fn of_states(self, family: Family) -> [Rgb; 256] {
        std::array::from_fn(|state| match family {
            _ if state == 0 => self.dead,
            Family::File(file) if let Some(&colour) = file.colours.get(&(state as u8)) => {
                self.legible(colour)
            }
            _ if state == 1 => self.live,
            _ if family.has_decay() => {
                let age = (state - 2) as f32 / f32::from(family.state_count().saturating_sub(3).max(1));
                self.legible(mix(DYING[0], DYING[1], age.min(1.0)))
            }
            _ if family.has_marks()
                && let Some(&colour) = MARKS.get(state - 2) =>
            {
                self.legible(colour)
            }
            _ => self.legible(distinct(state)),
        })
    }

    /// Lightens or darkens a colour that would be lost against the background.
    fn legible(self, colour: Rgb) -> Rgb {
        let brightness =
            |[red, green, blue]: Rgb| 0.3 * f32::from(red) + 0.59 * f32::from(green) + 0.11 * f32::from(blue);
        let (own, background) = (brightness(colour), brightness(self.dead));
        let (ink, wanted) = if background < 128.0 {
            (255, background + MIN_CONTRAST)
        } else {
            (0, background - MIN_CONTRAST)
        };
        let share = (wanted - own) / (f32::from(ink) - own);
        if (0.0..1.0).contains(&share) { mix(colour, [ink; 3], share) } else { colour }
    }
}

/// Hues that are a golden angle apart stay unlike each other, however many there are.
fn distinct(state: usize) -> Rgb {
    let hue = state as f32 * 2.399_963 + 2.0;
    [0.0, 1.0, 2.0].map(|third| (160.0 + 95.0 * (hue - third * std::f32::consts::TAU / 3.0).cos()) as u8)
}
