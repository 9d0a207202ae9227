//! Stores settings, progress and work between sessions.
//!
//! Each stored thing is one file, which is replaced atomically. Only one copy of the program writes at a
//! time: `app::instance` ensures that on a desktop, and `assets/web/scripts/owner.js` in a browser.
//!
//! To store a small resource, implement [`Persistent`] and call [`persist`], or implement [`Portable`] as
//! well to include it in backups. Both are built from two parts that larger things, such as patterns, use
//! directly: a [`StoredFile`] reads and replaces one file, and a [`DeferredWriter`] delays a write and makes
//! it in the background.

mod persistent;
mod portable;
mod slot;
mod writer;

use std::sync::Arc;

use bevy::prelude::*;

pub use self::{
    persistent::{Persistent, SAVE_DELAY, persist},
    portable::{Portable, export_resources, import_resource, persist_portable},
    slot::{StorageError, StoredFile, from_json, to_json},
    writer::{DeferredWriter, WriteContext},
};
pub use crate::platform::Folders;

#[derive(Resource)]
pub struct Storage {
    /// Where files are stored. With `None`, nothing is stored.
    pub folders: Option<Folders>,
    pending: Vec<Arc<writer::PendingWrite>>,
}

impl Storage {
    pub fn new(folders: Option<Folders>) -> Self {
        Self { folders, pending: Vec::new() }
    }

    /// Creates a writer whose pending write is included in any later [`Self::flusher`].
    pub fn writer(&mut self) -> DeferredWriter {
        let writer = DeferredWriter::default();
        self.pending.push(Arc::clone(&writer.pending));
        writer
    }

    /// Returns a function that makes all pending writes immediately, and returns whether they all
    /// succeeded. It can be called from any thread, and outside a frame.
    pub fn flusher(&self) -> impl Fn() -> bool + Send + Sync + use<> {
        let pending = self.pending.clone();
        move || pending.iter().filter(|pending| pending.flush().is_err()).count() == 0
    }
}
