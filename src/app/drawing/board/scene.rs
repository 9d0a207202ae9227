//! The description of the board that a screen writes and the sprites mirror.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::layout::BoardLayout;
use crate::{
    app::{Phase, Screen, ui::Palette},
    duel,
    tictactoe::{Game, Line, Mark, Rules, Square, small_boards},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<BoardScene>().configure_sets(Update, SetScene.in_set(Phase::Present));
}

/// The screens that show a board.
pub const SCREENS: &[Screen] = &[Screen::TicTacToe, Screen::Puzzles, Screen::Duel, Screen::Friends];

/// The system set in which the current screen writes the [`BoardScene`].
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct SetScene;

/// Everything that is on the board in this frame.
#[derive(Resource, Default, PartialEq)]
pub struct BoardScene {
    pub layout: BoardLayout,
    /// The colour of each square, in reading order.
    pub square_colours: Vec<Color32>,
    pub pieces: Vec<Piece>,
    /// Previews of marks that a move would place.
    pub ghosts: Vec<Piece>,
    /// The winning lines, to be struck through.
    pub strokes: Vec<Line>,
    /// Whether pointing at a square previews the move. If so, a first tap previews it instead of playing it.
    pub previews_moves: bool,
}

/// The identity of a mark's entity. The entity lasts for as long as the scene has an equal one.
#[derive(Component, Clone, Copy, PartialEq)]
pub struct MarkSprite {
    pub square: Square,
    pub mark: Mark,
    /// Whether this is the large mark on a small board that has been won, in Ultimate.
    pub covers_board: bool,
}

/// A mark, and how it looks in this frame.
#[derive(Clone, Copy, PartialEq)]
pub struct Piece {
    pub sprite: MarkSprite,
    /// The width, in squares.
    pub size: f32,
    /// How far the mark's colour is blended into its square's, from 0 to 1.
    pub fading: f32,
}

impl Piece {
    /// On small squares a mark takes up more of the room, to stay readable.
    pub fn new(square: Square, mark: Mark, layout: BoardLayout) -> Self {
        let size = if layout.has_small_squares() { 1.18 } else { 1.0 };
        Self { sprite: MarkSprite { square, mark, covers_board: false }, size, fading: 0.0 }
    }

    pub fn faded(self, fading: f32) -> Self {
        Self { fading, ..self }
    }
}

impl BoardScene {
    pub fn mark_at(&self, square: Square) -> Option<Mark> {
        let mut sprites = self.pieces.iter().map(|piece| piece.sprite);
        sprites.find(|sprite| sprite.square == square && !sprite.covers_board).map(|sprite| sprite.mark)
    }

    /// Returns the square that pointing at `square` means: itself or, where marks fall, the one on which a mark
    /// would land. For a full column that is its top square.
    pub fn target(&self, square: Square) -> Square {
        if !self.layout.has_gravity {
            return square;
        }
        let in_column = self.pieces.iter().filter(|piece| piece.sprite.square.col == square.col).count();
        Square::new((self.layout.rows - 1).saturating_sub(in_column as u8), square.col)
    }

    /// Describes a board that has only these `marks`, and no game.
    pub fn of_marks(
        layout: BoardLayout,
        marks: impl Iterator<Item = (Square, Mark)>,
        pointed: Option<Square>,
        palette: &Palette,
    ) -> Self {
        let colour = |square| {
            if pointed == Some(square) { layout.highlight(palette.square, palette) } else { palette.square }
        };
        let pieces = marks.map(|(square, mark)| Piece::new(square, mark, layout)).collect();
        Self { layout, square_colours: layout.squares().map(colour).collect(), pieces, ..default() }
    }

    /// Describes the current position of `game`. `pointed` is the square that a click would play.
    pub fn of_game(game: &Game, pointed: Option<Square>, palette: &Palette) -> Self {
        let (position, lines) = (game.position(), game.position().deciding_lines());
        let (layout, boards) = (BoardLayout::of(position.rules()), position.small_boards());
        let colour = |square: Square| {
            let base = match (boards, position.to_move()) {
                _ if layout.has_gravity
                    && pointed.is_some_and(|at| at.col == square.col && at.row > square.row) =>
                {
                    palette.lit_square
                }
                (None, _) => palette.square,
                (Some(boards), Some(_)) if boards.is_playable(small_boards::board_of(square)) => {
                    palette.lit_square
                }
                (Some(_), _) => palette.square.lerp_to_gamma(palette.canvas, 0.3),
            };
            // Ultimate's winning line runs through boards, which have their own large marks.
            match lines.iter().find(|(_, line)| boards.is_none() && line.contains(square)) {
                Some(&(mark, _)) => base.lerp_to_gamma(palette.mark(mark), 0.2),
                None if [pointed, game.last_move()].contains(&Some(square)) => {
                    layout.highlight(base, palette)
                }
                None => base,
            }
        };
        let small = layout.squares().filter_map(|square| {
            let is_covered =
                boards.is_some_and(|boards| boards.outcome_of(small_boards::board_of(square)).is_some());
            let fading = if is_covered { 0.75 } else { 0.0 };
            Some(Piece::new(square, position.mark_at(square)?, layout).faded(fading))
        });
        let large = Rules::CLASSIC.squares().filter_map(|won| {
            let (square, mark) = (small_boards::middle_of(won), boards?.winner_of(won)?);
            Some(Piece { sprite: MarkSprite { square, mark, covers_board: true }, size: 3.9, fading: 0.0 })
        });
        let ghost = pointed
            .zip(position.to_move())
            .map(|(square, mark)| Piece::new(square, mark, layout).faded(0.65));
        Self {
            layout,
            square_colours: layout.squares().map(colour).collect(),
            pieces: small.chain(large).collect(),
            ghosts: ghost.into_iter().collect(),
            strokes: lines.iter().map(|&(_, line)| line).collect(),
            previews_moves: false,
        }
    }

    /// Describes a duel's `board`, with what the legal move `previewed` would do to it. Without a preview, the
    /// square `lit` is highlighted.
    pub fn of_duel(
        board: duel::Board,
        previewed: Option<Square>,
        lit: Option<Square>,
        palette: &Palette,
    ) -> Self {
        let (layout, next) = (BoardLayout::DUEL, previewed.map_or(board, |square| board.play(square)));
        let highlighted = layout.highlight(palette.square, palette);
        let mut scene = Self { layout, previews_moves: true, ..default() };
        for square in layout.squares() {
            let (now, then) = (board.mark_at(square), next.mark_at(square));
            let piece = |mark| Piece::new(square, mark, layout);
            scene.pieces.extend(now.map(|mark| piece(mark).faded(if then == now { 0.0 } else { 0.72 })));
            scene.ghosts.extend(then.filter(|_| then != now).map(|mark| Piece { size: 0.6, ..piece(mark) }));
            let is_lit = previewed.or(lit) == Some(square);
            scene.square_colours.push(if is_lit { highlighted } else { palette.square });
        }
        scene
    }
}
