//! There is no page round a desktop's window.

use crate::platform::types::{PageEvent, StartWorker};

pub const WORKER: Option<StartWorker> = None;

pub fn answer_if_worker(
    _answer: fn(&str, &std::sync::Arc<crate::progress::Progress>) -> Option<String>,
) -> bool {
    false
}

/// Only tests have work for it here, and they give it one turn a frame.
pub fn work_between_frames(work: fn() -> bool) {
    work();
}

pub fn listen(_hear: impl Fn(PageEvent) + 'static) {}

pub fn has_touch_screen() -> bool {
    false
}

pub fn show_title(_title: &str) {}

pub fn show_place(_fragment: &str, _has_dialog: bool) {}

pub fn stop_typing() {}

/// Without a site to name, the link can still be pasted into the program.
pub fn link_to(fragment: &str) -> String {
    format!("{}#{fragment}", option_env!("NINEFOLD_SITE").unwrap_or_default())
}
