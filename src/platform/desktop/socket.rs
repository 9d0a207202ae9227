//! A WebSocket client that reconnects by itself. `assets/web/scripts/sockets.js` does the same in a browser.

use std::{
    thread,
    time::{Duration, Instant},
};

use futures_util::{SinkExt, StreamExt};
use tokio::{runtime, sync::mpsc, time};
use tokio_tungstenite::tungstenite::{Message, protocol::WebSocketConfig};

use crate::platform::types::SocketEvent;

/// The wait before reconnecting doubles from the first of these to the second.
const MIN_DELAY: Duration = Duration::from_millis(250);
const MAX_DELAY: Duration = Duration::from_secs(5);
/// The limit on what a server can make the program hold in memory.
const MAX_MESSAGE_BYTES: usize = 64 * 1024;

/// A connection with a thread of its own. Dropping it closes the connection.
pub struct Socket(mpsc::UnboundedSender<String>);

impl Socket {
    /// Connects to `url`, and again whenever the connection ends or has been silent for `max_silence`.
    /// `on_event` is called outside frames. Any text that it returns is sent at once.
    pub fn open(
        url: String,
        max_silence: Duration,
        mut on_event: impl FnMut(SocketEvent) -> Option<String> + Send + 'static,
    ) -> Self {
        let (sender, mut outgoing) = mpsc::unbounded_channel();
        thread::spawn(move || {
            let mut delay = MIN_DELAY;
            while !outgoing.is_closed() {
                let start = Instant::now();
                if let Ok(runtime) = runtime::Builder::new_current_thread().enable_all().build() {
                    runtime.block_on(converse(&url, max_silence, &mut outgoing, &mut on_event));
                }
                on_event(SocketEvent::Closed);
                delay = if start.elapsed() > MAX_DELAY { MIN_DELAY } else { MAX_DELAY.min(2 * delay) };
                // Jitter keeps the players of a restarted server from all returning at once.
                thread::sleep(delay.mul_f32(rand::random_range(0.5..1.0)));
            }
        });
        Self(sender)
    }

    /// Sends `text` if the socket is connected, and otherwise drops it.
    pub fn send(&self, text: String) {
        self.0.send(text).ok();
    }
}

/// Runs one connection until it ends, for whatever reason.
async fn converse(
    url: &str,
    max_silence: Duration,
    outgoing: &mut mpsc::UnboundedReceiver<String>,
    on_event: &mut impl FnMut(SocketEvent) -> Option<String>,
) -> Option<()> {
    let config = WebSocketConfig::default().max_frame_size(Some(MAX_MESSAGE_BYTES));
    let config = config.max_message_size(Some(MAX_MESSAGE_BYTES));
    let connecting = tokio_tungstenite::connect_async_with_config(url, Some(config), true);
    let (mut stream, _) = time::timeout(max_silence, connecting).await.ok()?.ok()?;
    while outgoing.try_recv().is_ok() {}
    if outgoing.is_closed() {
        return None;
    }
    let (mut to_send, mut last_heard) = (on_event(SocketEvent::Opened), time::Instant::now());
    loop {
        if let Some(text) = to_send {
            time::timeout(max_silence, stream.send(Message::text(text))).await.ok()?.ok()?;
        }
        to_send = tokio::select! {
            text = outgoing.recv() => Some(text?),
            frame = time::timeout_at(last_heard + max_silence, stream.next()) => {
                last_heard = time::Instant::now();
                match frame.ok()??.ok()? {
                    Message::Text(text) => on_event(SocketEvent::Text(text.to_string())),
                    _ => None,
                }
            }
        };
    }
}
