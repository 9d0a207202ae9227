//! Where the squares are, for the sprites and for what egui draws over them.

use bevy::math::Vec2;

use crate::tictactoe::{Rules, Square};

/// The space between Ultimate's small boards, in squares.
const GAP: f32 = 0.24;

/// Lengths are in squares, and places are from the middle of the board with y upward.
#[derive(Clone, Copy, PartialEq)]
pub struct Layout(pub Rules);

impl Layout {
    pub fn size(self) -> Vec2 {
        Vec2::new(self.offset(self.0.columns() - 1), self.offset(self.0.rows() - 1)) + 1.0
    }

    pub fn centre_of(self, square: Square) -> Vec2 {
        let from_corner = Vec2::new(self.offset(square.col), self.offset(square.row)) + 0.5;
        (from_corner - self.size() / 2.0) * Vec2::new(1.0, -1.0)
    }

    /// The side of a square when the board fills `room`.
    pub fn scale_in(self, room: Vec2) -> f32 {
        (room / self.size()).min_element().max(0.0)
    }

    fn offset(self, index: u8) -> f32 {
        f32::from(index) + if self.0.is_ultimate() { GAP * f32::from(index / 3) } else { 0.0 }
    }
}
