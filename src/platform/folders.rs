//! Where the user's files are kept.

use std::path::PathBuf;

/// The folders in which the program stores the user's settings and data.
#[derive(Clone, Debug)]
pub struct Folders {
    #[cfg(feature = "gui")]
    pub settings: PathBuf,
    pub data: PathBuf,
}

/// Returns the folder for the user's desktop entries and icons (`$XDG_DATA_HOME`), on systems that have one.
pub fn desktop_data_folder() -> Option<PathBuf> {
    let folders = directories::BaseDirs::new().filter(|_| cfg!(not(any(windows, target_os = "macos"))))?;
    Some(folders.data_dir().to_owned())
}
