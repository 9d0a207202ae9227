//! The queue of messages for the player: errors, warnings, explanations and confirmations.
//!
//! Any layer may add to the queue, and `feedback::notice_popup` shows the newest message. The player can
//! dismiss any notice. [`NoticeKind`] says when else each kind goes away.

use std::time::Duration;

use bevy::prelude::*;

use crate::{app::Screen, wording};

/// How long a confirmation stays on screen.
const CONFIRMATION_TIME: Duration = Duration::from_millis(2500);
/// An error stays for at least this long, so that a player who is busy drawing or typing can still notice it.
const MIN_ERROR_TIME: Duration = Duration::from_millis(1500);

#[derive(Clone, Copy, PartialEq)]
pub enum NoticeKind {
    /// Something failed. An error has no timer, since the player may be away when a long job fails. It ends
    /// when they leave its screen, when something later succeeds, or shortly after they move on to
    /// something else.
    Error {
        /// The screen and the time at which the error was first shown.
        shown: Option<(Screen, Duration)>,
        has_player_moved_on: bool,
    },
    /// Something may not have been stored. Warnings accumulate instead of replacing each other.
    Warning,
    /// Something happened to the pattern that the player may not expect. It ends when another pattern takes
    /// its place, or on leaving the Life screen.
    Explanation,
    /// Something succeeded. It ends by itself at this time, which is set when it is first shown.
    Confirmation(Option<Duration>),
}

impl NoticeKind {
    /// Records that the notice is showing at the time `now`, and returns whether it has expired. `screen` is
    /// `None` while the screen is changing: the error of a link belongs to the screen that the link opens.
    pub fn note_shown(&mut self, screen: Option<Screen>, now: Duration) -> bool {
        match self {
            Self::Error { shown, .. } => *shown = shown.or(screen.map(|screen| (screen, now))),
            Self::Confirmation(until) => return now > *until.get_or_insert(now + CONFIRMATION_TIME),
            Self::Warning | Self::Explanation => {}
        }
        false
    }
}

#[derive(Resource, Default)]
pub struct Notices {
    /// The notices that have not ended, oldest first. Only the last is showing.
    pub unread: Vec<(NoticeKind, String)>,
    /// The label and the action of the button under the explanation, if it has one.
    pub offer: Option<(String, Box<dyn FnOnce(&mut World) + Send + Sync>)>,
    /// The identity of the pattern that the explanation is about. It is `None` until the end of the frame that gave it.
    explained_pattern: Option<u64>,
}

impl Notices {
    /// Shows an error.
    pub fn report(&mut self, message: &str) {
        self.add(NoticeKind::Error { shown: None, has_player_moved_on: false }, message);
    }

    /// Removes any error that the player has already been shown, because a later success has made it stale.
    pub fn note_success(&mut self) {
        self.unread.retain(|(kind, _)| !matches!(kind, NoticeKind::Error { shown: Some(_), .. }));
    }

    /// Removes the errors that the player has moved on from. `has_acted` says whether they have just pressed
    /// a key or clicked. Returns whether an error is on its way out, and so needs more frames.
    pub fn expire_errors(&mut self, screen: Screen, now: Duration, has_acted: bool) -> bool {
        let mut is_expiring = false;
        self.unread.retain_mut(|(kind, _)| {
            let NoticeKind::Error { shown: Some((shown_on, since)), has_player_moved_on } = kind else {
                return true;
            };
            *has_player_moved_on |= has_acted;
            is_expiring |= *has_player_moved_on;
            screen == *shown_on && !(*has_player_moved_on && now >= *since + MIN_ERROR_TIME)
        });
        is_expiring
    }

    /// Warns the player that something may not have been stored.
    pub fn warn(&mut self, message: &str) {
        let notice = (NoticeKind::Warning, wording::one_line(message));
        self.unread.retain(|other| *other != notice);
        self.unread.push(notice);
    }

    /// Explains something that worked, but not quite as might be expected. Does nothing if `sentences` is
    /// empty.
    pub fn explain(&mut self, sentences: &[String]) {
        if !sentences.is_empty() {
            self.add(NoticeKind::Explanation, &sentences.join(" "));
            (self.offer, self.explained_pattern) = (None, None);
        }
    }

    /// Adds a button, which runs `action`, to the explanation that was just given.
    pub fn offer(&mut self, label: String, action: impl FnOnce(&mut World) + Send + Sync + 'static) {
        self.offer = Some((label, Box::new(action)));
    }

    /// Records the `identity` of the pattern on screen at the end of a frame, and removes an explanation that was about
    /// another. Its advice, such as to undo, would be wrong for this one.
    pub fn note_pattern(&mut self, identity: u64) {
        if self.explained_pattern.replace(identity).is_some_and(|explained| explained != identity) {
            self.forget_explanation();
        }
    }

    pub fn forget_explanation(&mut self) {
        self.unread.retain(|(kind, _)| *kind != NoticeKind::Explanation);
        self.offer = None;
    }

    /// Briefly confirms a success that has no other visible effect, such as copying.
    pub fn confirm(&mut self, message: &str) {
        self.note_success();
        self.add(NoticeKind::Confirmation(None), message);
    }

    /// Adds a notice, replacing any older one of its kind, which the player would take to be about the same
    /// event.
    fn add(&mut self, kind: NoticeKind, message: &str) {
        self.unread.retain(|(other, _)| std::mem::discriminant(other) != std::mem::discriminant(&kind));
        self.unread.push((kind, wording::one_line(message)));
    }

    /// Removes the notice that is showing, and returns whether there was one.
    pub fn dismiss(&mut self) -> bool {
        let dismissed = self.unread.pop();
        self.offer.take_if(|_| matches!(dismissed, Some((NoticeKind::Explanation, _))));
        dismissed.is_some()
    }
}
