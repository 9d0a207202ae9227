//! `ninefold serve`: the server for live games, which also serves the site.

use std::{
    io::{self, Write},
    net::{IpAddr, Ipv4Addr, SocketAddr},
    path::PathBuf,
    sync::mpsc,
};

use clap::Args;
use ninefold::internal::{
    online::{DEFAULT_PORT, ServerOptions, server::Server},
    platform::{self, files},
    wording::warn,
};

use super::Failure;

#[derive(Args)]
pub struct Arguments {
    /// The address to listen at; 0.0.0.0 lets other machines connect
    #[arg(long, value_name = "A", default_value = "127.0.0.1", value_parser = parse_address)]
    address: IpAddr,
    /// The port to listen at, or 0 for any free one
    #[arg(long, value_name = "P", default_value_t = DEFAULT_PORT)]
    port: u16,
    /// The folder of the web site [default: the site beside the program, if there is one]
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
    /// Keep the games in this folder [default: Ninefold's data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

fn parse_address(text: &str) -> Result<IpAddr, &'static str> {
    if text == "localhost" {
        return Ok(Ipv4Addr::LOCALHOST.into());
    }
    text.parse().map_err(|_| "it is an IP address of this machine, such as 127.0.0.1, or 0.0.0.0 for all")
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let data = arguments.data.or_else(|| Some(files::user_folders()?.data));
    let data = data.ok_or_else(|| Failure::about("--data", "it is needed, since there is no home folder"))?;
    let usual = ServerOptions::new(SocketAddr::new(arguments.address, arguments.port), &data);
    let options = ServerOptions { site: arguments.site.or(usual.site), ..usual };
    let (stop, stopped) = mpsc::channel();
    platform::on_interrupt(move || _ = stop.send(()));

    let server = Server::start(&options).map_err(Failure::Refused)?;
    writeln!(io::stdout(), "Open {}", server.public_address())?;
    if !server.has_site() {
        warn("there is no site to serve, so only the desktop program can play here; name one with --site");
    }
    stopped.recv().ok();
    Ok(())
}
