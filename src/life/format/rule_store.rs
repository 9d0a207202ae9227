//! The places that hold rule files.
//!
//! A rule's name comes from a pattern, which may be from anyone. So the name is only ever compared with what
//! a place lists, and is never joined to a path.

use std::{
    io::{self, Read},
    path::{Path, PathBuf},
};

use crate::{platform::files, wording::file_name};

/// The limits on a search through sub-folders, which keep it quick in a vast folder or one that links to
/// itself.
const MAX_ENTRIES: usize = 20_000;
const MAX_DEPTH: usize = 8;

/// How to refer to a file in a message, and its contents.
pub(crate) type OpenedFile = (String, io::Result<Box<dyn Read>>);

/// A place in which files can be found by name.
pub(crate) trait RuleStore: Send + Sync {
    /// Opens the file called `file_name`, ignoring case, if there is one.
    fn open(&self, file_name: &str) -> Option<OpenedFile>;
}

/// The paths in a folder.
pub(super) struct Folder(Vec<PathBuf>);

impl Folder {
    pub fn shallow(folder: &Path) -> Self {
        Self(files::list(folder))
    }

    /// Lists `folder` and then, breadth first, those of its sub-folders that are not hidden.
    pub fn deep(folder: &Path) -> Self {
        let (mut paths, mut level_start) = (files::list(folder), 0);
        for _ in 0..MAX_DEPTH {
            let level = level_start..paths.len();
            level_start = level.end;
            for index in level {
                // Listing a file gives nothing.
                if paths.len() < MAX_ENTRIES && !file_name(&paths[index]).starts_with('.') {
                    paths.extend(files::list(&paths[index]));
                }
            }
        }
        Self(paths)
    }
}

/// Of several files with the name, the one in the fewest sub-folders is opened, and then one whose case
/// matches.
impl RuleStore for Folder {
    fn open(&self, wanted: &str) -> Option<OpenedFile> {
        let named = self.0.iter().filter(|path| file_name(path).eq_ignore_ascii_case(wanted));
        let path = named.min_by_key(|&path| (path.components().count(), file_name(path) != wanted, path))?;
        let shown = path.components().collect::<PathBuf>().display().to_string();
        Some((shown, files::open(path).map(|(file, _)| Box::new(file) as _)))
    }
}
