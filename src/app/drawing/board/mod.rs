//! The board of sprites that tic-tac-toe, its puzzles, the duel and games with friends share.
//!
//! Each frame, a screen describes what is on the board in the [`BoardScene`] resource, and the systems here
//! make the sprites match it. A click, a tap or Enter comes back to the screen as a [`SquareChosen`] message.
//! Text and frames are drawn over the sprites with egui, through [`captions`] and [`BoardPainter`].

pub mod captions;
mod cursor;
mod layout;
mod marks;
mod painter;
mod scene;
mod squares;
mod touch;

use bevy::prelude::*;

pub use self::{
    cursor::{BoardCursor, SquareChosen},
    layout::BoardLayout,
    painter::BoardPainter,
    scene::{BoardScene, SetScene},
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
