//! All that differs between operating systems.

#[cfg(feature = "gui")]
pub mod clipboard;
mod memory;
mod pages;
#[cfg(feature = "gui")]
pub mod signals;
#[cfg(feature = "gui")]
pub mod sound;
mod threads;

use std::path::PathBuf;
pub use std::time::Instant;

pub use self::{
    memory::total_memory,
    pages::{Pages, prefetch},
    threads::{HAS_THREADS, lower_thread_priority, thread_time},
};

/// The key that is held for a shortcut.
pub const COMMAND_KEY: &str = if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" };

/// Where what outlasts the window is kept.
#[derive(Clone, Debug)]
pub struct Folders {
    pub settings: PathBuf,
    pub data: PathBuf,
}

impl Folders {
    pub fn of_user() -> Option<Self> {
        let folders = directories::ProjectDirs::from("", "", "ninefold")?;
        Some(Self { settings: folders.config_dir().to_owned(), data: folders.data_dir().to_owned() })
    }
}

/// The folder that holds the user's desktop entries and their icons, on systems that have them.
pub fn desktop_data_folder() -> Option<PathBuf> {
    let folders = directories::BaseDirs::new().filter(|_| cfg!(not(any(windows, target_os = "macos"))))?;
    Some(folders.data_dir().to_owned())
}
