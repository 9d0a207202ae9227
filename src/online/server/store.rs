//! Keeps each room in a file of its own, so that games outlast the server.
//!
//! A file is a log: each change appends the whole room as a line of JSON, and the last complete line counts.
//! An append takes microseconds, and survives the program being killed at any point. It is not flushed to the
//! disk, so a power cut can lose the last few seconds.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use serde::{Deserialize, Serialize};

use super::limits::MAX_ROOM_IDLE_TIME;
use crate::{
    online::{game::GameId, protocol, room::Room},
    platform::files,
};

const VERSION: u32 = 1;
/// A longer file is replaced by its last line.
const MAX_FILE_BYTES: u64 = 64 * 1024;

#[derive(Clone, Serialize, Deserialize)]
pub struct StoredRoom {
    version: u32,
    /// A hash of the key of each seat that is taken, the host's first. Reading the file thus gives no seat.
    pub key_hashes: Vec<String>,
    pub room: Room,
}

impl StoredRoom {
    pub fn new(room: Room) -> Self {
        Self { version: VERSION, key_hashes: Vec::new(), room }
    }
}

pub struct Store {
    folder: PathBuf,
    /// The number of rooms at the last [`Self::remove_idle`], and those made since.
    count: AtomicUsize,
}

impl Store {
    pub fn open(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        Ok(Self { folder: folder.to_owned(), count: AtomicUsize::new(0) })
    }

    pub fn count(&self) -> usize {
        self.count.load(Relaxed)
    }

    fn path(&self, id: GameId) -> PathBuf {
        self.folder.join(format!("{id}.room"))
    }

    /// Returns `None` if there is no such room. A file that is damaged or from a newer version is an error, and
    /// so is never overwritten.
    pub fn read(&self, id: GameId) -> io::Result<Option<StoredRoom>> {
        let bytes = match fs::read(self.path(id)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            bytes => bytes?,
        };
        if bytes.is_empty() {
            return Ok(None);
        }
        let mut lines = bytes.rsplit(|&byte| byte == b'\n');
        let last = lines.find_map(|line| serde_json::from_slice::<serde_json::Value>(line).ok());
        let last = last.filter(|line| line["version"] == VERSION);
        Ok(Some(serde_json::from_value(
            last.ok_or_else(|| io::Error::other("it is damaged, or from a newer version"))?,
        )?))
    }

    pub fn write(&self, id: GameId, stored: &StoredRoom) -> io::Result<()> {
        // The line break comes first, so that a line which was cut short does not spoil this one.
        let (path, line) = (self.path(id), format!("\n{}", protocol::to_text(stored)));
        let mut file = File::options().create(true).append(true).open(&path)?;
        let length = file.metadata()?.len();
        if length > MAX_FILE_BYTES {
            drop(file);
            // Replacing waits for the disk, so the runtime moves its other tasks off this thread.
            return tokio::task::block_in_place(|| {
                files::replace(&path, |file| file.write_all(line.as_bytes()))
            });
        }
        self.count.fetch_add(usize::from(length == 0), Relaxed);
        file.write_all(line.as_bytes())
    }

    /// Removes the rooms that have not changed for [`MAX_ROOM_IDLE_TIME`], and counts the rest.
    pub fn remove_idle(&self) {
        let is_room = |path: &PathBuf| path.extension().is_some_and(|extension| extension == "room");
        let idle_time = |path: &Path| path.metadata().ok()?.modified().ok()?.elapsed().ok();
        let mut kept = 0;
        for path in files::list(&self.folder).into_iter().filter(is_room) {
            if idle_time(&path) < Some(MAX_ROOM_IDLE_TIME) || fs::remove_file(&path).is_err() {
                kept += 1;
            }
        }
        self.count.store(kept, Relaxed);
    }
}
