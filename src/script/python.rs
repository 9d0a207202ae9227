//! Starting Python on a script, answering its requests, and stopping it. `assets/python/golly.py` describes the
//! requests and the replies.

use std::{
    collections::BTreeMap,
    env,
    ffi::OsString,
    fs,
    io::{self, BufRead, BufReader, PipeReader, PipeWriter, Write},
    path::{Path, PathBuf},
    process::{Child, Command, ExitStatus, Stdio},
    thread,
    time::Duration,
};

use hashbrown::HashMap;
use serde_json::Value;

use super::{
    arguments::{Arguments, Reply},
    commands,
    error::Error,
    host::{Host, Scene},
    session::{Folders, Session},
};
use crate::{
    Progress,
    platform::{Instant, process},
    wording::io_error,
};

const MODULES: [(&str, &str); 2] = [
    ("ninefold_runner.py", include_str!("../../assets/python/ninefold_runner.py")),
    ("golly.py", include_str!("../../assets/python/golly.py")),
];

/// How long Python has to end by itself after it is told to stop. It is a little more than the time that
/// `ninefold_runner.py` gives the script, and matters when Python is stuck in a library's code.
const GRACE: Duration = Duration::from_millis(1200);
const SPIN_TIME: Duration = Duration::from_micros(100);
const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// A script that a person has chosen to run.
pub struct Script {
    /// Its file.
    pub path: PathBuf,
    /// Where its output goes.
    pub console: Console,
    /// The folder of the user's data, which holds their rules and scripts. With none, a temporary one is used.
    pub data: Option<PathBuf>,
    /// The most layers that the host can show.
    pub max_layers: usize,
}

/// What Python's standard streams are connected to.
pub enum Console {
    /// This program's own.
    Inherited,
    /// Both of its outputs go to this pipe, and it has no input.
    Captured(PipeWriter),
}

/// How a script ended.
#[derive(Debug, PartialEq)]
pub enum Ending {
    /// It reached its end, or called `exit`.
    Finished,
    /// It was asked to stop.
    Stopped,
    /// It raised an exception, which Python has printed.
    Raised,
    /// It crashed, was killed, or chose another exit status.
    Died(ExitStatus),
}

/// Why a script did not run, or its result was lost.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    /// No Python was found, or none that is recent enough.
    #[error(
        "scripts need Python 3.9 or later, and none could be started; install it from python.org or with your \
         system's package manager, or set NINEFOLD_PYTHON to its path"
    )]
    NoPython,
    /// The script could not be read, or a pipe or a temporary file could not be made.
    #[error("{}", io_error(.0))]
    Io(#[from] io::Error),
    /// The patterns that it left are too large.
    #[error("what the script made is too large for the memory limit")]
    TooLarge,
}

/// A running Python, and this side's ends of its pipes.
struct Python {
    child: Child,
    requests: PipeReader,
    replies: PipeWriter,
    /// Closing this tells the script to stop. It also closes if this program dies.
    lifeline: PipeWriter,
}

impl Script {
    /// Returns the folder for the user's scripts, inside that of their `data`.
    pub fn user_folder(data: &Path) -> PathBuf {
        data.join("scripts")
    }

    /// Returns Golly's folder: the one that `GOLLY_DIR` names, that `script` belongs to, or that is installed.
    pub fn golly_folder(script: &Path) -> Option<PathBuf> {
        let is_golly = |folder: &PathBuf| folder.join("Scripts").is_dir() && folder.join("Rules").is_dir();
        let script = std::path::absolute(script).ok()?;
        let around = script.ancestors().filter(|folder| script.starts_with(folder.join("Scripts")));
        (env::var_os("GOLLY_DIR").and_then(|folder| std::path::absolute(folder).ok()))
            .or_else(|| around.map(Path::to_owned).chain(process::usual_folders_of("golly")).find(is_golly))
    }

    /// Runs the script on `scene` until it ends, or until `progress` is cancelled. Returns the scene as the script
    /// left it, however it ended.
    pub fn run(
        self,
        scene: Scene,
        host: &mut dyn Host,
        progress: &Progress,
    ) -> Result<(Scene, Ending), StartError> {
        let path = std::path::absolute(&self.path)?;
        // Reading reports a missing file or a folder in the program's own words.
        io::Read::read(&mut fs::File::open(&path)?, &mut [0]).map(drop)?;
        let scratch = process::private_folder()?;
        for (name, source) in MODULES {
            fs::write(scratch.path().join(name), source)?;
        }
        let folders = folders(&path, self.data, scratch.path());
        let Python { child, requests, replies, lifeline } =
            start(&path, self.console, scratch.path(), &folders)?;
        let mut session = Session::new(scene, self.max_layers, folders, progress, host);
        let (has_connected, status) = thread::scope(|scope| {
            let supervisor = scope.spawn(|| supervise(child, lifeline, progress));
            (serve(&mut session, requests, replies), supervisor.join())
        });
        let ending = match status.unwrap_or_else(|panic| std::panic::resume_unwind(panic))? {
            _ if progress.is_cancelled() => Ending::Stopped,
            _ if !has_connected => return Err(StartError::NoPython),
            status if status.success() => Ending::Finished,
            status if status.code() == Some(1) => Ending::Raised,
            status => Ending::Died(status),
        };
        Ok((session.scene().map_err(|_| StartError::TooLarge)?, ending))
    }
}

fn folders(script: &Path, data: Option<PathBuf>, scratch: &Path) -> Folders {
    let (own, data) = (script.with_file_name(""), data.unwrap_or_else(|| scratch.join("data")));
    let golly = Script::golly_folder(script);
    let beside_program = || env::current_exe().map_or(own.clone(), |program| program.with_file_name(""));
    let app = golly.clone().unwrap_or_else(beside_program);
    let named = BTreeMap::from([
        ("temp", scratch.join("temp")),
        ("rules", data.join("rules")),
        ("download", data.join("downloads")),
        ("scripts", Script::user_folder(&data)),
        ("data", data.join("script-data")),
        ("app", app),
    ]);
    Folders { script: own, golly, named }
}

fn start(script: &Path, console: Console, scratch: &Path, folders: &Folders) -> Result<Python, StartError> {
    let ((requests, their_requests), (their_replies, replies)) = (io::pipe()?, io::pipe()?);
    let (their_lifeline, lifeline) = io::pipe()?;
    let pipes =
        [process::share(&their_requests)?, process::share(&their_replies)?, process::share(&their_lifeline)?];
    let chosen = env::var_os("NINEFOLD_PYTHON").map(|program| vec![program]);
    for program in chosen.unwrap_or_else(|| process::PYTHONS.iter().map(OsString::from).collect()) {
        // The child starts in another folder, where a relative path would mean something else.
        let is_path = Path::new(&program).components().count() > 1;
        let mut command = Command::new(if is_path { std::path::absolute(program)? } else { program.into() });
        // `-B` keeps Python from leaving its caches among the user's scripts.
        command
            .arg("-B")
            .arg(scratch.join(MODULES[0].0))
            .arg(script)
            .args(&pipes)
            .current_dir(&folders.script);
        command.args(folders.golly.iter().map(|golly| golly.join("Scripts").join("Python")));
        if let Console::Captured(output) = &console {
            command.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(output.try_clone()?);
            process::detach(command.env("PYTHONUNBUFFERED", "1").env("PYTHONIOENCODING", "utf-8"));
        }
        if let Ok(child) = command.spawn() {
            return Ok(Python { child, requests, replies, lifeline });
        }
    }
    Err(StartError::NoPython)
}

/// Waits for Python to end. Once `progress` is cancelled, it asks Python to stop, and then kills it.
fn supervise(mut child: Child, lifeline: PipeWriter, progress: &Progress) -> io::Result<ExitStatus> {
    while !progress.is_cancelled() {
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
        thread::sleep(POLL_INTERVAL);
    }
    #[cfg_attr(
        target_arch = "wasm32",
        expect(clippy::drop_non_drop, reason = "a browser has no real pipes")
    )]
    drop(lifeline);
    let deadline = Instant::now() + GRACE;
    while child.try_wait()?.is_none() && Instant::now() < deadline {
        thread::sleep(POLL_INTERVAL);
    }
    process::kill_with_children(&mut child);
    child.wait()
}

/// A pipe that is watched for a moment before the thread sleeps on it (spin-waiting). In a script's inner loop the
/// next request follows within microseconds, and waking a thread takes longer than that.
struct EagerReader(PipeReader);

impl io::Read for EagerReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let deadline = Instant::now() + SPIN_TIME;
        while process::is_known_empty(&self.0) && Instant::now() < deadline {
            thread::yield_now();
        }
        self.0.read(buffer)
    }
}

/// Answers requests until Python closes the pipe. Returns whether there were any.
fn serve(session: &mut Session, requests: PipeReader, mut replies: PipeWriter) -> bool {
    let commands: HashMap<_, _> = commands::all().map(|command| (command.0, command)).collect();
    // What Python's cache of cells was filled from, and whether it may buffer writes.
    let state_of = |session: &mut Session| (session.cells().revision, session.preferences.updates_by_itself);
    let (mut known, mut serial) = (None, 0_u64);
    for line in BufReader::with_capacity(1 << 16, EagerReader(requests)).lines().map_while(Result::ok) {
        // The serial number is split off first, so that even a request with faulty JSON gets its reply.
        let Some((number, call)) = line.split_once(' ') else { break };
        serial = number.parse().unwrap_or(serial + 1);
        let mut call = serde_json::from_str::<Vec<Value>>(call).unwrap_or_default().into_iter();
        let command = call.next().and_then(|name| commands.get(name.as_str()?).copied());
        let name = command.map_or("golly", |(name, _)| name);
        let reply = match command {
            Some(command) => session.carry_out(command, Arguments(call)),
            None => Err(Error::Argument("an argument is not a finite number, or not valid text".to_owned())),
        };
        // Python's cache already has the writes that it has just sent.
        let is_cache_valid =
            known.replace(state_of(session)) == known || (name == "_setcells" && reply.is_ok());
        let limits = if is_cache_valid { "null".to_owned() } else { limits_for_python(session) };
        let (status, value) = status_and_value(name, reply);
        if replies.write_all(format!("[{serial},\"{status}\",{value},{limits}]\n").as_bytes()).is_err() {
            break;
        }
    }
    serial > 0
}

/// Returns the states and the area in which Python may buffer writes. While each change is to be shown at once,
/// there are no such states.
fn limits_for_python(session: &mut Session) -> String {
    let rule = session.cells().rule();
    let states = if session.preferences.updates_by_itself { 0 } else { rule.runnable_states() };
    let (first, last) = (rule.area().top_left(), rule.area().bottom_right());
    format!("[{states},{},{},{},{}]", first.x, first.y, last.x, last.y)
}

fn status_and_value(command: &str, reply: Reply) -> (&'static str, String) {
    let message = |cause| Value::from(format!("{command}: {cause}")).to_string();
    match reply {
        Ok(value) => ("", value),
        Err(Error::Refused(cause)) => ("refused", message(cause)),
        Err(Error::Argument(cause)) => ("argument", message(cause)),
        Err(Error::Ended) => ("ended", "0".to_owned()),
        Err(Error::Stopped) => ("stopped", "null".to_owned()),
    }
}
