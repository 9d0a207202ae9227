//! What the system, or the page, tells the program outside Bevy's own events.

use bevy::prelude::*;

use crate::{
    app::{
        clipboard::Pasted,
        inbox::Inbox,
        link::Followed,
        storage::Storage,
        ui::{Gui, Notices},
    },
    platform::{PageEvent, ending, page},
};

pub fn plugin(app: &mut App) {
    let inbox = app.world().resource::<Inbox>().clone();
    let for_page = inbox.clone();
    page::listen(move |event| for_page.run(|world| pass_on(event, world)));
    ending::listen(move || inbox.write(AppExit::Success), app.world().resource::<Storage>().flusher());
}

fn pass_on(event: PageEvent, world: &mut World) {
    match event {
        PageEvent::File(path_buf) => {
            world.write_message(FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf });
        }
        // egui has heard of it too.
        PageEvent::Pasted(_) if world.resource::<Gui>().text_edit_focused() => {}
        PageEvent::Pasted(text) => _ = world.write_message(Pasted(text)),
        PageEvent::Typed => {}
        PageEvent::Link(fragment) => _ = world.write_message(Followed(fragment)),
        PageEvent::Error(sentence) => world.resource_mut::<Notices>().report(&sentence),
    }
}
