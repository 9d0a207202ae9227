//! Everything that differs between operating systems, and between a desktop and a browser.
//!
//! `desktop` and `browser` define the same modules with the same functions, and one of them is compiled as
//! `system`, so callers need no `cfg`. Where callers must behave differently, they test one of the constants
//! in `capabilities`.

mod capabilities;
mod folders;
mod memory;
mod pages;
pub mod process;
#[cfg_attr(target_family = "wasm", path = "browser/mod.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop/mod.rs")]
mod system;
#[cfg(feature = "gui")]
mod threads;
#[cfg(feature = "gui")]
mod types;

pub use web_time::Instant;

pub use self::{
    capabilities::*,
    folders::desktop_data_folder,
    memory::total_memory,
    pages::{Pages, prefetch},
    system::{files, text::as_utf8},
};
#[cfg(feature = "gui")]
pub use self::{
    folders::Folders,
    system::{clipboard, dialogs, ending, fonts, page, socket::Socket, sound},
    threads::lower_thread_priority,
    types::{FileDialogOptions, FileDialogResult, Font, PageEvent, SocketEvent, StartWorker, Voice},
};

/// The name of the modifier key for shortcuts.
#[cfg(feature = "gui")]
pub const COMMAND_KEY: &str = if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" };

/// Returns the first of `numbered(1)`, `numbered(2)` and so on at which nothing exists.
#[cfg(feature = "gui")]
pub fn unused_path(numbered: impl Fn(u32) -> std::path::PathBuf) -> std::path::PathBuf {
    (1..u32::MAX).map(&numbered).find(|path| files::find(path).is_err()).unwrap_or_else(|| numbered(0))
}

/// Disables two of Bevy's default plugins on the desktop. Neither exists in a browser.
#[cfg(feature = "gui")]
pub fn without_unwanted_plugins(plugins: bevy::app::PluginGroupBuilder) -> bevy::app::PluginGroupBuilder {
    cfg_select! {
        target_family = "wasm" => plugins,
        _ => plugins
            // Pipelining adds a frame of latency, and there is little work to overlap with rendering.
            .disable::<bevy::render::pipelined_rendering::PipelinedRenderingPlugin>()
            // This plugin handles only Ctrl+C, and does not wake an idle window. `ending` replaces it.
            .disable::<bevy::app::TerminalCtrlCHandlerPlugin>(),
    }
}

/// Makes `Ctrl+C`, `kill` or a hang-up call `stop` on another thread, so that a command-line run can end
/// cleanly. A second `Ctrl+C` ends the program immediately.
pub fn on_interrupt(stop: impl Fn() + Send + Sync + 'static) {
    cfg_select! {
        target_family = "wasm" => drop(stop),
        unix => system::ending::listen(stop, || true),
        _ => {
            let mut is_second = false;
            let handler = move || if std::mem::replace(&mut is_second, true) { std::process::exit(130) } else { stop() };
            // If the handler cannot be installed, Ctrl+C keeps its default effect.
            ctrlc::set_handler(handler).ok();
        }
    }
}
