//! Opens the operating system's window, and explains in plain words why if that fails.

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

/// Why the window could not be opened, or closed unexpectedly.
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

/// Opens the window, calls `add_game` to set up the app, and runs the app until the window is closed.
pub fn run(add_game: impl FnOnce(&mut App)) -> Result<(), WindowError> {
    let mut app = App::new();
    let plugins = bevy_plugins().disable::<RenderPlugin>().add_after::<RenderPlugin>(renderer::plugin);
    catch_panic(|| _ = app.add_plugins(plugins)).map_err(explain_startup_panic)?;
    add_game(&mut app);
    if app.run().is_success() { Ok(()) } else { Err(WindowError::Crashed) }
}

/// Returns Bevy's own plugins, configured for this game.
pub fn bevy_plugins() -> PluginGroupBuilder {
    let window = Window {
        title: "Ninefold".to_owned(),
        name: Some("ninefold".to_owned()),
        // Each frame that is queued for the display adds a frame of input lag.
        desired_maximum_frame_latency: Some(NonZero::<u32>::MIN),
        // The window stays hidden until its stored size has been restored.
        visible: !OWNS_WINDOW,
        canvas: Some("#game".to_owned()),
        fit_canvas_to_parent: true,
        resize_constraints: WindowResizeConstraints { min_width: 320.0, min_height: 280.0, ..default() },
        ..default()
    };
    platform::without_unwanted_plugins(DefaultPlugins.build())
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        // Graphics drivers and file dialogs are tried in turn, and each that fails logs an error even when
        // a later one works.
        .set(LogPlugin { level: Level::ERROR, filter: "wgpu_hal=off,rfd=off".to_owned(), ..default() })
}

/// Runs `work`. If it panics, returns the panic's message instead of printing it.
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

/// Works out why startup panicked. Bevy 0.19 panics when it finds no display or no graphics adapter, and
/// only the message tells the causes apart. Remove this when its plugins return errors.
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
