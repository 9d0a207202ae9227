//! A WebSocket client that reconnects by itself, in `assets/web/scripts/sockets.js`. `desktop::socket`
//! documents the functions.

use std::time::Duration;

use wasm_bindgen::prelude::*;

use crate::platform::types::SocketEvent;

#[wasm_bindgen(js_namespace = page)]
extern "C" {
    fn openSocket(url: &str, max_silence_ms: u32, on_event: JsValue) -> u32;
    fn sendOnSocket(id: u32, text: &str);
    fn closeSocket(id: u32);
}

/// The script's id for a socket. The JavaScript object itself is not `Send`, so a resource could not hold it.
pub struct Socket(u32);

impl Socket {
    pub fn open(
        url: String,
        max_silence: Duration,
        mut on_event: impl FnMut(SocketEvent) -> Option<String> + Send + 'static,
    ) -> Self {
        let translate = move |kind: String, text: String| {
            on_event(match kind.as_str() {
                "opened" => SocketEvent::Opened,
                "text" => SocketEvent::Text(text),
                _ => SocketEvent::Closed,
            })
        };
        let callback = Closure::<dyn FnMut(String, String) -> Option<String>>::new(translate);
        Self(openSocket(&url, max_silence.as_millis() as u32, callback.into_js_value()))
    }

    pub fn send(&self, text: String) {
        sendOnSocket(self.0, &text);
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        closeSocket(self.0);
    }
}
