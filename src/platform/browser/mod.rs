//! A page in a browser. The other half of each function is in `assets/web`.

pub mod files;
#[cfg(feature = "gui")]
pub mod page;

#[cfg(feature = "gui")]
pub mod clipboard {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(js_namespace = page)]
    extern "C" {
        fn readClipboard();
        fn writeClipboard(text: &str, done: JsValue);
    }

    /// The text comes as an event of the page, as it does unasked for `Ctrl+V`.
    pub fn read(_hear: impl FnOnce(String) + Send + 'static) {
        readClipboard();
    }

    /// Copies `text`, and later calls `done` with the outcome. The error is the cause of the failure.
    pub fn write(text: &str, done: Box<dyn FnOnce(Result<(), String>) + Send>) {
        let report = move |cause: Option<String>| done(cause.map_or(Ok(()), Err));
        writeClipboard(text, Closure::once_into_js(report));
    }
}

#[cfg(feature = "gui")]
pub mod dialogs {
    use wasm_bindgen::prelude::*;

    use crate::platform::types::{FileAnswer, FileQuestion};

    #[wasm_bindgen(js_namespace = page)]
    extern "C" {
        fn pickFile();
    }

    /// A file to open comes as an event of the page, as one that is dropped does. A download has no dialog.
    pub fn ask_for_file(
        question: FileQuestion,
        _parent: Option<&winit::window::Window>,
        answer: impl FnOnce(FileAnswer) + Send + 'static,
    ) {
        if question.name.is_some() {
            return answer(FileAnswer::Unavailable);
        }
        pickFile();
        answer(FileAnswer::Cancelled);
    }
}

#[cfg(feature = "gui")]
pub mod ending {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(js_namespace = page)]
    extern "C" {
        fn whenHidden(save: JsValue);
    }

    /// A page is never asked to quit, and one that is out of sight can be ended with no word. If `save`
    /// fails, the browser asks before the page is left.
    pub fn listen(_quit: impl Fn() + Send + Sync + 'static, save: impl Fn() -> bool + Send + Sync + 'static) {
        whenHidden(Closure::<dyn Fn() -> bool>::new(save).into_js_value());
    }
}

#[cfg(feature = "gui")]
pub mod fonts {
    /// A page may not read the system's fonts.
    pub fn having(_letters: Vec<char>) -> Vec<crate::platform::types::Font> {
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

    /// The highest notes are far below half of this, and each sample is computed within the frame.
    const RATE: u32 = 16_000;

    pub fn play(voice: crate::platform::types::Voice) {
        let samples: Vec<f32> = (0..u32::MAX).map_while(|index| voice(index as f32 / RATE as f32)).collect();
        playSound(&samples, RATE);
    }
}
