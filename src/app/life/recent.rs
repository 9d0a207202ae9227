//! The files last opened or saved, kept between runs in `recent.json`.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::app::Launch;

pub fn plugin(app: &mut App) {
    let folder = app.world().resource::<Launch>().data_folder.as_ref();
    app.insert_resource(RecentFiles::load(folder.map(|folder| folder.join("recent.json"))));
}

const VERSION: u32 = 1;
const MOST_FILES: usize = 8;

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    files: Vec<PathBuf>,
}

#[derive(Resource)]
pub struct RecentFiles {
    /// The latest first.
    pub files: Vec<PathBuf>,
    /// `None` if there is no folder for it, or the file there must not be overwritten.
    store: Option<PathBuf>,
}

impl RecentFiles {
    /// A file that is damaged, or from a newer version, is left as it is.
    fn load(store: Option<PathBuf>) -> Self {
        let files = store.as_ref().and_then(|store| match fs::read(store) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Some(Vec::new()),
            bytes => {
                let stored: Stored = serde_json::from_slice(&bytes.ok()?).ok()?;
                (stored.version == VERSION).then_some(stored.files)
            }
        });
        Self { store: store.filter(|_| files.is_some()), files: files.unwrap_or_default() }
    }

    pub fn note(&mut self, path: &Path) {
        self.files.retain(|file| file != path);
        self.files.insert(0, path.to_owned());
        self.files.truncate(MOST_FILES);
        // The list is a convenience, and not worth an error each time a file is opened.
        self.save().ok();
    }

    fn save(&self) -> io::Result<()> {
        let Some(store) = &self.store else { return Ok(()) };
        // JSON cannot hold a path that is not Unicode.
        let files = self.files.iter().filter(|file| file.to_str().is_some()).cloned().collect();
        fs::create_dir_all(store.parent().unwrap_or(store))?;
        let mut file = AtomicWriteFile::open(store)?;
        file.write_all(&serde_json::to_vec_pretty(&Stored { version: VERSION, files })?)?;
        file.commit()
    }
}
