//! Practising the mistakes of a game as puzzles: in each, the player must find a move that is no mistake.

use bevy_egui::egui::Ui;

use super::command::StudyCommand;
use crate::{
    app::{
        drawing::board::{BoardScene, captions::Captions},
        ui::{
            Palette,
            widgets::{ButtonStyle, icon},
        },
    },
    tictactoe::{
        Game, Position, Square,
        coach::{Analyses, Mistake, square_name},
    },
};

pub struct Practice {
    game: Game,
    mistakes: Vec<Mistake>,
    /// The index of the mistake that is being practised.
    index: usize,
    attempt: Attempt,
}

#[derive(Clone, Copy, PartialEq)]
enum Attempt {
    None,
    Wrong(Square),
    Right(Square),
    GivenUp,
}

impl Practice {
    /// Returns `None` if there are no `mistakes`.
    pub fn new(game: &Game, mistakes: Vec<Mistake>) -> Option<Self> {
        let mut game = game.clone();
        game.go_to(mistakes.first()?.after);
        Some(Self { game, mistakes, index: 0, attempt: Attempt::None })
    }

    pub fn position(&self) -> &Position {
        self.game.position()
    }

    fn mistake(&self) -> &Mistake {
        &self.mistakes[self.index]
    }

    pub fn may_play(&self, square: Square) -> bool {
        matches!(self.attempt, Attempt::None | Attempt::Wrong(_)) && self.position().check(square).is_ok()
    }

    /// Judges `square` by the same ratings that found the mistake.
    pub fn try_move(&mut self, square: Square, analyses: &Analyses) {
        if self.may_play(square) {
            let is_right = square == self.mistake().better
                || analyses.is_mistake(self.position(), square) == Some(false);
            self.attempt = if is_right { Attempt::Right(square) } else { Attempt::Wrong(square) };
        }
    }

    pub fn give_up(&mut self) {
        self.attempt = Attempt::GivenUp;
    }

    pub fn has_next(&self) -> bool {
        self.index + 1 < self.mistakes.len()
    }

    /// Goes to the next mistake, which must exist.
    pub fn advance(&mut self) {
        (self.index, self.attempt) = (self.index + 1, Attempt::None);
        self.game.go_to(self.mistake().after);
    }

    pub fn scene(&self, pointed: Option<Square>, palette: &Palette) -> BoardScene {
        let mut game = self.game.clone();
        if let Attempt::Right(square) = self.attempt {
            game.play(square).ok();
        }
        BoardScene::of_game(&game, pointed.filter(|&square| self.may_play(square)), palette)
    }

    pub fn describe(&self, ui: &mut Ui, captions: &mut Captions) {
        let (mistake, palette, count) = (self.mistake(), Palette::of(ui), self.mistakes.len());
        let name = |square| square_name(self.position().rules(), square);
        captions.headline(
            ui,
            Some(mistake.mover),
            &format!("Find a better move: {} of {count}", self.index + 1),
        );
        match self.attempt {
            Attempt::None => captions.say(&format!(
                "At move {}, {} chose {}.",
                mistake.after + 1,
                mistake.mover,
                name(mistake.played)
            )),
            Attempt::Wrong(square) => {
                captions.board.point_out(ui, square, palette.error, "No");
                captions.say(&format!("There is better than {}. Try another.", name(square)));
            }
            Attempt::Right(square) => {
                captions.board.frame(ui, square, 1.0, palette.accent);
                captions.say(&format!("Right: {} is much better.", name(square)));
            }
            Attempt::GivenUp => {
                captions.board.mistake(ui, mistake, mistake.after);
                captions.say(&mistake.to_string());
            }
        }
        if matches!(self.attempt, Attempt::None | Attempt::Wrong(_)) {
            let show = (icon::LIGHTBULB, "Show the answer", StudyCommand::ShowAnswer);
            captions.buttons(ButtonStyle::Floating, &[show, (icon::X, "Stop", StudyCommand::Stop)]);
        } else {
            let next =
                if self.has_next() { (icon::ARROW_RIGHT, "Next mistake") } else { (icon::CHECK, "Finish") };
            captions.buttons(ButtonStyle::Main, &[(next.0, next.1, StudyCommand::NextMistake)]);
        }
    }
}
