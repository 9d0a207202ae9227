//! The system's clipboard.

#[cfg(target_os = "linux")]
mod x11;

/// Returns at once, and calls `hear` on another thread when the program that holds the text has handed it over.
pub fn read(hear: impl FnOnce(String) + Send + 'static) {
    std::thread::spawn(|| {
        hear(arboard::Clipboard::new().and_then(|mut clipboard| clipboard.get_text()).unwrap_or_default());
    });
}

/// Tells whether it did. If not, egui's clipboard will serve.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables, reason = "there is no X11"))]
pub fn write(text: &str, is_x11: bool) -> bool {
    cfg_select! {
        target_os = "linux" => is_x11 && x11::offer(text.to_owned()).is_ok(),
        _ => false,
    }
}
