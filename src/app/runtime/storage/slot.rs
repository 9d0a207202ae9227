//! Reads and replaces one stored file. A file that cannot be read is set aside under another name, never
//! overwritten, so that the player or a newer version can still recover it.

use std::{
    io::{self, BufReader},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    platform::{self, files},
    wording,
};

/// Why a stored file cannot be used. Each message completes a sentence that begins with the file's name.
#[derive(Debug, thiserror::Error)]
pub enum StorageError {
    #[error("is from a newer version")]
    Newer,
    #[error("is damaged")]
    Damaged,
    #[error("is nothing that this version keeps")]
    Unknown,
    #[error("could not be read ({0})")]
    Unreadable(String),
    #[error("could not be stored here ({0})")]
    Unwritable(String),
}

#[derive(Deserialize)]
struct Version {
    version: u32,
}

#[derive(Serialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    contents: T,
}

/// Returns `contents` as JSON, with a `version` field added.
pub fn to_json(contents: &impl Serialize, version: u32) -> io::Result<Vec<u8>> {
    Ok([serde_json::to_vec_pretty(&Versioned { version, contents })?, vec![b'\n']].concat())
}

/// Parses JSON from [`to_json`]. `T` must be able to read every version from 1 to `latest`.
pub fn from_json<T: DeserializeOwned>(json: &[u8], latest: u32) -> Result<T, StorageError> {
    match serde_json::from_slice::<Version>(json).map_err(|_| StorageError::Damaged)?.version {
        0 => Err(StorageError::Damaged),
        version if version > latest => Err(StorageError::Newer),
        _ => serde_json::from_slice(json).map_err(|_| StorageError::Damaged),
    }
}

/// The path of a stored file, which need not exist yet.
#[derive(Clone)]
pub struct StoredFile {
    path: PathBuf,
    /// What the file holds, as it reads in a message such as "Could not keep the settings".
    what: &'static str,
    /// False if an unusable file could not be set aside. The caller must then not write, or the file would
    /// be lost.
    pub may_write: bool,
}

impl StoredFile {
    pub fn new(path: PathBuf, what: &'static str) -> Self {
        Self { path, what, may_write: true }
    }

    pub fn exists(&self) -> bool {
        !files::find(&self.path).is_err_and(|error| error.kind() == io::ErrorKind::NotFound)
    }

    /// Reads the file with `parse`, or returns `None` if there is no file.
    ///
    /// An unusable file is renamed or, if that fails, `may_write` is cleared. The error is a sentence that
    /// tells the player which happened.
    pub fn read<T>(
        &mut self,
        parse: impl FnOnce(BufReader<files::Reader>) -> Result<T, StorageError>,
    ) -> Result<Option<T>, String> {
        self.remove_unfinished_writes();
        let fault = match files::open(&self.path).map(|(file, _)| parse(BufReader::new(file))) {
            Ok(Ok(contents)) => return Ok(Some(contents)),
            Ok(Err(fault)) => fault,
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                return Ok(None);
            }
            Err(error) => StorageError::Unreadable(wording::io_error(&error)),
        };
        let aside = self.path_aside();
        self.may_write = files::rename(&self.path, &aside).is_ok();
        let (what, path) = (self.what, self.path.display());
        Err(if self.may_write {
            format!("The file with {what} {fault}, and has been set aside as {}.", aside.display())
        } else {
            format!("The file with {what} {fault}. It is left as {path}, and changes will not be kept.")
        })
    }

    /// Sets aside a copy of the file's `bytes`, for a file that could be read only in part. Returns a
    /// sentence that tells the player what was done.
    pub fn copy_aside(&mut self, bytes: &[u8]) -> String {
        let aside = self.path_aside();
        self.may_write = files::replace(&aside, |file| io::Write::write_all(file, bytes)).is_ok();
        if self.may_write {
            format!("A copy of the file has been set aside as {}.", aside.display())
        } else {
            format!("The file is left as {}, and changes will not be kept.", self.path.display())
        }
    }

    fn path_aside(&self) -> PathBuf {
        platform::unused_path(|number| self.path.with_added_extension(format!("set-aside-{number}")))
    }

    /// Replaces the file atomically with the output of `write`. The error is a sentence for the player.
    pub fn write(&self, write: impl FnOnce(&mut dyn io::Write) -> io::Result<()>) -> Result<(), String> {
        let written = files::create_dir_all(self.folder())
            .and_then(|()| files::replace(&self.path, |file| write(file)));
        let (what, folder) = (self.what, self.folder().display());
        written.map_err(|error| format!("Could not keep {what} in {folder}: {}.", wording::io_error(&error)))
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// Removes the temporary files that were left behind if the program was killed while writing.
    fn remove_unfinished_writes(&self) {
        let prefix = format!(".{}.", wording::file_name(&self.path));
        for path in files::list(self.folder()) {
            if wording::file_name(&path).strip_prefix(&prefix).is_some_and(|random| random.len() == 6) {
                files::remove_file(&path).ok();
            }
        }
    }
}
