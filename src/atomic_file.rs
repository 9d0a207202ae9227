//! Writing a file whole or not at all.

use std::{io, path::Path};

use atomic_write_file::AtomicWriteFile;

/// The file at `path` is left as it was unless `write` succeeds.
pub fn replace<E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut AtomicWriteFile) -> Result<(), E>,
) -> Result<(), E> {
    // Replacing a link would cut it, and leave the file that it names as it was.
    let mut file = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
    write(&mut file)?;
    Ok(file.commit()?)
}
