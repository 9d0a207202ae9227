//! File access in a browser, with the same functions as on the desktop.
//!
//! Paths in the user's folders refer to the browser's storage. Reading any other path returns the file that
//! was last dropped or picked, and writing to one starts a download.

use std::{
    io::{self, Cursor},
    path::{Path, PathBuf},
};

use wasm_bindgen::prelude::*;

use crate::{platform::folders::Folders, wording};

#[wasm_bindgen(js_namespace = page)]
extern "C" {
    fn canStore() -> bool;
    fn storedNames() -> Vec<String>;
    fn readStored(name: &str) -> Option<Vec<u8>>;
    /// Stores a file, or removes it if `bytes` is `None`. The write is asynchronous, and the page reports any
    /// failure.
    fn writeStored(name: &str, bytes: Option<Vec<u8>>);
    fn takeGivenFile() -> Option<Vec<u8>>;
    fn download(name: &str, bytes: &[u8]);
}

/// The name of the virtual folder for stored files. It is worded to suit messages such as "Could not keep the
/// settings in this browser".
const STORAGE: &str = "this browser";

pub type Reader = Cursor<Vec<u8>>;

pub fn user_folders() -> Option<Folders> {
    canStore().then(|| Folders {
        #[cfg(feature = "gui")]
        settings: STORAGE.into(),
        data: STORAGE.into(),
    })
}

/// Returns the key under which `path` is stored, or `None` if it is outside the virtual folder.
fn stored_name(path: &Path) -> Option<&str> {
    path.to_str()?.strip_prefix(STORAGE)?.strip_prefix('/')
}

fn stored_paths() -> impl Iterator<Item = PathBuf> {
    storedNames().into_iter().map(|name| Path::new(STORAGE).join(name))
}

fn store(path: &Path, bytes: Option<Vec<u8>>) -> io::Result<()> {
    let name = stored_name(path).ok_or(io::ErrorKind::NotFound)?;
    writeStored(name, bytes);
    Ok(())
}

pub fn open(path: &Path) -> io::Result<(Reader, u64)> {
    let bytes = stored_name(path).map_or_else(takeGivenFile, readStored).ok_or(io::ErrorKind::NotFound)?;
    let length = bytes.len() as u64;
    Ok((Cursor::new(bytes), length))
}

pub fn replace<E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut Vec<u8>) -> Result<(), E>,
) -> Result<(), E> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    match stored_name(path) {
        Some(_) => store(path, Some(bytes))?,
        None => download(&wording::file_name(path), &bytes),
    }
    Ok(())
}

#[cfg(feature = "gui")]
pub fn find(path: &Path) -> io::Result<()> {
    let is_found = stored_name(path).is_some() && stored_paths().any(|stored| stored.starts_with(path));
    if is_found { Ok(()) } else { Err(io::ErrorKind::NotFound.into()) }
}

/// Returns the files and subfolders directly inside `folder`. Subfolders are inferred from the stored paths.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    let entry_for = |path: PathBuf| Some(folder.join(path.strip_prefix(folder).ok()?.iter().next()?));
    let mut entries = Vec::new();
    for entry in stored_paths().filter_map(entry_for) {
        if !entries.contains(&entry) {
            entries.push(entry);
        }
    }
    entries
}

#[cfg(feature = "gui")]
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    store(to, Some(open(from)?.0.into_inner()))?;
    store(from, None)
}

#[cfg(feature = "gui")]
pub fn remove_file(path: &Path) -> io::Result<()> {
    store(path, None)
}

#[expect(clippy::unnecessary_wraps, reason = "it can fail on a disk")]
#[cfg(feature = "gui")]
pub fn create_dir_all(_folder: &Path) -> io::Result<()> {
    Ok(())
}
