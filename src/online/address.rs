//! The address of a server, as people type it and as links carry it.

use std::{
    fmt,
    net::{IpAddr, SocketAddr},
    str::FromStr,
};

use super::game::GameId;

/// The URL of a server's folder, such as `https://example.org/games/`. Its form is canonical, so two addresses
/// can be compared. It has only ASCII and no user name, so it cannot look like another host's.
#[derive(Clone, Debug, PartialEq)]
pub struct ServerAddress(String);

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("an address is like https://example.org/games or 192.168.1.5:8909")]
pub struct ParseAddressError;

impl ServerAddress {
    pub fn socket_url(&self, id: GameId) -> String {
        format!("{}rooms/{id}", self.0.replacen("http", "ws", 1))
    }

    /// Returns the host's name or number, with the port if there is one.
    pub fn host(&self) -> &str {
        self.0.split('/').nth(2).unwrap_or_default()
    }

    pub fn port(&self) -> Option<u16> {
        self.host().rsplit_once(':')?.1.parse().ok()
    }

    pub fn is_secure(&self) -> bool {
        self.0.starts_with("https")
    }

    /// Returns whether the address means "this computer" wherever it is opened.
    pub fn is_loopback(&self) -> bool {
        ["localhost", "127.0.0.1", "[::1]"].contains(&without_port(self.host()))
    }
}

fn without_port(host: &str) -> &str {
    host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name)
}

impl From<SocketAddr> for ServerAddress {
    fn from(address: SocketAddr) -> Self {
        Self(format!("http://{address}/"))
    }
}

impl FromStr for ServerAddress {
    type Err = ParseAddressError;

    /// Accepts any address of the server's page. Without a scheme, a number, `localhost` or a name with a port
    /// means `http`, and any other name means `https`.
    fn from_str(text: &str) -> Result<Self, ParseAddressError> {
        let text = text.trim().split(['?', '#']).next().unwrap_or_default().trim_end_matches("index.html");
        let (scheme, rest) = text.split_once("://").unwrap_or(("", text));
        let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
        let (host, path) = (host.to_ascii_lowercase(), path.trim_end_matches('/'));
        let name = without_port(&host);
        let is_number = name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
        let (scheme, default_port) = match &scheme.to_ascii_lowercase()[..] {
            "http" | "ws" => ("http", ":80"),
            "" if is_number || name == "localhost" || (name != host && !host.ends_with(":443")) => {
                ("http", ":80")
            }
            "https" | "wss" | "" => ("https", ":443"),
            _ => return Err(ParseAddressError),
        };
        let is_plain =
            |part: &str, more: &str| part.chars().all(|c| c.is_ascii_alphanumeric() || more.contains(c));
        if name.is_empty()
            || !(is_number || is_plain(name, ".-_"))
            || !is_plain(path, "./-_~%")
            || text.len() > 200
        {
            return Err(ParseAddressError);
        }
        let slash = if path.is_empty() { "" } else { "/" };
        Ok(Self(format!("{scheme}://{}/{path}{slash}", host.trim_end_matches(default_port))))
    }
}

impl fmt::Display for ServerAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

serde_as_text!(ServerAddress);
