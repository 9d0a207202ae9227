//! The services that every other layer relies on. Nothing here draws.
//!
//! # A frame
//!
//! ```text
//! PreUpdate   the Inbox runs actions that were queued by other threads or by the web page
//! FixedUpdate Life ticks
//! Update      Phase::Input     key presses and gestures become commands
//!             Phase::Apply     commands change resources
//!             Phase::Present   sprites and textures are updated from resources
//! PostUpdate  egui draws the panels; their buttons write commands for the next frame
//! Last        the time of the next frame is decided
//! ```
//!
//! Frames are drawn on demand. Unless a system asks [`pace`] for more, the window sleeps until the next
//! event.
//!
//! # Slow work
//!
//! Work that grows with the pattern runs in the background. The system that starts it keeps the
//! [`job::Job`], and checks it on later frames. There are two kinds, because a browser has only one thread:
//!
//! | Kind | Can it pause? | On a desktop | In a browser |
//! |---|---|---|---|
//! | [`job`] | Yes: it is `async` | A thread | Slices between frames |
//! | [`task`] | No | A thread | A web worker |
//!
//! # Storage
//!
//! A resource that implements [`storage::Persistent`] is loaded from a JSON file at startup, and saved in
//! the background shortly after it changes. Problems are reported to the player through [`Notices`].

pub mod cached_answer;
pub mod inbox;
pub mod job;
pub mod notices;
pub mod pace;
pub mod schedule;
pub mod storage;
pub mod task;
pub mod window;

use bevy::prelude::*;

pub use self::notices::Notices;

pub fn plugin(app: &mut App) {
    app.init_resource::<Notices>();
    app.add_plugins((schedule::plugin, pace::plugin, job::plugin, inbox::plugin, window::size::plugin));
}
