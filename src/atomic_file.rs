//! Writing a file whole or not at all.

use std::{
    io,
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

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

/// The first of the paths numbered from 1 at which there is nothing.
pub fn unused_path(numbered: impl Fn(u32) -> PathBuf) -> PathBuf {
    (1..u32::MAX).map(&numbered).find(|path| path.symlink_metadata().is_err()).unwrap_or_else(|| numbered(0))
}
