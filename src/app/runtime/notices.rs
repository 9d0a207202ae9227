//! The queue of messages for the player: errors, warnings, explanations and confirmations.
//!
//! Any layer may add to the queue. `feedback::notice_popup` shows the newest message, and decides when it ends.

use std::time::Duration;

use bevy::prelude::*;

use crate::{app::Screen, wording};

#[derive(Clone, Copy, PartialEq)]
pub enum NoticeKind {
    Error {
        /// Where and when it appeared.
        shown: Option<(Screen, Duration)>,
        has_player_moved_on: bool,
    },
    /// About what is stored. None takes the place of another.
    Warning,
    /// About the pattern, so it ends with Life's screen.
    Explanation,
    /// It goes away by itself, at this time once it has been shown.
    Confirmation(Option<Duration>),
}

#[derive(Resource, Default)]
pub struct Notices {
    /// The last one is showing.
    pub unread: Vec<(NoticeKind, String)>,
    /// The button beside the explanation, and what it does.
    pub offer: Option<(String, Box<dyn FnOnce(&mut World) + Send + Sync>)>,
}

impl Notices {
    /// Something failed.
    pub fn report(&mut self, message: &str) {
        self.add(NoticeKind::Error { shown: None, has_player_moved_on: false }, message);
    }

    /// Something worked, so an error that the player has already been shown is out of date.
    pub fn note_success(&mut self) {
        self.unread.retain(|(kind, _)| !matches!(kind, NoticeKind::Error { shown: Some(_), .. }));
    }

    /// Something may not be there next time.
    pub fn warn(&mut self, message: &str) {
        let notice = (NoticeKind::Warning, wording::one_line(message));
        self.unread.retain(|other| *other != notice);
        self.unread.push(notice);
    }

    /// Something worked, but not quite as might be expected. No sentences make no notice.
    pub fn explain(&mut self, sentences: &[String]) {
        if !sentences.is_empty() {
            self.add(NoticeKind::Explanation, &sentences.join(" "));
            self.offer = None;
        }
    }

    /// Adds a button to the explanation just given.
    pub fn offer(&mut self, label: String, action: impl FnOnce(&mut World) + Send + Sync + 'static) {
        self.offer = Some((label, Box::new(action)));
    }

    /// Ends the explanation, if its button has this `label`.
    pub fn withdraw(&mut self, label: &str) {
        if self.offer.as_ref().is_some_and(|(offered, _)| offered == label) {
            self.forget_explanation();
        }
    }

    pub fn forget_explanation(&mut self) {
        self.unread.retain(|(kind, _)| *kind != NoticeKind::Explanation);
        self.offer = None;
    }

    /// Something worked, and there is nothing else to show it.
    pub fn confirm(&mut self, message: &str) {
        self.note_success();
        self.add(NoticeKind::Confirmation(None), message);
    }

    /// A notice takes the place of an older one of its kind, which would only seem to be about the same.
    fn add(&mut self, kind: NoticeKind, message: &str) {
        self.unread.retain(|(other, _)| std::mem::discriminant(other) != std::mem::discriminant(&kind));
        self.unread.push((kind, wording::one_line(message)));
    }

    /// Tells whether there was one to dismiss.
    pub fn dismiss(&mut self) -> bool {
        let dismissed = self.unread.pop();
        self.offer.take_if(|_| matches!(dismissed, Some((NoticeKind::Explanation, _))));
        dismissed.is_some()
    }
}
