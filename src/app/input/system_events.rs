//! Handles the events that Bevy does not deliver: those from the web page's scripts, and the operating
//! system's requests to quit.

use bevy::prelude::*;

use super::{clipboard::Pasted, link::LinkFollowed};
use crate::{
    app::{
        runtime::{Notices, inbox::Inbox, storage::Storage},
        ui::{Gui, dialog, screen_reader},
    },
    platform::{PageEvent, ending, page},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, end_typing);
    let inbox = app.world().resource::<Inbox>().clone();
    let for_page = inbox.clone();
    page::listen(move |event| for_page.run(|world| handle_page_event(event, world)));
    ending::listen(move || inbox.write(AppExit::Success), app.world().resource::<Storage>().flusher());
}

/// Returns the page's focus to the canvas when a text field loses focus. `bevy_egui` 0.42 would leave it in
/// its hidden HTML field until the next touch, even after `Enter`.
fn end_typing(gui: Res<Gui>, mut was_typing: Local<bool>) {
    if std::mem::replace(&mut *was_typing, gui.text_edit_focused()) && !*was_typing {
        page::stop_typing();
    }
}

fn handle_page_event(event: PageEvent, world: &mut World) {
    match event {
        PageEvent::File(path_buf) => {
            world.write_message(FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf });
        }
        // egui receives the paste too, and inserts it into the focused field.
        PageEvent::Pasted(_) if world.resource::<Gui>().text_edit_focused() => {}
        PageEvent::Pasted(text) => _ = world.write_message(Pasted(text)),
        PageEvent::Pressed(node) => _ = world.write_message(screen_reader::click_on(node)),
        PageEvent::Typed => {}
        PageEvent::Link(fragment) => _ = world.write_message(LinkFollowed(fragment)),
        PageEvent::Back => {
            dialog::close(&mut world.commands());
            world.flush();
        }
        PageEvent::Warning(sentence) => world.resource_mut::<Notices>().warn(&sentence),
        PageEvent::Error(sentence) => world.resource_mut::<Notices>().report(&sentence),
    }
}
