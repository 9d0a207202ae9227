//! Where the squares are, for the sprites and for what egui draws over them.

use bevy::math::Vec2;
use bevy_egui::egui::Color32;

use crate::{
    app::ui::Palette,
    duel,
    tictactoe::{Rules, Square},
};

/// The space between Ultimate's small boards, in squares.
const GAP: f32 = 0.24;

/// The arrangement of a board's squares. Lengths are in squares, and points are measured from the middle of
/// the board, with y upward.
#[derive(Clone, Copy, PartialEq)]
pub struct BoardLayout {
    pub rows: u8,
    pub columns: u8,
    pub has_small_boards: bool,
    /// Whether marks fall, so that pointing anywhere in a column means its lowest empty square.
    pub has_gravity: bool,
}

impl Default for BoardLayout {
    fn default() -> Self {
        Self::of(Rules::CLASSIC)
    }
}

impl BoardLayout {
    pub const DUEL: Self =
        Self { rows: duel::SIDE, columns: duel::SIDE, has_small_boards: false, has_gravity: false };

    pub fn of(rules: Rules) -> Self {
        Self {
            rows: rules.rows(),
            columns: rules.columns(),
            has_small_boards: rules.has_small_boards(),
            has_gravity: rules.has_gravity(),
        }
    }

    /// Returns every square, in reading order.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |col| Square::new(row, col)))
    }

    /// Returns whether the squares have names, such as `top left`, and so need no coordinates.
    pub fn has_named_squares(self) -> bool {
        (self.rows, self.columns) == (3, 3) && !self.has_gravity
    }

    pub fn has_small_squares(self) -> bool {
        u16::from(self.rows) * u16::from(self.columns) > 25
    }

    /// Returns the `usual` colour of a square, highlighted. Small squares need a stronger highlight.
    pub fn highlight(self, usual: Color32, palette: &Palette) -> Color32 {
        usual.lerp_to_gamma(palette.faint_text, if self.has_small_squares() { 0.3 } else { 0.12 })
    }

    pub fn size(self) -> Vec2 {
        Vec2::new(self.offset(self.columns - 1), self.offset(self.rows - 1)) + 1.0
    }

    pub fn centre_of(self, square: Square) -> Vec2 {
        let from_corner = Vec2::new(self.offset(square.col), self.offset(square.row)) + 0.5;
        (from_corner - self.size() / 2.0) * Vec2::new(1.0, -1.0)
    }

    /// Returns the square nearest to `place`, or `None` if that is off the board.
    pub fn square_at(self, place: Vec2) -> Option<Square> {
        let distance = |square: &Square| self.centre_of(*square).distance(place);
        self.squares()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .filter(|square| distance(square) < 1.0)
    }

    /// Returns the side of one square when the board is scaled to fit `room`.
    pub fn scale_in(self, room: Vec2) -> f32 {
        (room / self.size()).min_element().max(0.0)
    }

    /// Returns the distance from the first row or column to this one.
    fn offset(self, index: u8) -> f32 {
        f32::from(index) + if self.has_small_boards { GAP * f32::from(index / 3) } else { 0.0 }
    }
}
