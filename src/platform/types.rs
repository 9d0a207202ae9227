//! The types for sound, dialogs, fonts, sockets and page events, which the desktop and the browser have in common.

#![allow(dead_code, reason = "some variants and fields occur only on the desktop, or only in a browser")]

use std::{path::PathBuf, sync::Arc};

use crate::progress::Progress;

/// A sound, as a function from the seconds since its start to a sample from -1 to 1, or `None` once it has
/// ended.
pub type Voice = Box<dyn Fn(f32) -> Option<f32> + Send>;

/// Sends a request to a web worker. The callback receives the answer, or is dropped if there is none.
pub type StartWorker = fn(String, Arc<Progress>, Box<dyn FnOnce(String) + Send>);

/// The options for a file dialog.
#[derive(Clone)]
pub struct FileDialogOptions {
    pub title: String,
    pub folder: PathBuf,
    /// The suggested name of a file to save. `None` asks for something to open.
    pub name: Option<String>,
    /// The files to list, or none for all.
    pub extensions: &'static [&'static str],
    /// Whether to pick a folder instead of a file.
    pub is_for_folder: bool,
}

/// The outcome of a file dialog.
pub enum FileDialogResult {
    Picked(PathBuf),
    Cancelled,
    /// The system has no dialog for this request.
    Unavailable,
}

/// An event from the web page that hosts the program.
pub enum PageEvent {
    /// A file was dropped or picked, and can now be opened under this path.
    File(PathBuf),
    Pasted(String),
    /// The page's URL changed, and now has this fragment.
    Link(String),
    /// The browser's Back button was pressed while a dialog was open.
    Back,
    /// A screen reader pressed the control that has this AccessKit node id.
    Pressed(u64),
    /// The on-screen keyboard sent input to egui, or the page needs a frame for another reason.
    Typed,
    /// An error to show to the user, as a sentence.
    Error(String),
    /// A sentence that warns the user that their work may not be stored.
    Warning(String),
}

/// What has happened on a WebSocket.
pub enum SocketEvent {
    Opened,
    Text(String),
    /// The connection has ended, or could not be made. Another attempt follows.
    Closed,
}

pub struct Font {
    pub name: String,
    pub file: Vec<u8>,
    /// The index of the face within the file, which may be a font collection.
    pub index: u32,
}
