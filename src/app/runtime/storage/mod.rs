//! What outlasts the window, and where it is kept.
//!
//! Each thing is one file, replaced whole. Only one copy of the program writes them: `app::instance` sees to that
//! on a desktop, and `assets/web/scripts/storage.js` in a browser.

mod persistent;
mod portable;
mod slot;
mod writer;

use std::sync::Arc;

use bevy::prelude::*;

pub use self::{
    persistent::{DELAY, Persistent, persist},
    portable::{Portable, export_resources, import_resource, persist_portable},
    slot::{Fault, Slot, from_json, to_json},
    writer::{Writer, Writing},
};
pub use crate::platform::Folders;

#[derive(Resource)]
pub struct Storage {
    /// Without them, nothing is kept.
    pub folders: Option<Folders>,
    pending: Vec<Arc<writer::Pending>>,
}

impl Storage {
    pub fn new(folders: Option<Folders>) -> Self {
        Self { folders, pending: Vec::new() }
    }

    pub fn writer(&mut self) -> Writer {
        let writer = Writer::default();
        self.pending.push(Arc::clone(&writer.pending));
        writer
    }

    /// A function that makes at once the writes that are waiting, from any thread, and tells whether all succeeded.
    pub fn flusher(&self) -> impl Fn() -> bool + Send + Sync + use<> {
        let pending = self.pending.clone();
        move || pending.iter().filter(|pending| pending.flush().is_err()).count() == 0
    }
}
