//! The web page that hosts the canvas: its title, URL and events, and its web workers.

use std::sync::Arc;

use wasm_bindgen::prelude::*;

use crate::{
    platform::types::{PageEvent, StartWorker},
    progress::Progress,
};

#[wasm_bindgen(js_namespace = page)]
extern "C" {
    #[wasm_bindgen(js_name = hasTouchScreen)]
    pub fn has_touch_screen() -> bool;
    #[wasm_bindgen(js_name = showTitle)]
    pub fn show_title(title: &str);
    /// Puts `fragment` in the URL, so that a reload returns to the same screen. An open dialog adds a history
    /// entry, so that Back closes it.
    #[wasm_bindgen(js_name = showPlace)]
    pub fn show_place(fragment: &str, has_dialog: bool);
    /// Returns the page's URL with `fragment`.
    #[wasm_bindgen(js_name = linkTo)]
    pub fn link_to(fragment: &str) -> String;
    /// Closes the on-screen keyboard, and returns the keyboard focus to the canvas.
    #[wasm_bindgen(js_name = stopTyping)]
    pub fn stop_typing();
    /// If the page is hidden, puts `news` in its title until it is shown again, and returns `true`.
    #[wasm_bindgen(js_name = alertIfHidden)]
    pub fn alert_if_hidden(news: &str) -> bool;
    /// Returns whether the player has turned on the page's support for screen readers.
    #[wasm_bindgen(js_name = hasScreenReader)]
    pub fn has_screen_reader() -> bool;
    /// Gives screen readers the controls and the text of the canvas, as JSON.
    #[wasm_bindgen(js_name = showOutline)]
    pub fn show_outline(json: &str);
    /// Returns the URL of the page.
    pub fn address() -> Option<String>;
    /// Returns whether the page came from `ninefold serve`, and not from a static host.
    #[wasm_bindgen(js_name = hasServer)]
    pub fn has_server() -> bool;

    fn shareLink(link: &str, on_shared: JsValue) -> bool;
    fn addListener(on_event: JsValue);
    fn workBetweenFrames(work: JsValue);
    fn startWorker(request: &str, watch: JsValue, finish: JsValue);
    fn workerRequest() -> Option<String>;
    fn reportProgress(share: f32);
    fn reportAnswer(answer: Option<String>);
}

/// Runs a request in a web worker, relaying its progress and any cancellation.
pub const WORKER: Option<StartWorker> = Some(|request, progress, answer| {
    let watch = Closure::<dyn Fn(f32) -> bool>::new(move |share: f32| {
        progress.set((share * 1000.0) as u64, 1000);
        progress.is_cancelled()
    });
    let finish = Closure::once_into_js(move |text: Option<String>| _ = text.map(answer));
    startWorker(&request, watch.into_js_value(), finish);
});

/// Workers run the same program as the page. In a worker, this answers the request and returns `true`.
pub fn answer_if_worker(answer: fn(&str, &Arc<Progress>) -> Option<String>) -> bool {
    let progress = Arc::new(Progress::reporting_to(reportProgress));
    workerRequest().map(|request| reportAnswer(answer(&request, &progress))).is_some()
}

/// Offers `link` in the system's share sheet, and calls `on_shared` unless the player cancels. Returns `false`
/// if there is no share sheet.
pub fn share(link: &str, on_shared: impl FnOnce() + 'static) -> bool {
    shareLink(link, Closure::once_into_js(on_shared))
}

/// Calls `work` whenever the page is idle, until it returns `false`. This replaces any earlier callback.
pub fn work_between_frames(work: fn() -> bool) {
    workBetweenFrames(Closure::<dyn Fn() -> bool>::new(work).into_js_value());
}

/// Calls `on_event` for each event of the page. The first is the link with which the page was opened.
pub fn listen(on_event: impl Fn(PageEvent) + 'static) {
    let translate = move |kind: String, text: String| {
        on_event(match kind.as_str() {
            "file" => PageEvent::File(text.into()),
            "pasted" => PageEvent::Pasted(text),
            "typed" => PageEvent::Typed,
            "link" => PageEvent::Link(text),
            "pressed" => PageEvent::Pressed(text.parse().unwrap_or_default()),
            "back" => PageEvent::Back,
            "warning" => PageEvent::Warning(text),
            _ => PageEvent::Error(text),
        });
    };
    addListener(Closure::<dyn Fn(String, String)>::new(translate).into_js_value());
}
