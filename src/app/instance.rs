//! Keeps the program to a single instance, so that two copies never overwrite each other's stored files.
//!
//! The first copy holds a lock on the file `lock` in the data folder. A later copy writes its command-line
//! options to a file in the folder `requests`, and exits once the first copy has removed that file. Files
//! are used instead of a socket so that nothing listens, and only the folder's owner can make a request.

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
        life::{PatternSource, SourcesToOpen},
        tictactoe::{Opponent, TicTacToeSession},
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
    let (folder, inbox) = (folders.data.join(REQUESTS_FOLDER), app.world().resource::<Inbox>().clone());
    let guard = WatcherGuard(Arc::default());
    let is_alive = Arc::downgrade(&guard.0);
    app.insert_resource(guard);
    thread::spawn(move || watch(&folder, &inbox, || is_alive.strong_count() > 0));
}

const REQUESTS_FOLDER: &str = "requests";
/// How often the running copy looks for requests. A longer interval would delay opening a file, and a
/// shorter one would wake an idle program more often.
const POLL_INTERVAL: Duration = Duration::from_millis(200);
/// How long a later copy waits for an answer. It is generous, because the first copy may still be starting.
const HANDOVER_TIMEOUT: Duration = Duration::from_secs(20);

/// Keeps the watcher thread alive: the thread holds a weak reference, and ends when this resource is
/// dropped.
#[derive(Resource)]
struct WatcherGuard(Arc<()>);

/// The options that a later copy of the program passes to the running one.
#[derive(Default)]
pub struct LaunchRequest {
    pub screen: Screen,
    pub source: Option<PatternSource>,
    pub opponent: Option<Opponent>,
}

/// The first line of a request file, as JSON. The rest of the file is the pattern that was piped in, if
/// any.
#[derive(Serialize, Deserialize)]
struct Header {
    screen: Screen,
    file: Option<PathBuf>,
    is_piped: bool,
    opponent: Option<Opponent>,
}

impl LaunchRequest {
    /// Returns the contents of the request file. If the source is standard input, this reads it to its end
    /// and keeps the bytes in `self.source`.
    fn encode(&mut self) -> io::Result<Vec<u8>> {
        if let Some(PatternSource::StandardInput) = self.source {
            let mut bytes = Vec::new();
            // One byte past the limit is enough for the pattern reader to refuse the input as too large.
            io::stdin().take(format::MAX_BYTES + 1).read_to_end(&mut bytes)?;
            self.source = Some(PatternSource::Piped(bytes.into()));
        }
        let (file, piped) = match &self.source {
            Some(PatternSource::File(path)) => (Some(std::path::absolute(path)?), None),
            Some(PatternSource::Piped(bytes)) => (None, Some(&**bytes)),
            _ => (None, None),
        };
        let header = Header { screen: self.screen, file, is_piped: piped.is_some(), opponent: self.opponent };
        Ok([&serde_json::to_vec(&header)?[..], b"\n", piped.unwrap_or_default()].concat())
    }

    fn decode(bytes: &[u8]) -> Option<Self> {
        let (header, rest) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n')?);
        let Header { screen, file, is_piped, opponent } = serde_json::from_slice(header).ok()?;
        let source = file
            .map(PatternSource::File)
            .or_else(|| is_piped.then(|| PatternSource::Piped(rest[1..].into())));
        Some(Self { screen, source, opponent })
    }

    fn apply(self, world: &mut World) {
        // A command line with no options only brings the window to the front.
        if self.screen != Screen::Menu {
            world.write_message(ShellCommand::Show(self.screen));
        }
        if let Some(source) = self.source {
            world.resource_mut::<SourcesToOpen>().open_in_new_tab(source);
        }
        if let Some(opponent) = self.opponent {
            world.resource_mut::<TicTacToeSession>().challenge(opponent);
        }
        for mut window in world.query::<&mut Window>().iter_mut(world) {
            window.set_minimized(false);
            window.focused = true;
        }
    }
}

/// The outcome of trying to become the only instance.
pub enum InstanceClaim {
    /// This copy is the only instance for as long as it holds the locked file. The operating system
    /// releases the lock even after a crash. The file is `None` if the folder cannot be written.
    Sole(Option<File>),
    /// Another copy is running and has accepted the request, so this one should exit.
    HandedOver,
}

/// Takes the lock in the `data` folder. If another copy holds it, passes `request` to that copy instead.
pub fn claim(data: &Path, request: &mut LaunchRequest) -> io::Result<InstanceClaim> {
    // Windows cannot lock a file that is open only for appending.
    let open = |()| File::options().create(true).write(true).truncate(false).open(data.join("lock"));
    let lock = fs::create_dir_all(data).and_then(open).ok();
    // If locking is impossible, carry on without it: each write is still atomic, or reports its failure.
    let is_taken =
        || lock.as_ref().is_some_and(|lock| matches!(lock.try_lock(), Err(TryLockError::WouldBlock)));
    if !is_taken() {
        return Ok(InstanceClaim::Sole(lock));
    }

    let (folder, bytes) = (data.join(REQUESTS_FOLDER), request.encode()?);
    let path = folder.join(format!("{:016x}", rand::random::<u64>()));
    fs::create_dir_all(folder)?;
    files::replace(&path, |file| file.write_all(&bytes))?;
    let began = Instant::now();
    while began.elapsed() < HANDOVER_TIMEOUT {
        thread::sleep(POLL_INTERVAL / 4);
        if !path.exists() {
            return Ok(InstanceClaim::HandedOver);
        }
        // The other copy has quit without answering, so this one takes over.
        if !is_taken() {
            fs::remove_file(&path)?;
            return Ok(InstanceClaim::Sole(lock));
        }
    }
    fs::remove_file(&path)?;
    Err(io::Error::other("its window does not answer"))
}

/// Polls `folder`, and passes each new request to the window. The file is removed during a frame, not by
/// this thread, so that a window which is frozen or quitting does not appear to have answered.
fn watch(folder: &Path, inbox: &Inbox, is_alive: impl Fn() -> bool) {
    let mut seen = BTreeSet::new();
    while is_alive() {
        // A hidden file is the temporary file of a request that is still being written.
        let present: BTreeSet<PathBuf> = files::list(folder)
            .into_iter()
            .filter(|path| !wording::file_name(path).starts_with('.'))
            .collect();
        for path in present.difference(&seen).cloned() {
            let Some(request) = fs::read(&path).ok().and_then(|bytes| LaunchRequest::decode(&bytes)) else {
                continue;
            };
            inbox.run(move |world| {
                if fs::remove_file(path).is_ok() {
                    request.apply(world);
                }
            });
        }
        seen = present;
        thread::sleep(POLL_INTERVAL);
    }
}
