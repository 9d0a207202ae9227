//! What the desktop's functions and the browser's both take and give.

#![allow(dead_code, reason = "each system uses only some of it")]

use std::{path::PathBuf, sync::Arc};

use crate::progress::Progress;

/// Where what outlasts the window is kept.
#[derive(Clone, Debug)]
pub struct Folders {
    pub settings: PathBuf,
    pub data: PathBuf,
}

/// The sample, from -1 to 1, at so many seconds from its start; or `None` when it is over.
pub type Voice = Box<dyn Fn(f32) -> Option<f32> + Send>;

/// Gives a request to a worker. The last argument is called with its answer, or dropped if there is none.
pub type StartWorker = fn(String, Arc<Progress>, Box<dyn FnOnce(String) + Send>);

#[derive(Clone)]
pub struct FileQuestion {
    pub title: &'static str,
    pub folder: PathBuf,
    /// To write under. Without one, a file is to be opened.
    pub name: Option<String>,
    pub extensions: &'static [&'static str],
    pub is_for_folder: bool,
}

pub enum FileAnswer {
    Picked(PathBuf),
    Cancelled,
    /// The system has no dialog for the question.
    Unavailable,
}

pub enum PageEvent {
    /// It was dropped or picked, and can now be opened.
    File(PathBuf),
    Pasted(String),
    /// The address has changed to one with this fragment.
    Link(String),
    /// The browser's Back was pressed while a dialog was open.
    Back,
    /// A phone's keyboard has given egui something to read.
    Typed,
    /// A sentence.
    Error(String),
    /// A sentence about work that may not be there next time.
    Warning(String),
}

pub struct Font {
    pub name: String,
    pub file: Vec<u8>,
    /// Of the face within the file.
    pub index: u32,
}
