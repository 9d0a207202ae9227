//! The palettes for cells, shared by the window and by exported pictures.

use serde::{Deserialize, Serialize};

use super::rule::{Family, Rule, file::mix};

/// Red, green and blue.
pub(crate) type Rgb = [u8; 3];

/// The two base colours, from which the palettes are derived.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Colours {
    pub dead: Rgb,
    pub live: Rgb,
}

/// The ends of the gradient for dying cells: from just died to nearly gone.
const DYING_GRADIENT: [Rgb; 2] = [[0xff, 0xa9, 0x40], [0x6a, 0x4c, 0xd8]];

/// The colours of History states 2 to 6, in the hues that other Life programs use for them.
const HISTORY_COLOURS: [Rgb; 5] =
    [[0x2f, 0x4f, 0x9e], [0xf2, 0xf4, 0xf8], [0xe5, 0x48, 0x4d], [0xff, 0xd8, 0x4a], [0x7a, 0x82, 0x8e]];

/// The minimum difference in brightness (0 to 255) between a state's colour and the background.
const MIN_CONTRAST: f32 = 48.0;

impl Colours {
    /// The default colours, which the window's dark theme also uses.
    pub const USUAL: Self = Self { dead: [0x0e, 0x13, 0x1b], live: [0x5f, 0xe0, 0xb4] };

    /// The colours of the light theme.
    #[cfg(any(feature = "gui", feature = "viewer", test))]
    pub const LIGHT: Self = Self { dead: [0xe3, 0xe8, 0xef], live: [0x08, 0x7a, 0x5c] };

    /// Returns the palette for a picture under `rule`, whose pixels are states if there are more than two.
    pub fn palette(self, rule: Rule) -> [Rgb; 256] {
        if rule.state_count() > 2 { self.state_palette(rule.family) } else { self.density_palette() }
    }

    /// Returns the palette of a picture with grid lines, and the index of their colour in it. With 256 states no
    /// index is spare, and the lines have the colour of dead cells.
    pub fn palette_with_grid(self, rule: Rule) -> ([Rgb; 256], u8) {
        const SHADE: u8 = 48;
        let mut palette = self.palette(rule);
        let Ok(spare) = u8::try_from(rule.state_count()) else { return (palette, 0) };
        let index = if spare == 2 { SHADE } else { spare };
        palette[usize::from(index)] = self.density_palette()[usize::from(SHADE)];
        (palette, index)
    }

    /// Returns the palette for a raster of densities: a gradient from `dead` to `live`.
    fn density_palette(self) -> [Rgb; 256] {
        std::array::from_fn(|shade| mix(self.dead, self.live, shade as f32 / 255.0))
    }

    /// Returns the palette for a raster of states. State 0 is always `dead`, even if a rule file colours it.
    pub fn state_palette(self, family: Family) -> [Rgb; 256] {
        std::array::from_fn(|state| match family {
            _ if state == 0 => self.dead,
            Family::File(file) if let Some(&colour) = file.colours.get(&(state as u8)) => {
                self.legible(colour)
            }
            _ if state == 1 => self.live,
            _ if family.has_decay() => {
                let age = (state - 2) as f32 / f32::from(family.state_count().saturating_sub(3).max(1));
                self.legible(mix(DYING_GRADIENT[0], DYING_GRADIENT[1], age.min(1.0)))
            }
            _ if family.has_marks()
                && let Some(&colour) = HISTORY_COLOURS.get(state - 2) =>
            {
                self.legible(colour)
            }
            _ => self.legible(golden_angle_colour(state)),
        })
    }

    /// Lightens or darkens `colour` until it has [`MIN_CONTRAST`] against the background.
    fn legible(self, colour: Rgb) -> Rgb {
        let brightness =
            |[red, green, blue]: Rgb| 0.3 * f32::from(red) + 0.59 * f32::from(green) + 0.11 * f32::from(blue);
        let (own, background) = (brightness(colour), brightness(self.dead));
        let (ink, target) = if background < 128.0 {
            (255, background + MIN_CONTRAST)
        } else {
            (0, background - MIN_CONTRAST)
        };
        let share = (target - own) / (f32::from(ink) - own);
        if (0.0..1.0).contains(&share) { mix(colour, [ink; 3], share) } else { colour }
    }
}

impl Rule {
    /// Returns the colour in which pictures show each state, from 0 up, as red, green and blue.
    pub fn colours(self) -> Vec<[u8; 3]> {
        Colours::USUAL.state_palette(self.family)[..self.state_count().into()].to_vec()
    }
}

/// Returns a colour for a state that has no conventional one. Stepping the hue by the golden angle keeps the
/// colours well spread, however many states there are.
fn golden_angle_colour(state: usize) -> Rgb {
    let hue = state as f32 * 2.399_963 + 2.0;
    [0.0, 1.0, 2.0].map(|third| (160.0 + 95.0 * (hue - third * std::f32::consts::TAU / 3.0).cos()) as u8)
}
