//! The stand-in for `server` in a browser, where nothing can listen.

use super::{ServerOptions, address::ServerAddress};

pub enum Server {}

impl Server {
    pub fn start(_: &ServerOptions) -> Result<Self, String> {
        Err("a browser cannot be a server".to_owned())
    }

    pub fn local_address(&self) -> ServerAddress {
        match *self {}
    }

    pub fn public_address(&self) -> ServerAddress {
        match *self {}
    }

    pub fn has_site(&self) -> bool {
        match *self {}
    }
}
