//! Setting up a position by hand.

use std::collections::BTreeMap;

use bevy_egui::egui::Ui;

use super::command::StudyCommand;
use crate::{
    app::{
        drawing::board::{BoardLayout, BoardScene, captions::Captions},
        ui::{
            Palette,
            widgets::{ButtonStyle, icon},
        },
    },
    tictactoe::{Mark, Position, Rules, Square, coach::names, small_boards},
};

/// Marks that are being arranged. They need not make a position until the player has finished.
pub struct SetUp {
    pub rules: Rules,
    pub marks: BTreeMap<Square, Mark>,
    pub turn: Mark,
    /// In Ultimate, the small board that must be played first.
    small_board: Option<Square>,
}

impl SetUp {
    pub fn of(position: &Position) -> Self {
        let (marks, turn) = (position.marks().collect(), position.to_move().unwrap_or(Mark::X));
        Self { rules: position.rules(), marks, turn, small_board: position.required_board() }
    }

    /// Changes `square` from empty to X, to O, and to empty again. Where marks fall, a new mark drops, and those
    /// above a removed one close the gap.
    pub fn cycle(&mut self, square: Square) {
        match self.marks.remove(&square) {
            None => _ = self.marks.insert(square, Mark::X),
            Some(Mark::X) => _ = self.marks.insert(square, Mark::O),
            Some(Mark::O) => {}
        }
        if self.rules.has_gravity() {
            let rows = || (0..self.rules.rows()).rev().map(|row| Square::new(row, square.col));
            let column: Vec<Mark> = rows().filter_map(|square| self.marks.remove(&square)).collect();
            self.marks.extend(rows().zip(column));
        }
    }

    pub fn switch_small_board(&mut self) {
        self.small_board = Rules::CLASSIC.squares().find(|&board| Some(board) > self.small_board);
    }

    /// Returns the position, or the reason why it cannot be played.
    pub fn finish(&self) -> Result<Position, String> {
        let start = |turn| Position::set_up(self.rules, self.marks.clone(), turn);
        if Mark::BOTH.into_iter().any(|turn| start(turn).is_ok_and(|position| position.outcome().is_some())) {
            return Err("the game would be over already".to_owned());
        }
        Ok(start(self.turn).map_err(|error| error.to_string())?.with_required_board(self.small_board))
    }

    /// Any square can be pointed at, even where marks fall.
    pub fn scene(&self, pointed: Option<Square>, palette: &Palette) -> BoardScene {
        let layout = BoardLayout { has_gravity: false, ..BoardLayout::of(self.rules) };
        let mut scene = BoardScene::of_marks(layout, self.marks.clone().into_iter(), pointed, palette);
        for (square, colour) in layout.squares().zip(&mut scene.square_colours) {
            if Some(small_boards::board_of(square)) == self.small_board && Some(square) != pointed {
                *colour = palette.lit_square;
            }
        }
        scene
    }

    pub fn describe(&self, ui: &mut Ui, captions: &mut Captions) {
        captions.headline(ui, None, "Set up a position");
        captions.note("Click a square for X, again for O, and again to empty it.");
        let turn = format!("{} to move", self.turn);
        let board = format!("Board: {}", self.small_board.map_or("any", names::place));
        let mut buttons = vec![(icon::SWAP, &turn[..], StudyCommand::SwitchTurn)];
        buttons.extend(self.rules.has_small_boards().then_some((
            icon::HASH,
            &board[..],
            StudyCommand::SwitchSmallBoard,
        )));
        buttons.extend([
            (icon::ERASER, "Clear", StudyCommand::ClearSetUp),
            (icon::X, "Cancel", StudyCommand::Stop),
        ]);
        captions.buttons(ButtonStyle::Floating, &buttons);
        captions.buttons(ButtonStyle::Main, &[(icon::CHECK, "Done", StudyCommand::FinishSetUp)]);
    }
}
