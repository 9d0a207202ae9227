//! The game on the board, who is playing it, and the score.

use bevy::{platform::collections::HashMap, prelude::*};

use crate::{
    app::{Launch, Phase, Screen, screen::Subtitle},
    tictactoe::{Level, Mark, Outcome, Position, Rules, Square, game::Game},
};

pub fn plugin(app: &mut App) {
    let opponent = app.world().resource::<Launch>().opponent;
    app.insert_resource(Session::new(opponent));
    app.add_systems(Update, show_turn.in_set(Phase::Present).run_if(in_state(Screen::TicTacToe)));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Opponent {
    /// A second person at the same mouse.
    Human,
    Computer(Level),
}

impl Default for Opponent {
    fn default() -> Self {
        Self::Computer(Level::default())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// The player's and the computer's, or between two people X's and O's.
    pub wins: [u32; 2],
    pub draws: u32,
}

#[derive(Resource)]
pub struct Session {
    game: Game,
    opponent: Opponent,
    /// The player's mark against the computer.
    side: Mark,
    /// The games before this one. Its own result is added when asked for, so it cannot count twice.
    earlier: HashMap<(Rules, Opponent), Score>,
    /// Goes up with every change to the board, so that an answer to an older board can be told.
    revision: u64,
}

impl Session {
    fn new(opponent: Opponent) -> Self {
        let game = Game::starting_at(Position::default());
        Self { game, opponent, side: Mark::X, earlier: HashMap::new(), revision: 0 }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn position(&self) -> &Position {
        self.game.position()
    }

    pub fn rules(&self) -> Rules {
        self.position().rules()
    }

    pub fn opponent(&self) -> Opponent {
        self.opponent
    }

    pub fn side(&self) -> Mark {
        self.side
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_person(&self, mark: Mark) -> bool {
        self.opponent == Opponent::Human || mark == self.side
    }

    /// The mark that a click would place.
    pub fn person_to_move(&self) -> Option<Mark> {
        self.position().to_move().filter(|&mark| self.is_person(mark))
    }

    /// The level that should be thinking now.
    pub fn computer_to_move(&self) -> Option<Level> {
        let Opponent::Computer(level) = self.opponent else { return None };
        (self.position().to_move() == Some(self.side.other())).then_some(level)
    }

    pub fn score(&self) -> Score {
        let mut score = self.earlier.get(&(self.rules(), self.opponent)).copied().unwrap_or_default();
        match self.game.final_outcome() {
            Some(Outcome::Win(mark)) if self.opponent == Opponent::Human => score.wins[mark as usize] += 1,
            Some(Outcome::Win(mark)) => score.wins[usize::from(mark != self.side)] += 1,
            Some(Outcome::Draw) => score.draws += 1,
            None => {}
        }
        score
    }

    /// Does nothing if the move is not legal.
    pub fn play(&mut self, square: Square) {
        if self.game.play(square).is_ok() {
            self.revision += 1;
        }
    }

    pub fn new_game(&mut self) {
        self.earlier.insert((self.rules(), self.opponent), self.score());
        self.game = Game::starting_at(Position::new(self.rules()));
        self.revision += 1;
    }

    /// A game in progress goes on against the new opponent.
    pub fn set_opponent(&mut self, opponent: Opponent) {
        if opponent != self.opponent {
            if self.game.final_outcome().is_some() {
                self.new_game();
            }
            self.opponent = opponent;
            self.revision += 1;
        }
    }

    pub fn set_side(&mut self, side: Mark) {
        if side != self.side {
            self.new_game();
            self.side = side;
        }
    }

    /// Where Undo goes: to the last time that a person was to move.
    pub fn undo_target(&self) -> Option<usize> {
        (0..self.game.played()).rfind(|&played| self.is_persons_turn_after(played))
    }

    /// Where Redo goes: to the next time that a person is to move, or as far as the game went.
    pub fn redo_target(&self) -> Option<usize> {
        let last = self.game.positions().len() - 1;
        (self.game.played() + 1..=last).find(|&played| played == last || self.is_persons_turn_after(played))
    }

    pub fn go_to(&mut self, played: usize) {
        self.game.go_to(played);
        self.revision += 1;
    }

    fn is_persons_turn_after(&self, played: usize) -> bool {
        self.game.positions()[played].to_move().is_some_and(|mark| self.is_person(mark))
    }

    /// `X to move`, `O wins` or `Draw`.
    pub fn state_in_words(&self) -> String {
        match (self.position().to_move(), self.position().outcome()) {
            (Some(mark), _) => format!("{mark} to move"),
            (None, Some(Outcome::Win(mark))) => format!("{mark} wins"),
            (None, _) => "Draw".to_owned(),
        }
    }
}

fn show_turn(session: Res<Session>, mut subtitle: ResMut<Subtitle>) {
    subtitle.set_if_neq(Subtitle(format!("Tic-tac-toe - {}", session.state_in_words())));
}
