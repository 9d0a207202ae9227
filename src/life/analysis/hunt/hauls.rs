//! [`Hauls`]: the contents of a haul file, which several hunts may be adding to at once.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read, Write},
    path::{Path, PathBuf},
};

use super::{
    haul::Haul,
    haul_file::{read_hauls, write_hauls},
    soups::Recipe,
};
use crate::{platform::files, wording};

/// A set of hauls with the same rule and symmetry, one for each seed, as a haul file holds them.
///
/// Each haul is taken to be of the first soups of its seed, from number 0.
///
/// ```
/// use ninefold::life::{Limits, hunt::{Hauls, Recipe}};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("life.haul");
/// let (recipe, mut hauls) = (Recipe::new("ninefold"), Hauls::new());
/// hauls.insert(recipe.clone(), recipe.run(0..10, &Limits::new())?)?;
/// hauls.merge_with_file(&path)?;
/// assert_eq!(Hauls::open(&path)?.get(&recipe).map(|haul| haul.soups), Some(10));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hauls(Vec<(Recipe, Haul)>);

/// Why hauls could not be read, written or put together.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum HaulError {
    /// The file could not be opened.
    #[error("{}", wording::io_error(.0))]
    Open(io::Error),
    /// The text could not be read as hauls. The message gives the cause, and the line if there is one.
    #[error("{0}")]
    Read(String),
    /// The hauls could not be written.
    #[error("{}", if .0.kind() == ErrorKind::NotFound { "there is no such folder".to_owned() } else { wording::io_error(.0) })]
    Write(io::Error),
    /// A haul has another rule or symmetry than the rest. The message names both.
    #[error("{0}")]
    Mismatch(String),
}

impl Hauls {
    /// Creates a set with no hauls.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads hauls that this crate or apgsearch has written.
    ///
    /// # Errors
    ///
    /// Fails if the input cannot be read, is not a haul, seems to be truncated, or is over 64 MiB.
    pub fn read(input: impl Read) -> Result<Self, HaulError> {
        read_hauls(input).map(Self).map_err(HaulError::Read)
    }

    /// Reads the haul file at `path`.
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be opened, or as [`Self::read`] does.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, HaulError> {
        Self::read(File::open(path).map_err(HaulError::Open)?)
    }

    /// Reads the haul file at `path`, or returns no hauls if there is no such file.
    ///
    /// # Errors
    ///
    /// Otherwise fails as [`Self::open`] does.
    pub fn open_or_new(path: impl AsRef<Path>) -> Result<Self, HaulError> {
        match Self::open(path) {
            Err(HaulError::Open(error)) if error.kind() == ErrorKind::NotFound => Ok(Self::new()),
            result => result,
        }
    }

    /// Writes the hauls in apgsearch's format, with two more sections.
    ///
    /// # Errors
    ///
    /// Fails if the output cannot be written, or if the text could not be read back: because it is over 64
    /// MiB, or because a seed has a line break, or space at either end.
    pub fn write(&self, mut output: impl Write) -> Result<(), HaulError> {
        write_hauls(&self.0, &mut output).map_err(HaulError::Write)
    }

    /// Adds the hauls that are in the file at `path` to these, writes the result there, and returns what the
    /// file held before. The file is locked meanwhile and replaced atomically, so several processes can share
    /// it.
    ///
    /// # Errors
    ///
    /// Fails as [`Self::open_or_new`], [`Self::insert`] or [`Self::write`] does.
    pub fn merge_with_file(&mut self, path: impl AsRef<Path>) -> Result<Self, HaulError> {
        let path = path.as_ref();
        let _lock = LockFile::beside(path).map_err(HaulError::Write)?;
        let stored = Self::open_or_new(path)?;
        self.merge(&stored)?;
        files::replace(path, |file| write_hauls(&self.0, file)).map_err(HaulError::Write)?;
        Ok(stored)
    }

    /// Adds a haul. If there is one of this recipe already, only the longer is kept, since it includes the
    /// other.
    ///
    /// # Errors
    ///
    /// Fails if the recipe has another rule or symmetry than the first haul's.
    pub fn insert(&mut self, recipe: Recipe, haul: Haul) -> Result<(), HaulError> {
        if let Some((_, known)) = self.0.iter_mut().find(|(known, _)| *known == recipe) {
            if haul.soups > known.soups {
                *known = haul;
            }
        } else if let Some((first, _)) = self.0.first()
            && (first.rule, first.symmetry) != (recipe.rule, recipe.symmetry)
        {
            return Err(HaulError::Mismatch(format!(
                "soups of {} in {} cannot be added to those of {} in {}",
                recipe.symmetry, recipe.rule, first.symmetry, first.rule
            )));
        } else {
            self.0.push((recipe, haul));
        }
        Ok(())
    }

    /// Inserts each haul of `other`.
    ///
    /// # Errors
    ///
    /// Fails as [`Self::insert`] does.
    pub fn merge(&mut self, other: &Self) -> Result<(), HaulError> {
        other.iter().try_for_each(|(recipe, haul)| self.insert(recipe.clone(), haul.clone()))
    }

    /// Returns the haul of `recipe`, if there is one.
    pub fn get(&self, recipe: &Recipe) -> Option<&Haul> {
        self.iter().find_map(|(known, haul)| (known == recipe).then_some(haul))
    }

    /// Returns each haul with its recipe, in the order in which they were added.
    pub fn iter(&self) -> impl Iterator<Item = (&Recipe, &Haul)> {
        self.0.iter().map(|(recipe, haul)| (recipe, haul))
    }
}

/// An exclusive lock for a file that is replaced by renaming, and so cannot hold a lock itself. The lock is
/// taken on a second file beside it, which is removed afterwards.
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
            // The holder writes to the lock file after removing it, which tells a waiting process to start
            // again.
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
