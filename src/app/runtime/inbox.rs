//! Lets code that runs outside a frame act on the world: another thread, a native file dialog, or a
//! callback from the web page.

use std::sync::{Arc, Mutex};

use bevy::prelude::*;

use super::{job::lock, pace::WindowWaker};

pub fn plugin(app: &mut App) {
    let waker = app.world().resource::<WindowWaker>().clone();
    app.insert_resource(Inbox { actions: Arc::default(), waker });
    app.add_systems(PreUpdate, |world: &mut World| {
        let actions = std::mem::take(&mut *lock(&world.resource::<Inbox>().actions));
        for action in actions {
            action(world);
        }
    });
}

/// A thread-safe queue of actions on the world. Clones share the queue.
#[derive(Resource, Clone)]
pub struct Inbox {
    actions: Arc<Mutex<Vec<Box<dyn FnOnce(&mut World) + Send>>>>,
    waker: WindowWaker,
}

impl Inbox {
    /// Wakes the window, and runs `action` at the start of its next frame.
    pub fn run(&self, action: impl FnOnce(&mut World) + Send + 'static) {
        lock(&self.actions).push(Box::new(action));
        self.waker.wake();
    }

    pub fn write(&self, message: impl Message) {
        self.run(|world| _ = world.write_message(message));
    }
}
