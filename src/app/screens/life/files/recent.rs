//! The files last opened or saved, the folder last shown in the library, and the script last run.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::app::runtime::storage::{self, Folders, Persistent};

pub fn plugin(app: &mut App) {
    storage::persist::<RecentFiles>(app);
}

const MAX_FILES: usize = 8;

#[derive(Resource, Default, Serialize, Deserialize)]
pub struct RecentFiles {
    /// The most recent file comes first.
    pub files: Vec<PathBuf>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub folder: Option<PathBuf>,
    #[serde(skip)]
    pub script: Option<PathBuf>,
}

impl RecentFiles {
    /// Puts `path` first in the list. A browser's download has no absolute path to reopen, and is left out.
    pub fn note(&mut self, path: &Path) {
        if !path.is_absolute() {
            return;
        }
        self.files.retain(|file| file != path);
        self.files.insert(0, path.to_owned());
        self.files.truncate(MAX_FILES);
    }
}

impl Persistent for RecentFiles {
    type Stored = Self;
    const VERSION: u32 = 1;
    const WHAT: &str = "the list of recent files";

    fn path(folders: &Folders) -> PathBuf {
        folders.data.join("recent.json")
    }

    fn store(&self) -> Self {
        // JSON cannot hold a path that is not Unicode.
        let is_text = |path: &PathBuf| path.to_str().is_some();
        Self {
            files: self.files.iter().filter(|path| is_text(path)).cloned().collect(),
            folder: self.folder.clone().filter(is_text),
            script: None,
        }
    }

    fn restore(stored: Self) -> Option<Self> {
        Some(stored)
    }
}
