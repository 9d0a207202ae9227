//! Copies and pastes text. Both are asynchronous, because a browser's clipboard is.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    app::runtime::{Notices, inbox::Inbox},
    platform,
};

pub fn plugin(app: &mut App) {
    app.add_message::<Pasted>().insert_resource(ClipboardWriter(platform::clipboard::write));
}

/// The text that was on the clipboard, which may be empty.
#[derive(Message)]
pub struct Pasted(pub String);

/// The function that copies text and reports the outcome. Tests have no clipboard, and put in their own.
#[derive(Resource)]
pub struct ClipboardWriter(pub fn(&str, Box<dyn FnOnce(Result<(), String>) + Send>));

/// How a link left the program.
#[derive(Clone, Copy, PartialEq)]
pub enum Delivery {
    Shared,
    Copied,
}

#[derive(SystemParam)]
pub struct Clipboard<'w> {
    writer: Res<'w, ClipboardWriter>,
    inbox: Res<'w, Inbox>,
}

impl Clipboard<'_> {
    /// Copies `text`, and runs `on_success` in a later frame. If copying fails, the player gets an error
    /// notice.
    pub fn copy(&self, text: &str, on_success: impl FnOnce(&mut World) + Send + 'static) {
        let inbox = self.inbox.clone();
        let report = move |outcome: Result<(), String>| {
            inbox.run(move |world| match outcome {
                Ok(()) => on_success(world),
                Err(cause) => {
                    world.resource_mut::<Notices>().report(&format!("Nothing was copied: {cause}."))
                }
            });
        };
        (self.writer.0)(text, Box::new(report));
    }

    /// Offers `link` in a phone's share sheet, or else copies it. `on_success` is told which was done, and is
    /// not run if the player cancels.
    pub fn share(&self, link: &str, on_success: impl FnOnce(&mut World, Delivery) + Copy + Send + 'static) {
        let inbox = self.inbox.clone();
        if !platform::page::share(link, move || inbox.run(move |world| on_success(world, Delivery::Shared))) {
            self.copy(link, move |world| on_success(world, Delivery::Copied));
        }
    }

    /// Starts reading the clipboard. The text arrives later, as a [`Pasted`] message.
    pub fn ask_for_text(&self) {
        let inbox = self.inbox.clone();
        platform::clipboard::read(move |text| inbox.write(Pasted(text)));
    }
}
