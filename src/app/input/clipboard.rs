//! Text to and from the clipboard.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    app::runtime::{Notices, inbox::Inbox},
    platform,
};

pub fn plugin(app: &mut App) {
    app.add_message::<Pasted>().insert_resource(ClipboardWriter(platform::clipboard::write));
}

/// What was on the clipboard, which may be nothing.
#[derive(Message)]
pub struct Pasted(pub String);

/// The function that copies text and reports the outcome. Tests have no clipboard, and put in their own.
#[derive(Resource)]
pub struct ClipboardWriter(pub fn(&str, Box<dyn FnOnce(Result<(), String>) + Send>));

#[derive(SystemParam)]
pub struct Clipboard<'w> {
    writer: Res<'w, ClipboardWriter>,
    inbox: Res<'w, Inbox>,
}

impl Clipboard<'_> {
    /// Runs `on_success` in a later frame, once the text is on the clipboard. A failure gives a notice instead.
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

    /// The text will come as [`Pasted`].
    pub fn ask_for_text(&self) {
        let inbox = self.inbox.clone();
        platform::clipboard::read(move |text| inbox.write(Pasted(text)));
    }
}
