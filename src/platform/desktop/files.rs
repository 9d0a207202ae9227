//! Files on a disk.

pub use std::fs::{File as Reader, create_dir_all, remove_file, rename};
use std::{
    fs, io,
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

use crate::platform::types::Folders;

pub fn user_folders() -> Option<Folders> {
    let folders = directories::ProjectDirs::from("", "", "ninefold")?;
    Some(Folders { settings: folders.config_dir().to_owned(), data: folders.data_dir().to_owned() })
}

/// Gives its length too.
pub fn open(path: &Path) -> io::Result<(Reader, u64)> {
    let file = Reader::open(path)?;
    let length = file.metadata()?.len();
    Ok((file, length))
}

/// The file at `path` is left as it was unless `write` succeeds.
pub fn replace<E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut AtomicWriteFile) -> Result<(), E>,
) -> Result<(), E> {
    // Only the folder's permissions would stop a replacement.
    if path.metadata().is_ok_and(|file| file.permissions().readonly()) {
        return Err(io::Error::other("the file is read-only").into());
    }
    // Replacing a link would cut it, and leave the file that it names as it was.
    let mut file = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
    write(&mut file)?;
    Ok(file.commit()?)
}

/// Succeeds if there is a file, a folder or a link at `path`.
pub fn find(path: &Path) -> io::Result<()> {
    path.symlink_metadata().map(drop)
}

/// Nothing, if it cannot be read.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}
