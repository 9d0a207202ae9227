//! The limits on sizes, rates and numbers, which keep one client from spoiling the server for the rest.
//!
//! They are chosen to be far above what people do, and were not measured. `docs/server.md` states them.

use std::{
    collections::HashMap,
    net::{IpAddr, Ipv6Addr},
    num::NonZeroU32,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use axum::http::HeaderMap;
use governor::{DefaultDirectRateLimiter, DefaultKeyedRateLimiter, Quota, RateLimiter};

use crate::online::protocol::Refusal;

pub const MAX_MESSAGE_BYTES: usize = 1024;
pub const MAX_HTTP_HEADER_BYTES: usize = 16 * 1024;
/// How long a client may take to send its HTTP headers or its first message, or to take a message.
pub const PATIENCE: Duration = Duration::from_secs(10);
/// How long a connection that does not become a WebSocket may last.
pub const MAX_DOWNLOAD_TIME: Duration = Duration::from_mins(10);
pub const MAX_ROOMS: usize = 100_000;
pub const MAX_ROOM_IDLE_TIME: Duration = Duration::from_hours(30 * 24);
/// A player needs more than one, because a connection that has died is only noticed later.
pub const MAX_CONNECTIONS_PER_SEAT: u16 = 8;
pub const MAX_WATCHERS: u16 = 50;
const MAX_CONNECTIONS: usize = 20_000;
/// A whole school can share one address.
const MAX_CONNECTIONS_PER_CLIENT: usize = 500;
const JOINS_PER_MINUTE: NonZeroU32 = NonZeroU32::new(600).unwrap();
const NEW_ROOMS_PER_HOUR: NonZeroU32 = NonZeroU32::new(120).unwrap();
const MESSAGES_PER_SECOND: NonZeroU32 = NonZeroU32::new(10).unwrap();
const MESSAGE_BURST: NonZeroU32 = NonZeroU32::new(200).unwrap();

/// The address that limits are counted against. It is `None` on this machine and its local network, where the
/// peer may be a proxy that stands for many people.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Client(Option<IpAddr>);

impl Client {
    /// Believes the header `X-Real-IP` only from a local `peer`, since anyone can send it.
    pub fn of(peer: IpAddr, headers: &HeaderMap) -> Self {
        let is_local = match peer.to_canonical() {
            IpAddr::V4(ip) => ip.is_loopback() || ip.is_private(),
            IpAddr::V6(ip) => ip.is_loopback() || ip.is_unique_local(),
        };
        let forwarded = || headers.get("x-real-ip")?.to_str().ok()?.parse::<IpAddr>().ok();
        let ip = if is_local { forwarded() } else { Some(peer) };
        Self(ip.map(|ip| match ip.to_canonical() {
            // One household has a whole /64.
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
            ip @ IpAddr::V4(_) => ip,
        }))
    }
}

pub struct Limits {
    pub sockets: ConnectionCounter,
    joins: DefaultKeyedRateLimiter<IpAddr>,
    new_rooms: DefaultKeyedRateLimiter<IpAddr>,
}

impl Limits {
    pub fn new() -> Self {
        Self {
            sockets: ConnectionCounter::default(),
            joins: RateLimiter::keyed(Quota::per_minute(JOINS_PER_MINUTE)),
            new_rooms: RateLimiter::keyed(Quota::per_hour(NEW_ROOMS_PER_HOUR)),
        }
    }

    pub fn count_join(&self, client: Client) -> Result<(), Refusal> {
        count(&self.joins, client)
    }

    pub fn count_new_room(&self, client: Client) -> Result<(), Refusal> {
        count(&self.new_rooms, client)
    }

    pub fn forget_old_clients(&self) {
        self.joins.retain_recent();
        self.new_rooms.retain_recent();
    }
}

fn count(limiter: &DefaultKeyedRateLimiter<IpAddr>, client: Client) -> Result<(), Refusal> {
    client.0.map_or(Ok(()), |ip| limiter.check_key(&ip).map_err(|_| Refusal::TooFast))
}

/// Returns the rate limiter for the frames of one connection.
pub fn message_limiter() -> DefaultDirectRateLimiter {
    RateLimiter::direct(Quota::per_second(MESSAGES_PER_SECOND).allow_burst(MESSAGE_BURST))
}

/// Counts open connections, in all and by client.
#[derive(Clone, Default)]
pub struct ConnectionCounter(Arc<Mutex<(usize, HashMap<Client, usize>)>>);

/// One connection's place in the count, which it gives up when dropped.
pub struct Ticket(ConnectionCounter, Client);

impl ConnectionCounter {
    pub fn admit(&self, client: Client) -> Result<Ticket, Refusal> {
        let (total, by_client) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if *total >= MAX_CONNECTIONS {
            return Err(Refusal::ServerFull);
        }
        let own = by_client.entry(client).or_default();
        if client.0.is_some() && *own >= MAX_CONNECTIONS_PER_CLIENT {
            return Err(Refusal::TooFast);
        }
        *own += 1;
        *total += 1;
        Ok(Ticket(self.clone(), client))
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let Self(counter, client) = self;
        let (total, by_client) = &mut *counter.0.lock().unwrap_or_else(PoisonError::into_inner);
        *total -= 1;
        if let Some(own @ 2..) = by_client.remove(client) {
            by_client.insert(*client, own - 1);
        }
    }
}
