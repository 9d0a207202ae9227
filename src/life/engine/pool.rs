//! A fork-join thread pool for tasks that last only microseconds and borrow from the caller, like scoped
//! threads.
//!
//! A generation often takes less time than starting or waking a thread. So the helpers are kept, and each
//! spins for a moment before it parks. A task that its helper has not begun is taken back and run by the
//! caller, so a busy machine, or one without threads, costs little. `docs/performance.md` compares the pool
//! with rayon.
//!
//! # Layout
//!
//! There is no queue. Each helper has a mailbox for one task, and holds the mailbox's lock while it runs the
//! task. `finish(i)` locks mailbox `i` and runs the task in it, if there still is one. The caller and the
//! helper both call it, and whichever comes first does the work.
//!
//! ```text
//!   caller     post A, post B --- run own task --- finish(0) ------ finish(1): runs B --- return
//!                                                      : waits for the lock
//!   helper 0      spinning --- finish(0): runs A ------+
//!   helper 1      parked ............................................................ wakes, finds nothing
//! ```
//!
//! # Invariants
//!
//! - A task runs exactly once, on whichever thread first takes it out of the mailbox.
//! - Every mailbox is empty and every task has ended before the caller returns or unwinds. That is what makes
//!   it sound to erase the tasks' lifetimes.
//! - A panic in a task is raised again on the calling thread, once every task has ended.
//!
//! # Example
//!
//! In the diagram, the caller has three tasks. Helper 0 is still spinning after the last generation, and
//! starts A at once. Helper 1 is slow to wake. When the caller has done its own task it waits for A, finds B
//! untouched, and runs B itself.

use std::{
    any::Any,
    hint, mem,
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc, LazyLock, Mutex, PoisonError,
        atomic::{AtomicBool, AtomicUsize, Ordering},
    },
    thread::{self, Thread},
    time::Duration,
};

use crate::platform::Instant;

/// How long a thread spins before it parks or blocks. Timed end to end on ten loads on Zen 3, a tenth of this
/// was 8% slower on average, and ten times this 11% slower.
const SPIN: Duration = Duration::from_micros(100);

type Task<'a> = &'a mut (dyn FnMut() + Send);

#[derive(Default)]
struct Mailbox {
    /// Locked for as long as a thread is running the task.
    task: Mutex<Option<Task<'static>>>,
    has_task: AtomicBool,
    is_closed: AtomicBool,
    /// Saves locking `panic` after every task.
    has_panicked: AtomicBool,
    /// The payload of the task's panic, until the caller collects it.
    panic: Mutex<Option<Box<dyn Any + Send>>>,
}

impl Mailbox {
    /// Runs the task on this thread, unless another has taken it. Either way it has ended when this returns.
    fn finish(&self) {
        // Spin first, since blocking on the lock usually takes longer than the wait.
        let start = Instant::now();
        let mut task = loop {
            match self.task.try_lock() {
                Ok(task) => break task,
                Err(_) if start.elapsed() < SPIN => hint::spin_loop(),
                Err(_) => break self.task.lock().unwrap_or_else(PoisonError::into_inner),
            }
        };
        self.has_task.store(false, Ordering::Relaxed);
        // Unwinding from here would leave other tasks running on borrowed data.
        if let Some(task) = task.take()
            && let Err(payload) = panic::catch_unwind(AssertUnwindSafe(task))
        {
            *self.panic.lock().unwrap_or_else(PoisonError::into_inner) = Some(payload);
            self.has_panicked.store(true, Ordering::Relaxed);
        }
    }

    /// Call this after [`Self::finish`], whose lock makes the task's writes visible.
    fn take_panic(&self) -> Option<Box<dyn Any + Send>> {
        if !self.has_panicked.load(Ordering::Relaxed) {
            return None;
        }
        self.has_panicked.store(false, Ordering::Relaxed);
        self.panic.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    fn serve(&self) {
        let mut idle_since = Instant::now();
        while !self.is_closed.load(Ordering::Relaxed) {
            if self.has_task.load(Ordering::Relaxed) {
                self.finish();
                idle_since = Instant::now();
            } else if idle_since.elapsed() > SPIN {
                thread::park();
                idle_since = Instant::now();
            } else {
                hint::spin_loop();
            }
        }
    }
}

/// Returns the number of cores. It is cached, because asking the system is slow beside a generation.
pub(crate) fn cores() -> usize {
    static CORES: LazyLock<usize> = LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

static BACKGROUND_JOBS: AtomicUsize = AtomicUsize::new(0);

/// Starts `job` on a thread of its own, and returns false if there are no threads.
pub(super) fn spawn_background(job: impl FnOnce() + Send + 'static) -> bool {
    /// Counts the job until it is dropped, whether that has ended or never started.
    struct Counted;
    impl Drop for Counted {
        fn drop(&mut self) {
            BACKGROUND_JOBS.fetch_sub(1, Ordering::Relaxed);
        }
    }
    BACKGROUND_JOBS.fetch_add(1, Ordering::Relaxed);
    let counted = Counted;
    let run = move || {
        job();
        drop(counted);
    };
    thread::Builder::new().spawn(run).is_ok()
}

#[derive(Default)]
pub(super) struct Pool {
    /// The most threads to use, counting the caller's. `None` means one for each core.
    pub threads: Option<usize>,
    helpers: Vec<(Arc<Mailbox>, Thread)>,
}

impl Pool {
    /// Returns how many threads to share work among. By default a core is left for each job of [`spawn_background`],
    /// since a helper that loses its core in the middle of a task holds up the caller for a whole time slice.
    pub fn size(&self) -> usize {
        self.threads.unwrap_or_else(|| cores().saturating_sub(BACKGROUND_JOBS.load(Ordering::Relaxed)).max(1))
    }

    /// Runs `work` on each of `shares`, the last on this thread, and returns when all have ended.
    pub fn run<T: Send>(&mut self, shares: &mut [T], work: impl Fn(&mut T) + Sync) {
        if let Some((own, others)) = shares.split_last_mut() {
            self.run_beside(others, &work, || work(own));
        }
    }

    /// Runs `own` on this thread, and meanwhile `work` on each of `others`. Any that no helper has begun by
    /// the end of `own` are run here afterwards.
    pub fn run_beside<T: Send>(
        &mut self,
        others: &mut [T],
        work: impl Fn(&mut T) + Sync,
        own: impl FnOnce(),
    ) {
        let work = &work;
        let mut tasks: Vec<_> = others.iter_mut().map(|other| move || work(other)).collect();
        while self.helpers.len() < tasks.len() {
            let mailbox = Arc::<Mailbox>::default();
            let served = Arc::clone(&mailbox);
            // If no thread can be started, the caller takes the task back.
            let helper = thread::Builder::new().spawn(move || served.serve());
            self.helpers
                .push((mailbox, helper.map_or_else(|_| thread::current(), |helper| helper.thread().clone())));
        }
        let guard = JoinGuard(&self.helpers[..tasks.len()]);
        for (task, (mailbox, helper)) in tasks.iter_mut().zip(guard.0) {
            #[expect(unsafe_code, reason = "scoped threads would have to be started for each generation")]
            // SAFETY: the task is used only under the mailbox's lock. `guard` is dropped before the
            // borrow ends, even in a panic, and it takes that lock and leaves the mailbox empty.
            let task = unsafe { mem::transmute::<Task<'_>, Task<'static>>(task) };
            *mailbox.task.lock().unwrap_or_else(PoisonError::into_inner) = Some(task);
            mailbox.has_task.store(true, Ordering::Relaxed);
            helper.unpark();
        }
        own();
    }
}

/// Finishes the task in each mailbox when it is dropped, even during a panic.
struct JoinGuard<'a>(&'a [(Arc<Mailbox>, Thread)]);

impl Drop for JoinGuard<'_> {
    fn drop(&mut self) {
        self.0.iter().for_each(|(mailbox, _)| mailbox.finish());
        let panic = self.0.iter().filter_map(|(mailbox, _)| mailbox.take_panic()).reduce(|first, _| first);
        // A second panic during the caller's own would abort the program.
        if let Some(payload) = panic.filter(|_| !thread::panicking()) {
            panic::resume_unwind(payload);
        }
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        for (mailbox, helper) in &self.helpers {
            mailbox.is_closed.store(true, Ordering::Relaxed);
            helper.unpark();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_in_any_share_reaches_the_caller_after_the_others_end_and_the_pool_still_works() {
        let mut pool = Pool::default();
        // The last share is the caller's own.
        for broken in [&[0][..], &[2], &[0, 1, 2], &[]] {
            let mut finished = [false; 3];
            let mut tasks: Vec<_> = (finished.iter_mut().zip(0..))
                .map(|(is_finished, share)| {
                    move || {
                        assert!(!broken.contains(&share), "this share is meant to panic");
                        *is_finished = true;
                    }
                })
                .collect();
            let outcome = panic::catch_unwind(AssertUnwindSafe(|| pool.run(&mut tasks, |task| task())));
            assert_eq!(outcome.is_ok(), broken.is_empty());
            assert_eq!(finished, [0, 1, 2].map(|share| !broken.contains(&share)));
        }
    }
}
