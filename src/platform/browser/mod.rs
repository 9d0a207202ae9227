//! The platform layer for WebAssembly in a browser. Most functions call JavaScript in `assets/web`.

pub mod files;
#[cfg(feature = "gui")]
pub mod page;
#[cfg(feature = "gui")]
pub mod socket;
pub mod text;

#[cfg(feature = "gui")]
pub mod clipboard {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(js_namespace = page)]
    extern "C" {
        fn readClipboard();
        fn writeClipboard(text: &str, done: JsValue);
    }

    /// Requests the clipboard's text. It arrives as a `PageEvent::Pasted`, as for `Ctrl+V`, so the callback
    /// is unused.
    pub fn read(_on_text: impl FnOnce(String) + Send + 'static) {
        readClipboard();
    }

    /// Copies `text`, and later calls `done` with the outcome. An error describes the cause of the failure.
    pub fn write(text: &str, done: Box<dyn FnOnce(Result<(), String>) + Send>) {
        let report = move |cause: Option<String>| done(cause.map_or(Ok(()), Err));
        writeClipboard(text, Closure::once_into_js(report));
    }
}

#[cfg(feature = "gui")]
pub mod dialogs {
    use wasm_bindgen::prelude::*;

    use crate::platform::types::{FileDialogOptions, FileDialogResult};

    #[wasm_bindgen(js_namespace = page)]
    extern "C" {
        fn pickFile();
    }

    /// Opens the browser's file picker. The chosen file arrives as a `PageEvent::File`, like a dropped one,
    /// so the answer here is always `Cancelled`. There is no dialog for saving, because files are downloaded.
    pub fn ask_for_file(
        question: FileDialogOptions,
        _parent: Option<&winit::window::Window>,
        answer: impl FnOnce(FileDialogResult) + Send + 'static,
    ) {
        if question.name.is_some() {
            return answer(FileDialogResult::Unavailable);
        }
        pickFile();
        answer(FileDialogResult::Cancelled);
    }
}

#[cfg(feature = "gui")]
pub mod ending {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(js_namespace = page)]
    extern "C" {
        fn whenHidden(save: JsValue);
    }

    /// Calls `save` whenever the page is hidden, since a hidden page can be killed without warning. If `save`
    /// returns `false`, the browser asks for confirmation before leaving. A page is never asked to quit.
    pub fn listen(_quit: impl Fn() + Send + Sync + 'static, save: impl Fn() -> bool + Send + Sync + 'static) {
        whenHidden(Closure::<dyn Fn() -> bool>::new(save).into_js_value());
    }
}

#[cfg(feature = "gui")]
pub mod fonts {
    /// Returns no fonts, because a page may not read the system's.
    pub fn fonts_covering(_letters: Vec<char>) -> Vec<crate::platform::types::Font> {
        Vec::new()
    }
}

#[cfg(feature = "gui")]
pub mod sound {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(js_namespace = page)]
    extern "C" {
        fn playSound(samples: &[f32], rate: u32);
    }

    /// The sample rate in hertz. It is low because a whole sound is computed within one frame, and the
    /// highest notes are still far below the Nyquist limit.
    const RATE: u32 = 16_000;

    pub fn play(voice: crate::platform::types::Voice) {
        let samples: Vec<f32> = (0..u32::MAX).map_while(|index| voice(index as f32 / RATE as f32)).collect();
        playSound(&samples, RATE);
    }
}
