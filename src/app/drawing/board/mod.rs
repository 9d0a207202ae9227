//! A board of sprites, for tic-tac-toe, its puzzles and the duel.
//!
//! A screen says what is on the board in the [`Scene`], and reads [`SquareChosen`].

pub mod bands;
mod cursor;
mod layout;
mod marks;
mod placed;
mod scene;
mod squares;
mod touch;

use bevy::prelude::*;

pub use self::{
    cursor::{Cursor, SquareChosen},
    layout::Layout,
    placed::Placed,
    scene::{Piece, Scene, SetScene},
};
#[cfg(test)]
pub use self::{
    marks::{Ghost, WinningStroke},
    scene::MarkSprite,
    squares::BoardSquare,
};

pub fn plugin(app: &mut App) {
    app.add_plugins((scene::plugin, cursor::plugin, squares::plugin, touch::plugin, marks::plugin));
}
