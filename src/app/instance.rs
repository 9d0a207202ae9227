//! Keeping to a single instance of the window, so that two copies never undo each other's stored files.
//!
//! The first copy holds a lock on the file `lock` in the data folder. A later one writes what its command line
//! asks for as a file in the folder `requests`, and ends once the first copy has taken that. Files are used, and not
//! a socket, so that nothing listens and only the folder's owner can make a request.

use std::{
    collections::BTreeSet,
    fs::{self, File, TryLockError},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    sync::Arc,
    thread,
    time::Duration,
};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Screen,
    runtime::{inbox::Inbox, storage::Storage},
    screens::{
        common::shell::ShellCommand,
        life::{Source, SourcesToOpen},
        tictactoe::{Opponent, Session},
    },
};
use crate::{
    life::format,
    platform::{HAS_FILE_SYSTEM, Instant, files},
    wording,
};

pub fn plugin(app: &mut App) {
    let Some(folders) = app.world().resource::<Storage>().folders.as_ref().filter(|_| HAS_FILE_SYSTEM) else {
        return;
    };
    let (folder, inbox) = (folders.data.join(REQUESTS), app.world().resource::<Inbox>().clone());
    let watching = Watching(Arc::default());
    let is_wanted = Arc::downgrade(&watching.0);
    app.insert_resource(watching);
    thread::spawn(move || watch(&folder, &inbox, || is_wanted.strong_count() > 0));
}

const REQUESTS: &str = "requests";
/// Listing an empty folder this often costs nothing that can be measured, and a new window would take longer.
const POLL_INTERVAL: Duration = Duration::from_millis(200);
/// The first copy may itself be still starting.
const PATIENCE: Duration = Duration::from_secs(20);

/// The thread that watches for requests ends when this is dropped.
#[derive(Resource)]
struct Watching(Arc<()>);

/// What a command line asks of the window.
#[derive(Default)]
pub struct Request {
    pub screen: Screen,
    pub source: Option<Source>,
    pub opponent: Option<Opponent>,
}

/// The first line of a request's file. The rest is the pattern that was piped in, if any.
#[derive(Serialize, Deserialize)]
struct Header {
    screen: Screen,
    file: Option<PathBuf>,
    is_piped: bool,
    opponent: Option<Opponent>,
}

impl Request {
    /// Reads standard input to its end, if that is the source.
    fn encode(&mut self) -> io::Result<Vec<u8>> {
        if let Some(Source::StandardInput) = self.source {
            let mut bytes = Vec::new();
            // One byte past the limit is enough for the reader to refuse it.
            io::stdin().take(format::MAX_BYTES + 1).read_to_end(&mut bytes)?;
            self.source = Some(Source::Piped(bytes.into()));
        }
        let (file, piped) = match &self.source {
            Some(Source::File(path)) => (Some(std::path::absolute(path)?), None),
            Some(Source::Piped(bytes)) => (None, Some(&**bytes)),
            _ => (None, None),
        };
        let header = Header { screen: self.screen, file, is_piped: piped.is_some(), opponent: self.opponent };
        Ok([&serde_json::to_vec(&header)?[..], b"\n", piped.unwrap_or_default()].concat())
    }

    fn decode(bytes: &[u8]) -> Option<Self> {
        let (header, rest) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n')?);
        let Header { screen, file, is_piped, opponent } = serde_json::from_slice(header).ok()?;
        let source = file.map(Source::File).or_else(|| is_piped.then(|| Source::Piped(rest[1..].into())));
        Some(Self { screen, source, opponent })
    }

    fn carry_out(self, world: &mut World) {
        // A bare command line asks only for the window.
        if self.screen != Screen::Menu {
            world.write_message(ShellCommand::Show(self.screen));
        }
        if let Some(source) = self.source {
            world.resource_mut::<SourcesToOpen>().open_in_new_tab(source);
        }
        if let Some(opponent) = self.opponent {
            world.resource_mut::<Session>().set_opponent(opponent);
        }
        for mut window in world.query::<&mut Window>().iter_mut(world) {
            window.set_minimized(false);
            window.focused = true;
        }
    }
}

pub enum Claim {
    /// This copy is the only one for as long as it keeps the file, which the system unlocks however it ends.
    /// There is no file where the folder cannot be written.
    Sole(Option<File>),
    HandedOver,
}

/// Takes the lock in the `data` folder, or else hands `request` to the copy that has it.
pub fn claim(data: &Path, request: &mut Request) -> io::Result<Claim> {
    // Windows cannot lock a file that is open only to append.
    let open = |()| File::options().create(true).write(true).truncate(false).open(data.join("lock"));
    let lock = fs::create_dir_all(data).and_then(open).ok();
    // Where there can be no lock, each write is still whole, or is reported.
    let is_taken =
        || lock.as_ref().is_some_and(|lock| matches!(lock.try_lock(), Err(TryLockError::WouldBlock)));
    if !is_taken() {
        return Ok(Claim::Sole(lock));
    }

    let (folder, bytes) = (data.join(REQUESTS), request.encode()?);
    let path = folder.join(format!("{:016x}", rand::random::<u64>()));
    fs::create_dir_all(folder)?;
    files::replace(&path, |file| file.write_all(&bytes))?;
    let began = Instant::now();
    while began.elapsed() < PATIENCE {
        thread::sleep(POLL_INTERVAL / 4);
        if !path.exists() {
            return Ok(Claim::HandedOver);
        }
        // The other copy was quitting.
        if !is_taken() {
            fs::remove_file(&path)?;
            return Ok(Claim::Sole(lock));
        }
    }
    fs::remove_file(&path)?;
    Err(io::Error::other("its window does not answer"))
}

/// Passes each request in `folder` to the window. The window removes the file, so that one which is stuck or
/// quitting is not taken to have answered.
fn watch(folder: &Path, inbox: &Inbox, is_wanted: impl Fn() -> bool) {
    let mut seen = BTreeSet::new();
    while is_wanted() {
        // A hidden file is still being written.
        let present: BTreeSet<PathBuf> = files::list(folder)
            .into_iter()
            .filter(|path| !wording::file_name(path).starts_with('.'))
            .collect();
        for path in present.difference(&seen).cloned() {
            let Some(request) = fs::read(&path).ok().and_then(|bytes| Request::decode(&bytes)) else {
                continue;
            };
            inbox.run(move |world| {
                if fs::remove_file(path).is_ok() {
                    request.carry_out(world);
                }
            });
        }
        seen = present;
        thread::sleep(POLL_INTERVAL);
    }
}
