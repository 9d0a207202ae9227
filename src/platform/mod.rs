//! All that differs between systems. `desktop` and `browser` have the same modules and functions.

mod capabilities;
mod memory;
mod pages;
#[cfg_attr(target_family = "wasm", path = "browser/mod.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop/mod.rs")]
mod system;
mod threads;
mod types;

use std::path::PathBuf;

pub use web_time::Instant;

#[cfg(feature = "gui")]
pub use self::system::{clipboard, dialogs, ending, fonts, page, sound};
pub use self::{
    capabilities::*,
    memory::total_memory,
    pages::{Pages, prefetch},
    system::files,
    threads::{lower_thread_priority, thread_time},
    types::{FileAnswer, FileQuestion, Folders, Font, PageEvent, StartWorker, Voice},
};

/// The key that is held for a shortcut.
pub const COMMAND_KEY: &str = if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" };

/// The first of the paths numbered from 1 at which there is nothing.
pub fn unused_path(numbered: impl Fn(u32) -> PathBuf) -> PathBuf {
    (1..u32::MAX).map(&numbered).find(|path| files::find(path).is_err()).unwrap_or_else(|| numbered(0))
}

/// The folder that holds the user's desktop entries and their icons, on systems that have them.
pub fn desktop_data_folder() -> Option<PathBuf> {
    let folders = directories::BaseDirs::new().filter(|_| cfg!(not(any(windows, target_os = "macos"))))?;
    Some(folders.data_dir().to_owned())
}

/// Bevy has neither of these in a browser.
#[cfg(feature = "gui")]
pub fn without_unwanted_plugins(plugins: bevy::app::PluginGroupBuilder) -> bevy::app::PluginGroupBuilder {
    cfg_select! {
        target_family = "wasm" => plugins,
        _ => plugins
            // It would add a frame of delay, and there is little work to overlap with the renderer's.
            .disable::<bevy::render::pipelined_rendering::PipelinedRenderingPlugin>()
            // It hears only Ctrl+C, and does not wake a resting window.
            .disable::<bevy::app::TerminalCtrlCHandlerPlugin>(),
    }
}

/// From now on `Ctrl+C`, `kill` or a hang-up calls `stop`, on another thread, and a second `Ctrl+C` ends the
/// program. It is for the command line.
pub fn on_interrupt(stop: impl Fn() + Send + Sync + 'static) {
    cfg_select! {
        target_family = "wasm" => drop(stop),
        unix => system::ending::listen(stop, || true),
        _ => {
            let mut is_second = false;
            let handler = move || if std::mem::replace(&mut is_second, true) { std::process::exit(130) } else { stop() };
            // Without a handler, the program ends as it always has.
            ctrlc::set_handler(handler).ok();
        }
    }
}
