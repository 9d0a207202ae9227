//! One stored file: reading it, setting it aside if it cannot be read, and replacing it.

use std::{
    io::{self, BufReader},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    platform::{self, files},
    wording,
};

/// Why a file cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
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

pub fn to_json(contents: &impl Serialize, version: u32) -> io::Result<Vec<u8>> {
    Ok([serde_json::to_vec_pretty(&Versioned { version, contents })?, vec![b'\n']].concat())
}

/// `T` reads each version from 1 to `latest`.
pub fn from_json<T: DeserializeOwned>(json: &[u8], latest: u32) -> Result<T, Fault> {
    match serde_json::from_slice::<Version>(json).map_err(|_| Fault::Damaged)?.version {
        0 => Err(Fault::Damaged),
        version if version > latest => Err(Fault::Newer),
        _ => serde_json::from_slice(json).map_err(|_| Fault::Damaged),
    }
}

#[derive(Clone)]
pub struct Slot {
    path: PathBuf,
    /// What it holds, as in "Could not save the settings".
    what: &'static str,
    /// False once it has a file that could be neither read nor set aside.
    pub may_write: bool,
}

impl Slot {
    pub fn new(path: PathBuf, what: &'static str) -> Self {
        Self { path, what, may_write: true }
    }

    pub fn exists(&self) -> bool {
        !files::find(&self.path).is_err_and(|error| error.kind() == io::ErrorKind::NotFound)
    }

    /// A file that cannot be used is moved out of the way, or else is never written. The error is a
    /// sentence that says which.
    pub fn read<T>(
        &mut self,
        parse: impl FnOnce(BufReader<files::Reader>) -> Result<T, Fault>,
    ) -> Result<Option<T>, String> {
        self.remove_unfinished_writes();
        let fault = match files::open(&self.path).map(|(file, _)| parse(BufReader::new(file))) {
            Ok(Ok(contents)) => return Ok(Some(contents)),
            Ok(Err(fault)) => fault,
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                return Ok(None);
            }
            Err(error) => Fault::Unreadable(wording::io_error(&error)),
        };
        let aside = self.path_aside();
        self.may_write = files::rename(&self.path, &aside).is_ok();
        Err(if self.may_write {
            format!("The file with {} {fault}, and has been set aside as {}.", self.what, aside.display())
        } else {
            format!(
                "The file with {} {fault}. It is left as {}, and changes will not be kept.",
                self.what,
                self.path.display()
            )
        })
    }

    /// Keeps a copy of the file's `bytes`, only some of which could be used. Gives a sentence on what was done.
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

    /// The error is a sentence.
    pub fn write(&self, write: impl FnOnce(&mut dyn io::Write) -> io::Result<()>) -> Result<(), String> {
        let written = files::create_dir_all(self.folder())
            .and_then(|()| files::replace(&self.path, |file| write(file)));
        written.map_err(|error| {
            format!(
                "Could not keep {} in {}: {}.",
                self.what,
                self.folder().display(),
                wording::io_error(&error)
            )
        })
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// A program that is killed while it writes leaves its temporary file behind.
    fn remove_unfinished_writes(&self) {
        let prefix = format!(".{}.", wording::file_name(&self.path));
        for path in files::list(self.folder()) {
            if wording::file_name(&path).strip_prefix(&prefix).is_some_and(|random| random.len() == 6) {
                files::remove_file(&path).ok();
            }
        }
    }
}
