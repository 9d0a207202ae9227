//! The rooms that someone is connected to, and who sits where. Other rooms exist only on disk.
//!
//! An open room is the value of a `watch` channel, which serves as its lock and wakes its connections after a
//! change. The channel keeps only the latest value, so a slow reader skips ahead and never builds up a queue.

use std::{
    collections::HashMap,
    io,
    sync::{Mutex, PoisonError},
};

use sha2::{Digest, Sha256};
use tokio::sync::watch;

use super::{
    limits::{MAX_CONNECTIONS_PER_SEAT, MAX_ROOMS, MAX_WATCHERS},
    store::{Store, StoredRoom},
};
use crate::{
    online::{
        game::{GameId, SharedGame},
        protocol::{Join, Refusal, RoomView},
        room::{Action, ActionError, Room, Seat},
    },
    wording::{io_error, warn},
};

struct OpenRoom {
    stored: StoredRoom,
    /// The numbers of connections of the host, the guest and the watchers.
    connections: [u16; 3],
}

/// Returns the index of `seat` in [`OpenRoom::connections`].
fn index_of(seat: Option<Seat>) -> usize {
    seat.map_or(2, |seat| seat as usize)
}

pub struct Rooms {
    pub store: Store,
    /// Joining and leaving hold this lock throughout, so a room is never open twice.
    open: Mutex<HashMap<GameId, watch::Sender<OpenRoom>>>,
}

/// Tells the server's operator why a room's file failed. The player learns only that it did.
fn report(id: GameId, error: &io::Error) -> Refusal {
    warn(format_args!("the file of room {id} could not be used: {}", io_error(error)));
    Refusal::Storage
}

impl Rooms {
    pub fn new(store: Store) -> Self {
        Self { store, open: Mutex::default() }
    }

    /// Enters a room, in the seat that the key holds, or else in a free one, or else as a watcher. Before making
    /// a room it asks `may_create`.
    pub fn join(
        &self,
        id: GameId,
        join: &Join,
        may_create: impl FnOnce() -> Result<(), Refusal>,
    ) -> Result<Visit<'_>, Refusal> {
        let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        let room = if let Some(room) = open.get(&id) {
            room.clone()
        } else {
            let stored = self.read_or_create(id, join, may_create)?;
            watch::Sender::new(OpenRoom { stored, connections: [0; 3] })
        };
        let mut seat = Ok(None);
        room.send_if_modified(|room| {
            seat = self.seat_in(room, id, &join.key);
            matches!(seat, Ok(Some(_)))
        });
        let seat = seat?;
        open.insert(id, room.clone());
        let mut changes = room.subscribe();
        changes.mark_changed();
        Ok(Visit { rooms: self, id, seat, room, changes })
    }

    fn read_or_create(
        &self,
        id: GameId,
        join: &Join,
        may_create: impl FnOnce() -> Result<(), Refusal>,
    ) -> Result<StoredRoom, Refusal> {
        if let Some(stored) = self.store.read(id).map_err(|error| report(id, &error))? {
            return Ok(stored);
        }
        let kind = join.create.as_ref().ok_or(Refusal::NoSuchRoom)?.kind();
        if self.store.count() >= MAX_ROOMS {
            return Err(Refusal::ServerFull);
        }
        may_create().map(|()| StoredRoom::new(Room::new(SharedGame::new(kind))))
    }

    fn seat_in(&self, room: &mut OpenRoom, id: GameId, key: &str) -> Result<Option<Seat>, Refusal> {
        let (hash, taken) = (format!("{:.32x}", Sha256::digest(key)), &room.stored.key_hashes);
        let place = taken.iter().position(|known| *known == hash).unwrap_or(taken.len());
        let seat = [Seat::Host, Seat::Guest].get(place).copied();
        if seat.is_some() && place == taken.len() {
            let mut stored = room.stored.clone();
            stored.key_hashes.push(hash);
            stored.room.has_guest = seat == Some(Seat::Guest);
            self.store.write(id, &stored).map_err(|error| report(id, &error))?;
            room.stored = stored;
        }
        let count = &mut room.connections[index_of(seat)];
        if *count >= if seat.is_some() { MAX_CONNECTIONS_PER_SEAT } else { MAX_WATCHERS } {
            return Err(Refusal::RoomFull);
        }
        *count += 1;
        Ok(seat)
    }
}

/// One connection's presence in a room, which ends when this is dropped.
pub struct Visit<'a> {
    rooms: &'a Rooms,
    id: GameId,
    seat: Option<Seat>,
    room: watch::Sender<OpenRoom>,
    changes: watch::Receiver<OpenRoom>,
}

impl Visit<'_> {
    /// Returns the room as it is now, the first time at once and afterwards when it has changed.
    pub async fn next_view(&mut self) -> RoomView {
        // This cannot fail while the visit holds a sender.
        self.changes.changed().await.ok();
        let OpenRoom { stored, connections: [host, guest, _] } = &*self.changes.borrow_and_update();
        RoomView { seat: self.seat, present: [*host > 0, *guest > 0], room: stored.room.clone() }
    }

    /// Applies `action` and stores the result. Only then is the room changed, and everyone in it told.
    pub fn act(&self, action: Action) -> Result<(), ActionError> {
        let seat = self.seat.ok_or(ActionError::Watching)?;
        let mut result = Ok(());
        self.room.send_if_modified(|OpenRoom { stored, .. }| {
            result = stored.room.apply(seat, action).and_then(|next| {
                let before = std::mem::replace(&mut stored.room, next);
                self.rooms.store.write(self.id, stored).map_err(|error| {
                    report(self.id, &error);
                    stored.room = before;
                    ActionError::NotStored
                })
            });
            result.is_ok()
        });
        result
    }
}

impl Drop for Visit<'_> {
    fn drop(&mut self) {
        let mut open = self.rooms.open.lock().unwrap_or_else(PoisonError::into_inner);
        self.room.send_if_modified(|room| {
            room.connections[index_of(self.seat)] -= 1;
            if room.connections == [0; 3] {
                open.remove(&self.id);
            }
            self.seat.is_some()
        });
    }
}
