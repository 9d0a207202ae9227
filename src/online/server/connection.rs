//! One WebSocket, from its first message to its close. Whatever goes wrong here ends only this connection.

use std::{convert::Infallible, sync::Arc, time::Duration};

use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use serde::{Deserialize, de::DeserializeOwned};
use tokio::time::{self, Instant};

use super::{
    Shared,
    limits::{self, Client, PATIENCE},
};
use crate::online::protocol::{self, HEARTBEAT, Join, MAX_SILENCE, Refusal, ServerMessage};

/// Why a connection ends.
enum Ending {
    Refused(Refusal),
    /// The client has left, or has stopped reading.
    Gone,
}

impl From<Refusal> for Ending {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

pub async fn serve(mut socket: WebSocket, shared: Arc<Shared>, id: String, client: Client) {
    let Err(Ending::Refused(refusal)) = converse(&mut socket, &shared, &id, client).await else {
        // Reading once more sends the answer to the client's own close frame.
        return drop(time::timeout(Duration::ZERO, socket.recv()).await);
    };
    let close = Message::Close(Some(CloseFrame { code: close_code::POLICY, reason: "".into() }));
    if send(&mut socket, &refusal.into()).await.is_ok() && send_frame(&mut socket, close).await.is_ok() {
        // Closing a socket that has unread data resets it, which could overtake the refusal.
        time::sleep(Duration::from_millis(250)).await;
    }
}

async fn converse(
    socket: &mut WebSocket,
    shared: &Shared,
    id: &str,
    client: Client,
) -> Result<Infallible, Ending> {
    let _ticket = shared.limits.sockets.admit(client)?;
    shared.limits.count_join(client)?;
    let first = time::timeout(PATIENCE, socket.recv()).await.map_err(|_| Refusal::Idle)?;
    let join = parse_join(&text_of(first)?.ok_or(Refusal::Malformed)?)?;
    let id = id.parse().map_err(|_| Refusal::NoSuchRoom)?;
    let mut visit = shared.rooms.join(id, &join, || shared.limits.count_new_room(client))?;
    drop(join);

    let (limiter, mut last_heard) = (limits::message_limiter(), Instant::now());
    let mut heartbeat = time::interval_at(last_heard + HEARTBEAT, HEARTBEAT);
    loop {
        // In this order, a client is told of a change before its next action is judged.
        tokio::select! {
            biased;
            view = visit.next_view() => send(socket, &ServerMessage::Room(Box::new(view))).await?,
            frame = socket.recv() => {
                last_heard = Instant::now();
                limiter.check().map_err(|_| Refusal::TooFast)?;
                if let Some(text) = text_of(frame)? && let Err(error) = visit.act(parse(&text)?) {
                    send(socket, &error.into()).await?;
                }
            }
            _ = heartbeat.tick() => {
                if last_heard.elapsed() > MAX_SILENCE {
                    return Err(Refusal::Idle.into());
                }
                send(socket, &ServerMessage::Alive).await?;
                // A browser answers a ping by itself, even for a hidden tab whose timers have stopped.
                send_frame(socket, Message::Ping(Vec::new().into())).await?;
            }
        }
    }
}

/// Returns the text of a frame, or `None` for a ping or a pong.
fn text_of(frame: Option<Result<Message, axum::Error>>) -> Result<Option<String>, Ending> {
    match frame {
        Some(Ok(Message::Text(text))) => Ok(Some(text.to_string())),
        Some(Ok(Message::Ping(_) | Message::Pong(_))) => Ok(None),
        Some(Ok(Message::Binary(_)) | Err(_)) => Err(Refusal::Malformed.into()),
        Some(Ok(Message::Close(_))) | None => Err(Ending::Gone),
    }
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Refusal> {
    serde_json::from_str(text).map_err(|_| Refusal::Malformed)
}

fn parse_join(text: &str) -> Result<Join, Refusal> {
    /// The one field that every version of the protocol has.
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }

    if parse::<Versioned>(text)?.version != u64::from(protocol::VERSION) {
        return Err(Refusal::Version);
    }
    Some(parse::<Join>(text)?).filter(|join| (32..=64).contains(&join.key.len())).ok_or(Refusal::Malformed)
}

async fn send(socket: &mut WebSocket, message: &ServerMessage) -> Result<(), Ending> {
    send_frame(socket, Message::text(protocol::to_text(message))).await
}

async fn send_frame(socket: &mut WebSocket, frame: Message) -> Result<(), Ending> {
    time::timeout(PATIENCE, socket.send(frame)).await.ok().and_then(Result::ok).ok_or(Ending::Gone)
}
