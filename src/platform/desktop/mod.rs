//! The platform layer for Linux, Windows and macOS.

#[cfg(feature = "gui")]
pub mod clipboard;
#[cfg(feature = "gui")]
pub mod dialogs;
#[cfg(any(unix, feature = "gui"))]
#[cfg_attr(unix, path = "ending/unix.rs")]
#[cfg_attr(windows, path = "ending/windows.rs")]
pub mod ending;
pub mod files;
#[cfg(feature = "gui")]
pub mod fonts;
#[cfg(feature = "gui")]
pub mod page;
#[cfg(feature = "gui")]
pub mod socket;
#[cfg(feature = "gui")]
pub mod sound;
