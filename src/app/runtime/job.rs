//! Background jobs, for work that is too slow to do within a frame.
//!
//! A job is an `async` function. On a desktop it gets a thread of its own. In a browser, which has only one
//! thread, it is polled in short slices between frames (cooperative multitasking). Either way, it can be
//! cancelled wherever it yields or checks its [`Progress`]. Work that never yields must be a [`Task`]
//! instead.
//!
//! A job *fails* if it ends without a result and was not cancelled: it panicked, or the browser stopped its
//! worker. Its owner can handle that with [`Job::take_failure`]. Otherwise the player gets an error notice.

use std::{
    cell::RefCell,
    collections::VecDeque,
    pin::Pin,
    sync::{
        Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError, Weak,
        atomic::{AtomicBool, Ordering},
    },
    task::Poll,
    thread,
    time::Duration,
};

use bevy::prelude::*;
use futures_lite::future::{block_on, poll_once};

use super::{
    pace::{FramePacer, WindowWaker, set_update_mode},
    task::{self, Task},
};
use crate::{
    platform::{self, Instant, StartWorker},
    progress::Progress,
};

pub fn plugin(app: &mut App) {
    let waker = app.world().resource::<WindowWaker>().clone();
    let (cards, has_unreported_failure) = default();
    app.insert_resource(Jobs { worker: platform::page::WORKER, waker, cards, has_unreported_failure });
    app.add_systems(Last, schedule_slices.after(set_update_mode));
}

/// The longest that one frame spends running slices of jobs, or waiting for a job. It is about half of a
/// frame at 60 Hz.
const FRAME_BUDGET: Duration = Duration::from_millis(8);

thread_local! {
    /// The sliced jobs: those that have no thread of their own.
    static RUN_QUEUE: RefCell<VecDeque<(Arc<Progress>, Pin<Box<dyn Future<Output = ()>>>)>> = RefCell::default();
}

/// Asks the page to run the sliced jobs, if there are any, for all of the time between frames.
fn schedule_slices(mut pace: ResMut<FramePacer>) {
    pace.waits_for_jobs = !RUN_QUEUE.with_borrow(VecDeque::is_empty);
    if pace.waits_for_jobs {
        platform::page::work_between_frames(|| run_slices(Instant::now() + FRAME_BUDGET, || false));
    }
}

/// Polls the sliced jobs round robin, until the `deadline` or until `should_stop`. Returns whether there
/// were any jobs to poll.
fn run_slices(deadline: Instant, should_stop: impl Fn() -> bool) -> bool {
    let has_any = !RUN_QUEUE.with_borrow(VecDeque::is_empty);
    while !should_stop()
        && Instant::now() < deadline
        && let Some((progress, mut work)) = RUN_QUEUE.with_borrow_mut(VecDeque::pop_front)
    {
        if !progress.is_cancelled() && block_on(poll_once(&mut work)).is_none() {
            RUN_QUEUE.with_borrow_mut(|jobs| jobs.push_back((progress, work)));
        }
    }
    has_any
}

/// Locks `mutex`, ignoring poisoning. A job that panics never leaves the data behind these locks half
/// changed.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Where a job leaves its result. That is `Pending` while the job runs, and `Ready(None)` if the job
/// produced nothing or the result has been taken.
struct ResultSlot<T> {
    result: Mutex<Poll<Option<T>>>,
    is_over: Condvar,
    /// Set if the work ended without a result, until the job's owner has been told.
    has_no_result: AtomicBool,
}

/// A drop guard that marks the job as over and wakes the window, whether the work returned, panicked or was
/// cancelled.
struct CompletionGuard<T> {
    value: Option<T>,
    slot: Arc<ResultSlot<T>>,
    waker: WindowWaker,
}

impl<T> CompletionGuard<T> {
    fn report(mut self, value: T) {
        self.value = Some(value);
    }
}

impl<T> Drop for CompletionGuard<T> {
    fn drop(&mut self) {
        self.slot.has_no_result.store(self.value.is_none(), Ordering::Relaxed);
        *lock(&self.slot.result) = Poll::Ready(self.value.take());
        self.slot.is_over.notify_all();
        self.waker.wake();
    }
}

/// What the player sees of a job: a description, a progress bar and a Cancel button.
pub struct JobCard {
    pub description: String,
    pub progress: Arc<Progress>,
    esc_cancels: bool,
}

/// A handle to a background job that will produce a `T`. Dropping the handle cancels the job.
pub struct Job<T> {
    slot: Arc<ResultSlot<T>>,
    progress: Arc<Progress>,
    card: OnceLock<Arc<JobCard>>,
    esc_cancels: bool,
    finishes_on_drop: bool,
    /// Shared with [`Jobs`]. It is set if this handle is dropped with a failure that its owner never took.
    has_unreported_failure: Arc<AtomicBool>,
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        while self.finishes_on_drop && !self.is_over() {
            self.wait_for(Duration::from_secs(1));
        }
        if self.take_failure() {
            self.has_unreported_failure.store(true, Ordering::Relaxed);
        }
        self.progress.cancel();
    }
}

impl<T> Job<T> {
    pub fn is_over(&self) -> bool {
        lock(&self.slot.result).is_ready()
    }

    /// Returns whether the job was asked to stop. It may still be running, and may still produce a result.
    pub fn is_cancelled(&self) -> bool {
        self.progress.is_cancelled()
    }

    /// Returns `true`, once, if the job has failed. The caller is then responsible for telling the player.
    pub fn take_failure(&self) -> bool {
        self.is_over() && !self.is_cancelled() && self.slot.has_no_result.swap(false, Ordering::Relaxed)
    }

    pub fn is_over_or_cancelled(&self) -> bool {
        self.is_over() || self.is_cancelled()
    }

    pub fn cancel(&self) {
        self.progress.cancel();
    }

    /// Stops `Esc` from cancelling the job, for work that a player who is only leaving the screen would not
    /// want to lose.
    pub fn ignoring_escape(mut self) -> Self {
        self.esc_cancels = false;
        self
    }

    /// Makes dropping the job wait for it instead of cancelling it, for work that writes a file. The file
    /// is then completed even if the program quits without running any more systems, as it does on Cmd+Q.
    pub fn finishing_on_drop(mut self) -> Self {
        self.finishes_on_drop = true;
        self
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub fn is_shown(&self) -> bool {
        self.card.get().is_some()
    }

    /// Takes the result, if it is ready and has not been taken already.
    pub fn take(&self) -> Option<T> {
        if let Poll::Ready(result) = &mut *lock(&self.slot.result) { result.take() } else { None }
    }

    /// Removes the job from `place` if it is over or cancelled. Returns its result, unless it was
    /// cancelled.
    pub fn collect(place: &mut Option<Self>) -> Option<T> {
        place.take_if(|job| job.is_over_or_cancelled()).filter(|job| !job.is_cancelled())?.take()
    }

    /// Blocks until the work is over, or until `time` has passed.
    pub fn wait_for(&self, time: Duration) {
        let deadline = Instant::now() + time;
        run_slices(deadline, || self.is_over());
        let (result, left) = (lock(&self.slot.result), deadline.saturating_duration_since(Instant::now()));
        if result.is_pending() && !left.is_zero() && platform::HAS_THREADS {
            drop(self.slot.is_over.wait_timeout_while(result, left, |result| result.is_pending()));
        }
    }

    /// Blocks until the work is over, and returns the result unless it has been taken already.
    pub fn wait(self) -> Option<T> {
        while !self.is_over() {
            self.wait_for(Duration::from_secs(1));
        }
        self.take()
    }

    /// Cancels the work and blocks until it has stopped. Returns the result if it produced one anyway.
    pub fn cancel_and_wait(self) -> Option<T> {
        self.progress.cancel();
        self.wait()
    }
}

/// Starts jobs, and keeps the list of those that the player can see.
#[derive(Resource)]
pub struct Jobs {
    /// Starts a web worker. It is set only where there are no threads, and jobs then run in slices.
    pub worker: Option<StartWorker>,
    pub waker: WindowWaker,
    cards: Mutex<Vec<Weak<JobCard>>>,
    has_unreported_failure: Arc<AtomicBool>,
}

impl Jobs {
    /// Starts `work` in the background. The window wakes when the work is over.
    pub fn start<T: Send + 'static>(
        &self,
        work: impl AsyncFnOnce(&Arc<Progress>) -> T + Send + 'static,
    ) -> Job<T> {
        let (job, guard) = self.prepare();
        let progress = Arc::clone(&job.progress);
        let run = async move |progress: Arc<Progress>| guard.report(work(&progress).await);
        if self.worker.is_none() {
            thread::spawn(move || {
                platform::lower_thread_priority();
                progress.finish(run(Arc::clone(&progress))).ok();
            });
        } else {
            RUN_QUEUE
                .with_borrow_mut(|jobs| jobs.push_back((Arc::clone(&progress), Box::pin(run(progress)))));
        }
        job
    }

    /// Starts `task` on a thread, or in a web worker. Never block on the returned job: a worker's answer
    /// can arrive only between frames.
    pub fn start_task<T: Task>(&self, task: T) -> Job<T::Answer> {
        let Some(start_worker) = self.worker else {
            return self.start(async move |progress| task.run(progress));
        };
        let (job, guard) = self.prepare();
        if let Some(request) = task::request(&task) {
            let report =
                move |json: String| _ = serde_json::from_str(&json).map(|answer| guard.report(answer));
            start_worker(request, Arc::clone(&job.progress), Box::new(report));
        }
        job
    }

    fn prepare<T>(&self) -> (Job<T>, CompletionGuard<T>) {
        let (is_over, has_no_result) = default();
        let slot = Arc::new(ResultSlot { result: Mutex::new(Poll::Pending), is_over, has_no_result });
        let guard = CompletionGuard { value: None, slot: Arc::clone(&slot), waker: self.waker.clone() };
        let (progress, card) = default();
        let has_unreported_failure = Arc::clone(&self.has_unreported_failure);
        (
            Job { slot, progress, card, esc_cancels: true, finishes_on_drop: false, has_unreported_failure },
            guard,
        )
    }

    /// Returns whether, since the last call, a failed job was dropped by an owner that did not handle the
    /// failure.
    pub fn take_unreported_failure(&self) -> bool {
        self.has_unreported_failure.swap(false, Ordering::Relaxed)
    }

    /// Drops `value` in the background, because freeing a large pattern can take longer than a frame.
    pub fn drop_in_background(&self, value: impl Send + 'static) {
        self.start(async move |_| drop(value));
    }

    /// Shows a card for `job`, on which the player can see its progress and cancel it.
    pub fn show<T>(&self, job: &Job<T>, description: &str) {
        job.card.get_or_init(|| {
            let card = Arc::new(JobCard {
                description: description.to_owned(),
                progress: Arc::clone(&job.progress),
                esc_cancels: job.esc_cancels,
            });
            lock(&self.cards).push(Arc::downgrade(&card));
            card
        });
    }

    /// Waits briefly for `job`, and shows a card only if it is still running. A quick job thus finishes
    /// within the frame that started it, and no card flickers.
    pub fn show_if_slow<T>(&self, job: &Job<T>, description: &str) {
        job.wait_for(FRAME_BUDGET);
        if !job.is_over() {
            self.show(job, description);
        }
    }

    /// Returns the card of the job that `Esc` would cancel.
    pub fn card_for_escape(&self) -> Option<Arc<JobCard>> {
        self.cards().into_iter().rfind(|card| card.esc_cancels)
    }

    /// Returns the cards of the jobs that are shown and not cancelled, oldest first.
    pub fn cards(&self) -> Vec<Arc<JobCard>> {
        let mut cards = lock(&self.cards);
        cards.retain(|card| card.upgrade().is_some_and(|card| !card.progress.is_cancelled()));
        cards.iter().filter_map(Weak::upgrade).collect()
    }
}
