//! The window as a script's [`Host`]. This code runs on the script's thread, and leaves things in a mailbox for the
//! next frame, so that the script waits only when it needs an answer.

use std::{
    collections::VecDeque,
    io::{PipeReader, Read},
    sync::{
        Arc, Mutex,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::Duration,
};

use crate::{
    Progress,
    app::runtime::{job::lock, pace::WindowWaker},
    life::Cell,
    platform::{self, Instant},
    script::{Camera, Host, Question, Scene},
};

/// How much of the end of a script's output is kept.
const MAX_OUTPUT_BYTES: usize = 30_000;
/// A script that asks for events again within this time has nothing else to do. It is made to sleep for a moment,
/// or it would keep two cores busy while it waits.
const IDLE_POLL_INTERVAL: Duration = Duration::from_micros(300);
const IDLE_POLLS: u32 = 100;

/// The state that the window and the script share.
#[derive(Default)]
pub struct Mailbox {
    /// What the script has published, and the window has not yet shown.
    pub scene: Option<Scene>,
    pub camera_from_script: Option<Camera>,
    pub question: Option<(Question, Sender<String>)>,
    /// The script's status line.
    pub message: String,
    /// What Python has printed, to either stream.
    pub output: Vec<u8>,
    pub is_asking: bool,
    /// The events that the script has not yet read, or `None` if it has not asked for any.
    pub events: Option<VecDeque<String>>,
    pub camera_from_user: Option<Camera>,
    pub view_size: [u32; 2],
    pub pointed: Option<Cell>,
    /// Whether the window has been woken, and has not yet looked here.
    pub is_unread: bool,
}

#[derive(Clone)]
pub struct Link {
    pub mailbox: Arc<Mutex<Mailbox>>,
    pub waker: WindowWaker,
}

impl Link {
    /// Changes the mailbox, and wakes the window once for any number of changes.
    fn post(&self, change: impl FnOnce(&mut Mailbox)) {
        let mut mailbox = lock(&self.mailbox);
        change(&mut mailbox);
        if !std::mem::replace(&mut mailbox.is_unread, true) {
            self.waker.wake();
        }
    }

    /// Collects Python's output on another thread. The channel that is returned closes at the end of the output.
    pub fn collect_output(self, mut output: PipeReader) -> Receiver<()> {
        let (reading, has_ended) = mpsc::channel();
        thread::spawn(move || {
            let (_reading, mut buffer) = (reading, [0; 8192]);
            while let Ok(length @ 1..) = output.read(&mut buffer) {
                self.post(|Mailbox { output, .. }| {
                    output.extend(&buffer[..length]);
                    output.drain(..output.len().saturating_sub(MAX_OUTPUT_BYTES));
                });
            }
        });
        has_ended
    }
}

pub struct WindowHost {
    link: Link,
    progress: Progress,
    last_poll: Instant,
    quick_polls: u32,
}

impl WindowHost {
    pub fn new(link: Link, progress: Progress) -> Self {
        Self { link, progress, last_poll: Instant::now(), quick_polls: 0 }
    }

    /// Waits for an answer, unless its sender is dropped or the script is stopped.
    fn wait_for<T>(&self, answer: &Receiver<T>) -> Option<T> {
        loop {
            match answer.recv_timeout(Duration::from_millis(50)) {
                Err(RecvTimeoutError::Timeout) if !self.progress.is_cancelled() => {}
                outcome => return outcome.ok(),
            }
        }
    }
}

impl Host for WindowHost {
    fn show(&mut self, message: &str) {
        self.link.post(|mailbox| mailbox.message = format!("{:.600}", message.trim()));
    }

    fn ask(&mut self, question: Question) -> Result<Option<String>, String> {
        let (sender, receiver) = mpsc::channel();
        self.link.post(|mailbox| (mailbox.question, mailbox.is_asking) = (Some((question, sender)), true));
        let answer = self.wait_for(&receiver);
        self.link.post(|mailbox| mailbox.is_asking = false);
        Ok(answer)
    }

    fn next_event(&mut self) -> Option<String> {
        if lock(&self.link.mailbox).events.is_none() {
            self.link.post(|mailbox| mailbox.events = Some(VecDeque::new()));
        }
        let event = lock(&self.link.mailbox).events.as_mut()?.pop_front();
        let is_quick = event.is_none() && self.last_poll.elapsed() < IDLE_POLL_INTERVAL;
        self.quick_polls = if is_quick { self.quick_polls + 1 } else { self.quick_polls / 2 };
        if self.quick_polls > IDLE_POLLS {
            thread::sleep(Duration::from_millis(2));
        }
        self.last_poll = Instant::now();
        event
    }

    fn clipboard(&mut self) -> String {
        let (sender, receiver) = mpsc::channel();
        platform::clipboard::read(move |text| _ = sender.send(text));
        self.wait_for(&receiver).unwrap_or_default()
    }

    fn set_clipboard(&mut self, text: String) -> Result<(), String> {
        let (sender, receiver) = mpsc::channel();
        platform::clipboard::write(&text, Box::new(move |outcome| _ = sender.send(outcome)));
        self.wait_for(&receiver).unwrap_or(Ok(()))
    }

    fn view_size(&self) -> Option<[u32; 2]> {
        Some(lock(&self.link.mailbox).view_size)
    }

    fn update(&mut self, scene: Scene, camera: Option<Camera>) {
        self.link.post(|mailbox| {
            (mailbox.scene, mailbox.camera_from_script) =
                (Some(scene), camera.or(mailbox.camera_from_script));
        });
    }

    fn take_camera(&mut self) -> Option<Camera> {
        lock(&self.link.mailbox).camera_from_user.take()
    }

    fn pointed(&self) -> Option<Cell> {
        lock(&self.link.mailbox).pointed
    }

    fn stop_listening(&mut self) {
        self.link.post(|mailbox| mailbox.events = None);
    }
}
