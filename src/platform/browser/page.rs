//! The page round the canvas, and its workers.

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
    /// Puts `fragment` in the address, to come back to after a reload. A dialog gets a step in the history.
    #[wasm_bindgen(js_name = showPlace)]
    pub fn show_place(fragment: &str, has_dialog: bool);
    /// The page's address with `fragment`.
    #[wasm_bindgen(js_name = linkTo)]
    pub fn link_to(fragment: &str) -> String;
    /// Closes a keyboard that is on the screen, and sends keys to the canvas again.
    #[wasm_bindgen(js_name = stopTyping)]
    pub fn stop_typing();

    fn addListener(hear: JsValue);
    fn workBetweenFrames(work: JsValue);
    fn startWorker(request: &str, watch: JsValue, finish: JsValue);
    fn workerRequest() -> Option<String>;
    fn reportProgress(share: f32);
    fn reportAnswer(answer: Option<String>);
}

pub const WORKER: Option<StartWorker> = Some(|request, progress, answer| {
    let watch = Closure::<dyn Fn(f32) -> bool>::new(move |share: f32| {
        progress.set((share * 1000.0) as u64, 1000);
        progress.is_cancelled()
    });
    let finish = Closure::once_into_js(move |text: Option<String>| _ = text.map(answer));
    startWorker(&request, watch.into_js_value(), finish);
});

/// A worker runs the same program as the page. Tells whether this is one.
pub fn answer_if_worker(answer: fn(&str, &Arc<Progress>) -> Option<String>) -> bool {
    let progress = Arc::new(Progress::reporting_to(reportProgress));
    workerRequest().map(|request| reportAnswer(answer(&request, &progress))).is_some()
}

/// Calls `work`, in place of any earlier, whenever the page has nothing else to do, until it gives false.
pub fn work_between_frames(work: fn() -> bool) {
    workBetweenFrames(Closure::<dyn Fn() -> bool>::new(work).into_js_value());
}

/// The first event is the link that the page was opened with.
pub fn listen(hear: impl Fn(PageEvent) + 'static) {
    let translate = move |kind: String, text: String| {
        hear(match kind.as_str() {
            "file" => PageEvent::File(text.into()),
            "pasted" => PageEvent::Pasted(text),
            "typed" => PageEvent::Typed,
            "link" => PageEvent::Link(text),
            "back" => PageEvent::Back,
            "warning" => PageEvent::Warning(text),
            _ => PageEvent::Error(text),
        });
    };
    addListener(Closure::<dyn Fn(String, String)>::new(translate).into_js_value());
}
