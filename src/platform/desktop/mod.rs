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

pub mod text {
    use std::io::{self, Read};

    /// Converts `input` to UTF-8, if it starts with the byte-order mark of another encoding.
    pub fn as_utf8<'a>(input: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
        Ok(Box::new(encoding_rs_io::DecodeReaderBytes::new(input)))
    }
}
