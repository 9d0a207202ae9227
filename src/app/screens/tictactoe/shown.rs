//! What the panels mirror.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    coach::{Answers, Coach},
    computer::Computer,
    session::{Opponent, Session},
};
use crate::{app::drawing::board::Cursor, tictactoe::Level};

#[derive(SystemParam)]
pub struct Shown<'w> {
    pub session: Res<'w, Session>,
    pub cursor: Res<'w, Cursor>,
    pub coach: Res<'w, Coach>,
    pub answers: Res<'w, Answers>,
    pub computer: Res<'w, Computer>,
}

impl Shown<'_> {
    /// A name, and a line about how that opponent plays.
    pub fn opponent_in_words(&self, opponent: Opponent) -> (&'static str, &'static str) {
        let is_unbeatable = self.computer.is_unbeatable_as(self.session.side().other());
        match opponent {
            Opponent::Human => ("A friend", "Take turns at this screen."),
            Opponent::Computer(Level::Easy) => ("Easy", "Sees only one move ahead."),
            Opponent::Computer(Level::Medium) => ("Medium", "Can be caught in a trap."),
            Opponent::Computer(Level::Hard) => ("Hard", "Only a deep plan beats it."),
            Opponent::Computer(Level::Best) if is_unbeatable => ("Unbeatable", "Proved never to lose."),
            Opponent::Computer(Level::Best) => ("Strongest", "As well as it can play."),
        }
    }
}
