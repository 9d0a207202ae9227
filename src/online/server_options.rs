//! Where a server listens, what it serves and where it keeps its games.

use std::{
    env,
    net::SocketAddr,
    path::{Path, PathBuf},
};

pub const DEFAULT_PORT: u16 = 8909;

#[derive(Clone, Debug)]
pub struct ServerOptions {
    /// With port 0, the system picks a free one.
    pub address: SocketAddr,
    /// The folder of the web site, if one is to be served.
    pub site: Option<PathBuf>,
    /// The folder in which the rooms are stored.
    pub rooms: PathBuf,
}

impl ServerOptions {
    /// Returns the options that serve the site of a release archive, and keep rooms in the `data` folder.
    pub fn new(address: SocketAddr, data: &Path) -> Self {
        Self { address, site: bundled_site(), rooms: data.join("rooms") }
    }
}

/// Finds the site beside the program, or in its macOS bundle. `offline.js` tells it from any other folder that
/// happens to be called `site`, which must not be published.
fn bundled_site() -> Option<PathBuf> {
    let program = env::current_exe().ok()?.canonicalize().ok()?;
    let places = ["site", "../Resources/site"].map(|place| program.with_file_name(place));
    places.into_iter().find(|site| site.join("offline.js").exists())
}
