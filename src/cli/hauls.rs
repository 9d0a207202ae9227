//! Haul files, which several hunts may be adding to at once.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use super::Failure;
use crate::{
    life::analysis::hunt::{Haul, Recipe, read_hauls, write_hauls},
    platform::files,
    wording,
};

/// One for each seed, all with the same rule and symmetry.
pub type Hauls = Vec<(Recipe, Haul)>;

/// With `may_be_missing`, no file is no hauls.
pub fn read(path: &Path, may_be_missing: bool) -> Result<Hauls, Failure> {
    match File::open(path) {
        Err(error) if may_be_missing && error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        opened => opened
            .map_err(|error| wording::io_error(&error))
            .and_then(read_hauls)
            .map_err(|cause| Failure::about(path.display(), cause)),
    }
}

/// Gives its place. Two hauls of one seed begin with the same soups, so only the longer is kept.
pub fn add(hauls: &mut Hauls, (recipe, haul): (Recipe, Haul)) -> Result<usize, String> {
    let Some(place) = hauls.iter().position(|(known, _)| *known == recipe) else {
        if let Some((first, _)) =
            hauls.first().filter(|(first, _)| (first.rule, first.symmetry) != (recipe.rule, recipe.symmetry))
        {
            return Err(format!(
                "soups of {} in {} cannot be added to those of {} in {}",
                recipe.symmetry, recipe.rule, first.symmetry, first.rule
            ));
        }
        hauls.push((recipe, haul));
        return Ok(hauls.len() - 1);
    };
    if haul.soups > hauls[place].1.soups {
        hauls[place].1 = haul;
    }
    Ok(place)
}

/// Adds what the file at `path` has now to `hauls`, and writes the sum there, so that no other hunt's soups are lost.
/// Gives what the file had.
pub fn merge_with_file(hauls: &mut Hauls, path: &Path) -> Result<Hauls, Failure> {
    let cannot_write = |error: io::Error| match error.kind() {
        ErrorKind::NotFound => Failure::about(path.display(), "there is no such folder"),
        _ => Failure::about(path.display(), wording::io_error(&error)),
    };
    let _lock = LockFile::beside(path).map_err(cannot_write)?;
    let stored = read(path, true)?;
    for haul in &stored {
        add(hauls, haul.clone()).map_err(|cause| Failure::about(path.display(), cause))?;
    }
    files::replace(path, |file| write_hauls(hauls, file)).map_err(cannot_write)?;
    Ok(stored)
}

/// An exclusive lock on a file that is replaced by renaming, and so cannot hold a lock itself. The lock's own file
/// is removed afterwards.
struct LockFile {
    file: File,
    path: PathBuf,
}

impl LockFile {
    /// Waits until no other process has the lock for `guarded`.
    fn beside(guarded: &Path) -> io::Result<Self> {
        let guarded = guarded.canonicalize().unwrap_or_else(|_| guarded.to_owned());
        let path = guarded.with_file_name(format!(".{}.ninefold-lock", wording::file_name(&guarded)));
        loop {
            let file = File::options().create(true).write(true).truncate(false).open(&path)?;
            // Some network drives have no locks. Merging without one still loses less than not saving.
            file.lock().ok();
            // A holder marks the file once it has removed it, so that whoever was waiting on it starts again.
            if file.metadata()?.len() == 0 {
                return Ok(Self { file, path });
            }
        }
    }
}

impl Drop for LockFile {
    fn drop(&mut self) {
        fs::remove_file(&self.path).and_then(|()| self.file.write_all(b"removed")).ok();
    }
}
