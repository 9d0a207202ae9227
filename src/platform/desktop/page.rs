//! Desktop stand-ins for the functions of `browser::page`. There is no web page here, so most do nothing.

use crate::platform::types::{PageEvent, StartWorker};

pub const WORKER: Option<StartWorker> = None;

pub fn answer_if_worker(
    _answer: fn(&str, &std::sync::Arc<crate::progress::Progress>) -> Option<String>,
) -> bool {
    false
}

/// Calls `work` once. On the desktop only tests use this, and they call it once in each frame.
pub fn work_between_frames(work: fn() -> bool) {
    work();
}

pub fn listen(_on_event: impl Fn(PageEvent) + 'static) {}

pub fn has_touch_screen() -> bool {
    false
}

pub fn show_title(_title: &str) {}

pub fn show_place(_fragment: &str, _has_dialog: bool) {}

pub fn stop_typing() {}

pub fn has_screen_reader() -> bool {
    false
}

pub fn show_outline(_json: &str) {}

pub fn alert_if_hidden(_news: &str) -> bool {
    false
}

pub fn address() -> Option<String> {
    None
}

pub fn has_server() -> bool {
    false
}

pub fn share(_link: &str, _on_shared: impl FnOnce() + 'static) -> bool {
    false
}

/// Returns a link to the site that `NINEFOLD_SITE` named at build time. Without one, the link is only a
/// fragment, which can still be pasted into the program.
pub fn link_to(fragment: &str) -> String {
    format!("{}#{fragment}", option_env!("NINEFOLD_SITE").unwrap_or_default())
}
