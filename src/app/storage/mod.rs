//! What outlasts the window: where it is kept, and which running copy keeps it.
//!
//! Each thing is one file, replaced whole. Only the copy that started first writes them, so two
//! copies never undo each other's changes. In a browser it is the latest tab, as `assets/web/scripts/storage.js` sees to.

mod kept;
mod slot;
mod writer;

use std::{
    fs::{self, File, TryLockError},
    sync::Arc,
};

use bevy::prelude::*;

pub use self::{
    kept::{DELAY, Kept, keep},
    slot::{Fault, Slot, from_json, to_json},
    writer::{Writer, Writing},
};
use super::ui::Notices;
pub use crate::platform::Folders;

/// Without `folders`, nothing is kept.
pub fn open(app: &mut App, folders: Option<Folders>) {
    let lock = folders.as_ref().and_then(|folders| {
        fs::create_dir_all(&folders.data).ok()?;
        // Windows cannot lock a file that is open only to append.
        File::options().create(true).write(true).truncate(false).open(folders.data.join("lock")).ok()
    });
    // Where there can be no lock, each write is still whole, or is reported.
    let is_second =
        lock.as_ref().is_some_and(|lock| matches!(lock.try_lock(), Err(TryLockError::WouldBlock)));
    if is_second {
        app.world_mut().resource_mut::<Notices>().warn(
            "Ninefold is open in another window, whose settings and games are the ones that will come back \
             next time. A pattern left unsaved here will be under File, Unsaved work.",
        );
    }
    app.insert_resource(Storage { folders, is_second, pending: Vec::new(), _lock: lock });
}

#[derive(Resource)]
pub struct Storage {
    pub folders: Option<Folders>,
    /// Whether another copy of the program keeps the files.
    pub is_second: bool,
    pending: Vec<Arc<writer::Pending>>,
    /// The system lets go of it however the program ends.
    _lock: Option<File>,
}

impl Storage {
    pub fn writer(&mut self) -> Writer {
        let writer = Writer::default();
        self.pending.push(Arc::clone(&writer.pending));
        writer
    }

    /// A function that makes at once the writes that are waiting, from any thread.
    pub fn flusher(&self) -> impl Fn() + Send + Sync + use<> {
        let pending = self.pending.clone();
        move || pending.iter().for_each(|pending| _ = pending.flush())
    }
}
