//! Where the squares are, for the sprites and for what egui draws over them.

use bevy::math::Vec2;
use bevy_egui::egui::Color32;

use crate::{
    app::ui::Palette,
    tictactoe::{Rules, Square},
};

/// The space between Ultimate's small boards, in squares.
const GAP: f32 = 0.24;

/// Lengths are in squares, and places are from the middle of the board with y upward.
#[derive(Clone, Copy, PartialEq)]
pub struct Layout {
    pub rows: u8,
    pub columns: u8,
    pub has_small_boards: bool,
}

impl Default for Layout {
    fn default() -> Self {
        Self::of(Rules::CLASSIC)
    }
}

impl Layout {
    pub fn of(rules: Rules) -> Self {
        Self { rows: rules.rows(), columns: rules.columns(), has_small_boards: rules.is_ultimate() }
    }

    /// In reading order.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |col| Square::new(row, col)))
    }

    pub fn has_small_squares(self) -> bool {
        u16::from(self.rows) * u16::from(self.columns) > 25
    }

    /// The colour of a square that stands out, which takes more if it is small.
    pub fn lit(self, usual: Color32, palette: &Palette) -> Color32 {
        usual.lerp_to_gamma(palette.faint_text, if self.has_small_squares() { 0.3 } else { 0.12 })
    }

    pub fn size(self) -> Vec2 {
        Vec2::new(self.offset(self.columns - 1), self.offset(self.rows - 1)) + 1.0
    }

    pub fn centre_of(self, square: Square) -> Vec2 {
        let from_corner = Vec2::new(self.offset(square.col), self.offset(square.row)) + 0.5;
        (from_corner - self.size() / 2.0) * Vec2::new(1.0, -1.0)
    }

    /// The nearest, unless `place` is off the board.
    pub fn square_at(self, place: Vec2) -> Option<Square> {
        let distance = |square: &Square| self.centre_of(*square).distance(place);
        self.squares()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .filter(|square| distance(square) < 1.0)
    }

    /// The side of a square when the board fills `room`.
    pub fn scale_in(self, room: Vec2) -> f32 {
        (room / self.size()).min_element().max(0.0)
    }

    fn offset(self, index: u8) -> f32 {
        f32::from(index) + if self.has_small_boards { GAP * f32::from(index / 3) } else { 0.0 }
    }
}
