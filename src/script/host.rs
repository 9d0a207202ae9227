//! What a script needs from the program that runs it, and the form in which the two exchange patterns.

use std::path::PathBuf;

use crate::life::{Bounds, Cell, Pattern};

/// The window or the terminal. The methods with defaults are those that only a window has a use for.
pub trait Host {
    /// Shows a message without waiting.
    fn show(&mut self, message: &str);

    /// Waits for the user's answer, which is `None` if they cancel. An error says why nobody can be asked.
    fn ask(&mut self, question: Question) -> Result<Option<String>, String>;

    /// Returns the next key press or click in Golly's words, such as `key a none`, and starts collecting them.
    fn next_event(&mut self) -> Option<String>;

    /// Returns the text on the clipboard.
    fn clipboard(&mut self) -> String;

    /// Puts `text` on the clipboard, or says why it cannot.
    fn set_clipboard(&mut self, text: String) -> Result<(), String>;

    /// Returns the width and height of the view in pixels, or `None` if nobody is watching.
    fn view_size(&self) -> Option<[u32; 2]> {
        None
    }

    /// Shows the patterns as they are now. `camera` is present if the script has moved the view.
    fn update(&mut self, _scene: Scene, _camera: Option<Camera>) {}

    /// Returns the view, if the user has moved it since the last call.
    fn take_camera(&mut self) -> Option<Camera> {
        None
    }

    /// Returns the cell under the pointer.
    fn pointed(&self) -> Option<Cell> {
        None
    }

    /// Stops collecting events.
    fn stop_listening(&mut self) {}
}

/// Something that a script asks its user.
#[derive(Clone, Debug)]
pub enum Question {
    /// A line of text.
    Text {
        /// The dialog's title, which may be empty.
        title: String,
        /// The question itself.
        prompt: String,
        /// The answer that is offered.
        initial: String,
    },
    /// A message with buttons. The answer is the label of one, and with only one there is nothing to decide.
    Choice {
        /// The message.
        text: String,
        /// The labels.
        buttons: Vec<String>,
    },
    /// The path of a file or a folder.
    Path {
        /// The dialog's title.
        title: String,
        /// The folder to start in.
        folder: PathBuf,
        /// The name to offer for a file that is to be written, or `None` for one that exists.
        name: Option<String>,
        /// Whether a folder is wanted.
        is_folder: bool,
    },
}

/// Every open pattern. A script calls them layers, and the window shows them as tabs.
#[derive(Clone)]
pub struct Scene {
    /// There is always at least one.
    pub tabs: Vec<Tab>,
    /// The index of the one that commands act on.
    pub current: usize,
    /// The state that the user draws with.
    pub drawing_state: u8,
}

/// One pattern, as a script receives it or leaves it.
#[derive(Clone, Default)]
pub struct Tab {
    /// The cells, with their name and notes.
    pub pattern: Pattern,
    /// What a reset returns to, if that is an earlier generation.
    pub start: Option<Pattern>,
    /// The file that it came from.
    pub path: Option<PathBuf>,
    /// The selected rectangle.
    pub selection: Option<Bounds>,
    /// The view.
    pub camera: Camera,
    /// Its index in the scene that the script started from, or `None` if the script added it.
    pub source: Option<usize>,
    /// What the script has done to it, apart from running it.
    pub changes: Changes,
}

/// What a script has done to a pattern.
#[derive(Clone, Copy, Default)]
pub struct Changes {
    /// It made or opened another pattern in its place.
    pub is_replaced: bool,
    /// It edited the pattern and then ran it, which makes that edit the start.
    pub has_new_start: bool,
    /// It has edited the pattern since the start.
    pub is_edited: bool,
}

/// The position and zoom of a view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The cell in the middle.
    pub centre: Cell,
    /// The pixels for each cell.
    pub scale: f64,
}

impl Camera {
    /// The largest of Golly's magnifications, which are powers of two: 32 pixels for each cell.
    pub(super) const MAX_MAGNIFICATION: i64 = 5;
}

impl Default for Camera {
    fn default() -> Self {
        Self { centre: Cell::default(), scale: (Self::MAX_MAGNIFICATION as f64).exp2() }
    }
}
