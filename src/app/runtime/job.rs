//! Work that is too slow for a frame.
//!
//! A job is an `async` function. It runs on a thread of its own or, where there is only one, in slices
//! between frames. Either way it can be cancelled wherever it yields, or looks at its [`Progress`].
//! One that never yields is a [`Task`].
//!
//! A job *fails* if it ends with no result and was not cancelled: it panicked, or a browser stopped its worker.
//! Its owner can deal with that through [`Job::take_failure`]. Otherwise the player gets an error notice.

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
    pace::{Pace, Waker, set_update_mode},
    task::{self, Task},
};
use crate::{
    platform::{self, Instant, StartWorker},
    progress::Progress,
};

pub fn plugin(app: &mut App) {
    let waker = app.world().resource::<Waker>().clone();
    let (cards, has_unreported_failure) = default();
    app.insert_resource(Jobs { worker: platform::page::WORKER, waker, cards, has_unreported_failure });
    app.add_systems(Last, give_turns.after(set_update_mode));
}

/// How long a frame may work on, or wait for, a job.
const SHARE_OF_FRAME: Duration = Duration::from_millis(8);

thread_local! {
    /// The jobs that have no thread, in the order of their turns.
    static SLICED: RefCell<VecDeque<(Arc<Progress>, Pin<Box<dyn Future<Output = ()>>>)>> = RefCell::default();
}

/// Jobs that have no thread get all of the time between frames.
fn give_turns(mut pace: ResMut<Pace>) {
    pace.waits_for_jobs = !SLICED.with_borrow(VecDeque::is_empty);
    if pace.waits_for_jobs {
        platform::page::work_between_frames(|| run_slices(Instant::now() + SHARE_OF_FRAME, || false));
    }
}

/// Gives the jobs that have no thread turns, round robin, and tells whether there were any.
fn run_slices(deadline: Instant, is_enough: impl Fn() -> bool) -> bool {
    let has_any = !SLICED.with_borrow(VecDeque::is_empty);
    while !is_enough()
        && Instant::now() < deadline
        && let Some((progress, mut work)) = SLICED.with_borrow_mut(VecDeque::pop_front)
    {
        if !progress.is_cancelled() && block_on(poll_once(&mut work)).is_none() {
            SLICED.with_borrow_mut(|jobs| jobs.push_back((progress, work)));
        }
    }
    has_any
}

/// A job that panicked has left nothing half done behind these locks.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Where a job leaves its result: `Ready(None)` if it was cancelled, or the result has been taken.
struct ResultSlot<T> {
    result: Mutex<Poll<Option<T>>>,
    is_over: Condvar,
    /// The work ended with no result, and the job's owner has not been told.
    has_no_result: AtomicBool,
}

/// Ends the job when it is dropped, however the work has stopped.
struct Reporter<T> {
    value: Option<T>,
    slot: Arc<ResultSlot<T>>,
    waker: Waker,
}

impl<T> Reporter<T> {
    fn report(mut self, value: T) {
        self.value = Some(value);
    }
}

impl<T> Drop for Reporter<T> {
    fn drop(&mut self) {
        self.slot.has_no_result.store(self.value.is_none(), Ordering::Relaxed);
        *lock(&self.slot.result) = Poll::Ready(self.value.take());
        self.slot.is_over.notify_all();
        self.waker.wake();
    }
}

/// What the player is shown of a job.
pub struct Card {
    pub doing: String,
    pub progress: Arc<Progress>,
    heeds_escape: bool,
}

/// A result on its way. Dropping the job cancels it.
pub struct Job<T> {
    slot: Arc<ResultSlot<T>>,
    progress: Arc<Progress>,
    card: OnceLock<Arc<Card>>,
    heeds_escape: bool,
    finishes_on_drop: bool,
    /// Shared with [`Jobs`].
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

    /// The work may not have stopped yet, and may still give a result.
    pub fn is_cancelled(&self) -> bool {
        self.progress.is_cancelled()
    }

    /// True once, if the job has failed. It is then up to the caller to tell the player.
    pub fn take_failure(&self) -> bool {
        self.is_over() && !self.is_cancelled() && self.slot.has_no_result.swap(false, Ordering::Relaxed)
    }

    /// Whether there is nothing more to wait for.
    pub fn is_over_or_cancelled(&self) -> bool {
        self.is_over() || self.is_cancelled()
    }

    pub fn cancel(&self) {
        self.progress.cancel();
    }

    /// For work that a player who is only leaving the screen would not want to lose.
    pub fn ignoring_escape(mut self) -> Self {
        self.heeds_escape = false;
        self
    }

    /// For writing a file. Dropping the job then waits for it, which covers an ending that runs no more systems,
    /// such as Cmd+Q.
    pub fn finishing_on_drop(mut self) -> Self {
        self.finishes_on_drop = true;
        self
    }

    pub fn is_shown(&self) -> bool {
        self.card.get().is_some()
    }

    /// The result, once, when it is ready.
    pub fn take(&self) -> Option<T> {
        if let Poll::Ready(result) = &mut *lock(&self.slot.result) { result.take() } else { None }
    }

    /// Empties `place` if its job is over or cancelled, and gives the result unless it was cancelled.
    pub fn collect(place: &mut Option<Self>) -> Option<T> {
        place.take_if(|job| job.is_over_or_cancelled()).filter(|job| !job.is_cancelled())?.take()
    }

    /// Blocks until the work is over, but for no longer than `time`.
    pub fn wait_for(&self, time: Duration) {
        let deadline = Instant::now() + time;
        run_slices(deadline, || self.is_over());
        let (result, left) = (lock(&self.slot.result), deadline.saturating_duration_since(Instant::now()));
        if result.is_pending() && !left.is_zero() && platform::HAS_THREADS {
            drop(self.slot.is_over.wait_timeout_while(result, left, |result| result.is_pending()));
        }
    }

    /// Blocks until the work is over, and gives the result unless it has been taken.
    pub fn wait(self) -> Option<T> {
        while !self.is_over() {
            self.wait_for(Duration::from_secs(1));
        }
        self.take()
    }

    /// Cancels the work, and blocks until it has stopped.
    pub fn abandon(self) -> Option<T> {
        self.progress.cancel();
        self.wait()
    }
}

#[derive(Resource)]
pub struct Jobs {
    /// Where there is only one thread.
    pub worker: Option<StartWorker>,
    pub waker: Waker,
    cards: Mutex<Vec<Weak<Card>>>,
    has_unreported_failure: Arc<AtomicBool>,
}

impl Jobs {
    /// The window wakes when `work` is over.
    pub fn start<T: Send + 'static>(
        &self,
        work: impl AsyncFnOnce(&Arc<Progress>) -> T + Send + 'static,
    ) -> Job<T> {
        let (job, reporter) = self.prepare();
        let progress = Arc::clone(&job.progress);
        let run = async move |progress: Arc<Progress>| reporter.report(work(&progress).await);
        if self.worker.is_none() {
            thread::spawn(move || {
                platform::lower_thread_priority();
                progress.finish(run(Arc::clone(&progress))).ok();
            });
        } else {
            SLICED.with_borrow_mut(|jobs| jobs.push_back((Arc::clone(&progress), Box::pin(run(progress)))));
        }
        job
    }

    /// It must not be waited for: a worker's answer comes only between frames.
    pub fn start_task<T: Task>(&self, task: T) -> Job<T::Answer> {
        let Some(start_worker) = self.worker else {
            return self.start(async move |progress| task.run(progress));
        };
        let (job, reporter) = self.prepare();
        if let Some(request) = task::request(&task) {
            let report =
                move |json: String| _ = serde_json::from_str(&json).map(|answer| reporter.report(answer));
            start_worker(request, Arc::clone(&job.progress), Box::new(report));
        }
        job
    }

    fn prepare<T>(&self) -> (Job<T>, Reporter<T>) {
        let (is_over, has_no_result) = default();
        let slot = Arc::new(ResultSlot { result: Mutex::new(Poll::Pending), is_over, has_no_result });
        let reporter = Reporter { value: None, slot: Arc::clone(&slot), waker: self.waker.clone() };
        let (progress, card) = default();
        let has_unreported_failure = Arc::clone(&self.has_unreported_failure);
        (
            Job { slot, progress, card, heeds_escape: true, finishes_on_drop: false, has_unreported_failure },
            reporter,
        )
    }

    /// Whether a failed job has been dropped, since the last call, by an owner that did not ask about it.
    pub fn take_unreported_failure(&self) -> bool {
        self.has_unreported_failure.swap(false, Ordering::Relaxed)
    }

    /// Frees `value` outside the frame, since that too takes time for what is large.
    pub fn discard(&self, value: impl Send + 'static) {
        self.start(async move |_| drop(value));
    }

    /// From now on the player sees the job's progress, and can cancel it.
    pub fn show<T>(&self, job: &Job<T>, doing: &str) {
        job.card.get_or_init(|| {
            let card = Arc::new(Card {
                doing: doing.to_owned(),
                progress: Arc::clone(&job.progress),
                heeds_escape: job.heeds_escape,
            });
            lock(&self.cards).push(Arc::downgrade(&card));
            card
        });
    }

    /// Waits a moment, so that what is quick is over within its frame and shows no card.
    pub fn show_if_slow<T>(&self, job: &Job<T>, doing: &str) {
        job.wait_for(SHARE_OF_FRAME);
        if !job.is_over() {
            self.show(job, doing);
        }
    }

    /// The one that `Esc` would cancel.
    pub fn card_for_escape(&self) -> Option<Arc<Card>> {
        self.cards().into_iter().rfind(|card| card.heeds_escape)
    }

    /// Of the jobs that are shown and not cancelled, the latest last.
    pub fn cards(&self) -> Vec<Arc<Card>> {
        let mut cards = lock(&self.cards);
        cards.retain(|card| card.upgrade().is_some_and(|card| !card.progress.is_cancelled()));
        cards.iter().filter_map(Weak::upgrade).collect()
    }
}
