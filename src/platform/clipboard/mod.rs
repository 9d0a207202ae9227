//! The system's clipboard.

#[cfg(target_os = "linux")]
mod x11;

/// It blocks until the program that holds the text has handed all of it over.
pub fn text() -> Option<String> {
    arboard::Clipboard::new().and_then(|mut clipboard| clipboard.get_text()).ok()
}

/// Puts `text` on the X11 clipboard in the forms that Golly reads too, and tells whether it could.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables, reason = "there is no X11"))]
pub fn offer_on_x11(text: &str) -> bool {
    cfg_select! {
        target_os = "linux" => x11::offer(text.to_owned()).is_ok(),
        _ => false,
    }
}
