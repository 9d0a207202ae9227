//! What the system that the program was built for can do.
//!
//! Code outside `platform` asks for the capability that it needs, and never which system it is on. Each is a
//! constant, so the compiler leaves out whatever the system cannot use, which keeps the site small.

const IS_DESKTOP: bool = cfg!(not(target_family = "wasm"));

/// The program can start threads, and block while it waits for one. A browser runs background work in slices
/// between frames, or in a web worker.
#[cfg(feature = "gui")]
pub const HAS_THREADS: bool = IS_DESKTOP;

/// The program can list the user's folders, and read and write files there by path. A browser only receives
/// the files that the user picks, and saves by downloading.
#[cfg(feature = "gui")]
pub const HAS_FILE_SYSTEM: bool = IS_DESKTOP;

/// The program is started with arguments, and has a terminal to print to.
pub const HAS_COMMAND_LINE: bool = IS_DESKTOP;

/// The program opens, sizes and closes its own window, and chooses the graphics driver for it. A browser does
/// all of that for its page.
#[cfg(feature = "gui")]
pub const OWNS_WINDOW: bool = IS_DESKTOP;

/// The program can start other programs, such as Python.
#[cfg(feature = "gui")]
pub const CAN_START_PROGRAMS: bool = IS_DESKTOP;

/// The program can listen for connections, and so host a game.
#[cfg(feature = "gui")]
pub const CAN_LISTEN: bool = IS_DESKTOP;

/// Every key reaches the program. A browser keeps some, such as `Ctrl+T`, for itself.
#[cfg(feature = "gui")]
pub const RECEIVES_ALL_KEYS: bool = IS_DESKTOP;
