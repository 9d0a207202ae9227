//! The server: a WebSocket for each live game at `/rooms/ID`, and the site's files at every other path.
//!
//! Each connection is a task (`connection`). The tasks of one game share an open room (`rooms`), which is
//! written to its file (`store`) before anyone is told of a change. Rooms share nothing but the `limits`, so
//! several servers can divide the games between them.

mod connection;
mod limits;
mod rooms;
mod site;
mod store;

use std::{
    io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    sync::Arc,
    time::Duration,
};

use axum::{
    Extension, Router,
    extract::{Path, Request, State, WebSocketUpgrade},
    http::HeaderMap,
    response::Response,
    routing::get,
};
use hyper::{
    body::Incoming,
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{net::TcpListener, runtime::Runtime, task, time};

use self::{
    limits::{Client, ConnectionCounter, Limits},
    rooms::Rooms,
    site::Site,
    store::Store,
};
use super::{ServerOptions, address::ServerAddress};
use crate::wording::io_error;

/// A running server. Dropping it stops the server, which loses nothing.
pub struct Server {
    _runtime: Runtime,
    address: SocketAddr,
    has_site: bool,
}

/// What all connections share.
struct Shared {
    rooms: Rooms,
    limits: Limits,
    site: Option<Site>,
}

impl Server {
    /// Starts listening. The error is one line for the user.
    pub fn start(options: &ServerOptions) -> Result<Self, String> {
        let site = options.site.as_deref().map(Site::open).transpose()?;
        let store = Store::open(&options.rooms).map_err(|error| {
            format!("games cannot be kept in {}: {}", options.rooms.display(), io_error(&error))
        })?;
        // Each connection is an open file, and many systems allow only 1,024 of those until asked.
        rlimit::increase_nofile_limit(u64::MAX).ok();
        let listen = || -> io::Result<_> {
            let runtime = Runtime::new()?;
            let listener = runtime.block_on(TcpListener::bind(options.address))?;
            Ok((listener.local_addr()?, listener, runtime))
        };
        let (address, listener, runtime) = listen().map_err(|error| {
            let cause = match error.kind() {
                io::ErrorKind::AddrInUse => "another program is using that port".to_owned(),
                io::ErrorKind::AddrNotAvailable => "this machine has no such address".to_owned(),
                _ => io_error(&error),
            };
            format!("cannot listen at {}: {cause}", options.address)
        })?;
        let has_site = site.is_some();
        let shared = Arc::new(Shared { rooms: Rooms::new(store), limits: Limits::new(), site });
        shared.rooms.store.remove_idle();
        runtime.spawn(tidy(Arc::clone(&shared)));
        runtime.spawn(accept(listener, shared));
        Ok(Self { _runtime: runtime, address, has_site })
    }

    /// Returns the address at which this machine reaches the server.
    pub fn local_address(&self) -> ServerAddress {
        let loopback =
            if self.address.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() };
        self.address_or(|| Some(loopback)).unwrap_or_else(|| self.address.into())
    }

    /// Returns the address to give to others: the one on the local network, if the server listens there.
    pub fn public_address(&self) -> ServerAddress {
        self.address_or(|| local_ip_address::local_ip().ok()).unwrap_or_else(|| self.local_address())
    }

    /// Returns the address that the server listens at or, if it listens at all of them, the one from `choose`.
    fn address_or(&self, choose: impl FnOnce() -> Option<IpAddr>) -> Option<ServerAddress> {
        let ip = Some(self.address.ip()).filter(|ip| !ip.is_unspecified()).or_else(choose)?;
        Some(SocketAddr::new(ip, self.address.port()).into())
    }

    pub fn has_site(&self) -> bool {
        self.has_site
    }
}

/// Forgets idle rooms and old rate limits, every hour.
async fn tidy(shared: Arc<Shared>) {
    loop {
        time::sleep(Duration::from_hours(1)).await;
        task::block_in_place(|| shared.rooms.store.remove_idle());
        shared.limits.forget_old_clients();
    }
}

/// Serves HTTP on each new connection. This is written out because `axum::serve` sets no time limits.
async fn accept(listener: TcpListener, shared: Arc<Shared>) {
    let router =
        Router::new().route("/rooms/{id}", get(upgrade)).fallback(get(serve_file)).with_state(shared);
    let counter = ConnectionCounter::default();
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            // The usual cause is too many open files, which ends when another connection closes.
            time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let Ok(ticket) = counter.admit(Client::of(peer.ip(), &HeaderMap::new())) else { continue };
        // Nagle's algorithm would hold a move back until the previous message had been acknowledged.
        stream.set_nodelay(true).ok();
        let router = TowerToHyperService::new(router.clone());
        let service = service_fn(move |mut request: Request<Incoming>| {
            request.extensions_mut().insert(peer.ip());
            router.call(request)
        });
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(limits::PATIENCE)
            .max_buf_size(limits::MAX_HTTP_HEADER_BYTES)
            .serve_connection(TokioIo::new(stream), service)
            .with_upgrades();
        tokio::spawn(async move {
            time::timeout(limits::MAX_DOWNLOAD_TIME, connection).await.ok();
            drop(ticket);
        });
    }
}

async fn upgrade(
    State(shared): State<Arc<Shared>>,
    Extension(peer): Extension<IpAddr>,
    Path(id): Path<String>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let client = Client::of(peer, &headers);
    // The default buffers would take 128 kB for each connection.
    let upgrade = upgrade.read_buffer_size(limits::MAX_MESSAGE_BYTES).write_buffer_size(0);
    let upgrade =
        upgrade.max_frame_size(limits::MAX_MESSAGE_BYTES).max_message_size(limits::MAX_MESSAGE_BYTES);
    upgrade.on_upgrade(move |socket| connection::serve(socket, shared, id, client))
}

async fn serve_file(State(shared): State<Arc<Shared>>, request: Request) -> Response {
    site::respond(shared.site.as_ref(), request).await
}
