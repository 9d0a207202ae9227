//! Opening the real window, or saying why it cannot be opened.

mod renderer;
pub mod size;

use std::{
    num::NonZero,
    panic::{self, AssertUnwindSafe},
};

use bevy::{
    app::PluginGroupBuilder,
    log::{Level, LogPlugin},
    prelude::*,
    render::RenderPlugin,
    window::WindowResizeConstraints,
};

use crate::platform::{self, OWNS_WINDOW};

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error(
        "there is no display to open a window on; start it from a desktop (DISPLAY or \
         WAYLAND_DISPLAY must name one), or see --help for the commands that need none"
    )]
    NoDisplay,
    #[error(
        "no graphics driver was found; install one that supports Vulkan, OpenGL, Metal or DirectX 12 \
         (on Debian and Ubuntu, the package mesa-vulkan-drivers)"
    )]
    NoGraphicsDriver,
    #[error(
        "the keyboard library libxkbcommon could not be loaded; install it (on Debian and Ubuntu, \
         the package libxkbcommon-x11-0)"
    )]
    NoKeyboardLibrary,
    #[error("it is open already, but could not be asked to show this: {0}")]
    AlreadyOpen(String),
    #[error("the window could not be opened: {0}")]
    Other(String),
    #[error("the window closed after an error in the graphics driver")]
    Crashed,
}

/// Runs what `add_game` adds, until the window is closed.
pub fn run(add_game: impl FnOnce(&mut App)) -> Result<(), WindowError> {
    let mut app = App::new();
    let plugins = bevy_plugins().disable::<RenderPlugin>().add_after::<RenderPlugin>(renderer::plugin);
    catch_panic(|| _ = app.add_plugins(plugins)).map_err(explain_startup_panic)?;
    add_game(&mut app);
    if app.run().is_success() { Ok(()) } else { Err(WindowError::Crashed) }
}

pub fn bevy_plugins() -> PluginGroupBuilder {
    let window = Window {
        title: "Ninefold".to_owned(),
        name: Some("ninefold".to_owned()),
        // Each frame that may wait in line is one more between a key and its answer.
        desired_maximum_frame_latency: Some(NonZero::<u32>::MIN),
        // It is shown once its size has been fitted to the screen.
        visible: !OWNS_WINDOW,
        canvas: Some("#game".to_owned()),
        fit_canvas_to_parent: true,
        resize_constraints: WindowResizeConstraints { min_width: 320.0, min_height: 280.0, ..default() },
        ..default()
    };
    platform::without_unwanted_plugins(DefaultPlugins.build())
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        // Drivers and dialogs that are tried and found wanting log errors even when another one works.
        .set(LogPlugin { level: Level::ERROR, filter: "wgpu_hal=off,rfd=off".to_owned(), ..default() })
}

/// Gives the message of a panic in `work`, in place of printing it.
fn catch_panic(work: impl FnOnce()) -> Result<(), String> {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    panic::set_hook(usual);
    result.map_err(|payload| {
        let text = payload.downcast_ref::<&str>().map(ToString::to_string);
        text.or_else(|| payload.downcast_ref::<String>().cloned()).unwrap_or_default()
    })
}

/// Bevy 0.19 panics when it finds no display or no graphics adapter, and the message is all that
/// tells the causes apart. Can go when its plugins return errors.
fn explain_startup_panic(message: String) -> WindowError {
    if message.contains("Unable to find a GPU") {
        WindowError::NoGraphicsDriver
    } else if message.contains("libxkbcommon") {
        WindowError::NoKeyboardLibrary
    } else if message.contains("Failed to build event loop") && !message.contains("LibraryOpenError") {
        WindowError::NoDisplay
    } else {
        WindowError::Other(message)
    }
}
