//! A room: two seats, the game between them, and the score of their earlier games.
//!
//! Everything that a player may do is decided in [`Room::apply`]. The server runs it on every action, and the
//! window runs it to know which buttons to offer.

use serde::{Deserialize, Serialize};

use super::game::SharedGame;
use crate::tictactoe::{Mark, Outcome, Square};

/// The host made the room, and the guest was the first to open the invitation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Seat {
    Host,
    Guest,
}

impl Seat {
    #[must_use]
    pub fn other(self) -> Self {
        if self == Self::Host { Self::Guest } else { Self::Host }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Action {
    /// `revision` is that of the room in which the move was chosen. A move that is sent twice, or that crosses
    /// a take-back, is thus never played on another board.
    Move {
        square: Square,
        revision: u64,
    },
    Resign,
    /// Asks to take back one's own latest move, with any reply to it.
    TakeBack,
    /// Asks for another game, with sides swapped.
    PlayAgain,
    /// Answers the other player's request.
    Accept,
    Decline,
}

/// Why an [`Action`] is not allowed. Each message is a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ActionError {
    #[error("Both seats are taken, so you can only watch.")]
    Watching,
    #[error("The board has changed since that move was chosen.")]
    Stale,
    #[error("It is not your turn.")]
    NotYourTurn,
    #[error("That move is not legal.")]
    IllegalMove,
    #[error("That cannot be done at this point in the game.")]
    NotNow,
    #[error("The server could not store that. Try it again.")]
    NotStored,
}

/// A request to take a move back or, once the game is over, to play again. It lapses when the game changes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub from: Seat,
    /// A declined request stays, so that it cannot be repeated to pester the other player.
    pub is_declined: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Room {
    pub game: SharedGame,
    /// A counter that rises with each move, take-back, resignation and new game.
    pub revision: u64,
    /// Who plays X in this game.
    pub x: Seat,
    pub has_guest: bool,
    pub resigned: Option<Seat>,
    pub request: Option<Request>,
    /// The wins of the host and of the guest. Like `draws`, it includes this game once that is over.
    pub wins: [u32; 2],
    pub draws: u32,
}

impl Room {
    pub fn new(game: SharedGame) -> Self {
        Self {
            game,
            revision: 0,
            x: Seat::Host,
            has_guest: false,
            resigned: None,
            request: None,
            wins: [0; 2],
            draws: 0,
        }
    }

    pub fn mark_of(&self, seat: Seat) -> Mark {
        if seat == self.x { Mark::X } else { Mark::O }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.resigned.map(|seat| Outcome::Win(self.mark_of(seat.other()))).or(self.game.outcome())
    }

    /// Returns whether the player in `seat` has a request to answer.
    pub fn is_asked(&self, seat: Seat) -> bool {
        self.request == Some(Request { from: seat.other(), is_declined: false })
    }

    /// Returns the room after the player in `seat` has done `action`.
    pub fn apply(&self, seat: Seat, action: Action) -> Result<Self, ActionError> {
        let (mut next, mark, is_over) = (self.clone(), self.mark_of(seat), self.outcome().is_some());
        let may_ask = self.request.is_none_or(|request| request.from != seat && request.is_declined);
        let request = Request { from: seat, is_declined: false };
        match action {
            Action::Move { revision, .. } if revision != self.revision => return Err(ActionError::Stale),
            Action::Move { square, .. } if !is_over => {
                if self.game.to_move() != Some(mark) {
                    return Err(ActionError::NotYourTurn);
                } else if !next.game.play(square) {
                    return Err(ActionError::IllegalMove);
                }
            }
            Action::Resign if !is_over && self.has_guest => next.resigned = Some(seat),
            Action::TakeBack if !is_over && may_ask => {
                next.game = self.game.before_move_of(mark).ok_or(ActionError::NotNow)?;
                // Until the guest arrives, there is nobody to ask.
                if self.has_guest {
                    return Ok(Self { request: Some(request), ..self.clone() });
                }
            }
            Action::PlayAgain if is_over && may_ask => return Ok(Self { request: Some(request), ..next }),
            Action::PlayAgain | Action::Accept if is_over && self.is_asked(seat) => {
                (next.game, next.x, next.resigned) =
                    (SharedGame::new(self.game.kind()), self.x.other(), None);
            }
            Action::Accept if self.is_asked(seat) => {
                next.game = self.game.before_move_of(mark.other()).ok_or(ActionError::NotNow)?;
            }
            Action::Decline if self.is_asked(seat) => {
                return Ok(Self { request: Some(Request { from: seat.other(), is_declined: true }), ..next });
            }
            _ => return Err(ActionError::NotNow),
        }
        (next.revision, next.request) = (self.revision + 1, None);
        match next.outcome() {
            Some(Outcome::Win(winner)) => next.wins[usize::from(winner != self.mark_of(Seat::Host))] += 1,
            Some(Outcome::Draw) => next.draws += 1,
            None => {}
        }
        Ok(next)
    }
}
