//! The system's clipboard.

#[cfg(target_os = "linux")]
mod x11;

/// Reads the clipboard without blocking. `on_text` is called on another thread, once the program that owns
/// the clipboard has supplied the text.
pub fn read(on_text: impl FnOnce(String) + Send + 'static) {
    std::thread::spawn(|| {
        on_text(arboard::Clipboard::new().and_then(|mut clipboard| clipboard.get_text()).unwrap_or_default());
    });
}

/// Copies `text`, and calls `done` with the outcome. An error describes the cause of the failure.
pub fn write(text: &str, done: Box<dyn FnOnce(Result<(), String>) + Send>) {
    let is_copied = cfg_select! {
        // Wayland desktops share their clipboard with XWayland.
        target_os = "linux" => x11::offer(text.to_owned()).is_ok(),
        _ => arboard::Clipboard::new().and_then(|mut clipboard| clipboard.set_text(text)).is_ok(),
    };
    done(if is_copied { Ok(()) } else { Err("the clipboard could not be reached".to_owned()) });
}
