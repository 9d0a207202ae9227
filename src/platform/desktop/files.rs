//! File access on the desktop. `browser::files` has the same functions.

pub use std::fs::File as Reader;
#[cfg(feature = "gui")]
pub use std::fs::{create_dir_all, remove_file, rename};
use std::{
    fs, io,
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

use crate::platform::folders::Folders;

pub fn user_folders() -> Option<Folders> {
    let folders = directories::ProjectDirs::from("", "", "ninefold")?;
    Some(Folders {
        #[cfg(feature = "gui")]
        settings: folders.config_dir().to_owned(),
        data: folders.data_dir().to_owned(),
    })
}

/// Opens a file for reading, and also returns its length in bytes.
pub fn open(path: &Path) -> io::Result<(Reader, u64)> {
    let file = Reader::open(path)?;
    let length = file.metadata()?.len();
    Ok((file, length))
}

/// Replaces the file at `path` atomically with what `write` produces. If `write` fails, the file is
/// unchanged.
pub fn replace<E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut AtomicWriteFile) -> Result<(), E>,
) -> Result<(), E> {
    // The replacement is a rename, which would ignore the file's own permissions, so check them here.
    if path.metadata().is_ok_and(|file| file.permissions().readonly()) {
        return Err(io::Error::other("the file is read-only").into());
    }
    // Resolve symbolic links, so that the target is replaced and not the link.
    let mut file = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
    write(&mut file)?;
    Ok(file.commit()?)
}

/// Succeeds if there is a file, a folder or a link at `path`.
#[cfg(feature = "gui")]
pub fn find(path: &Path) -> io::Result<()> {
    path.symlink_metadata().map(drop)
}

/// Returns the paths in `folder`, or none if it cannot be read.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}
