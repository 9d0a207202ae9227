//! A *leap* runs an engine in a background job, towards a goal that the tick keeps moving.
//!
//! A leap never waits for a frame. It puts each generation that is worth showing in a mailbox, replacing the
//! previous one, so its speed does not depend on how fast frames are drawn.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use bevy::prelude::*;

use crate::{
    app::runtime::{
        job::{Job, Jobs, lock},
        pace::WindowWaker,
    },
    life::{Engine, LimitError, Pattern, Universe},
    platform::Instant,
    progress::{Progress, yield_now},
};

/// How long the engine runs between checks of the goal.
const SLICE: Duration = Duration::from_millis(15);
/// Each report copies the cells. Between reports, the engine runs for at least this many times as long as the
/// last copy took, which bounds the share of time spent on copying.
const RUN_TIME_PER_COPY_TIME: u32 = 5;
/// The longest that one step should take while playing. HashLife is faster with longer steps, but a running
/// pattern should be seen to move.
pub const MAX_STEP: Duration = Duration::from_secs(1);

/// A generation that an engine has computed.
#[derive(Message, Clone)]
pub struct Reached {
    pub pattern: Pattern,
    /// The time spent computing since the previous report.
    pub effort: Duration,
    /// The engine at work, and the bytes that it uses.
    pub engine_and_bytes: (Engine, usize),
}

impl Reached {
    pub(super) fn by(universe: &Universe, effort: Duration) -> Self {
        Self { pattern: universe.to_pattern(), effort, engine_and_bytes: universe.engine_and_bytes() }
    }
}

/// The state that the window and the job share.
struct Mailbox {
    /// The generation to run to, or `None` once the leap has been told to stop.
    goal: Option<u128>,
    /// The minimum time between two reports on the way to the goal. Each report costs a frame.
    interval: Duration,
    /// A generation is reported only if its distance from the goal is a multiple of this.
    stride: u128,
    latest: Option<Reached>,
}

pub struct Leap {
    /// Returns the engine when it has reached the goal or has been stopped.
    pub job: Job<Result<Universe, LimitError>>,
    mailbox: Arc<Mutex<Mailbox>>,
    is_seek: bool,
    pub began: Instant,
}

impl Leap {
    /// Starts a leap with `universe`, or with a new engine that is loaded from `start`.
    pub fn start(universe: Option<Universe>, start: Pattern, goal: u128, is_seek: bool, jobs: &Jobs) -> Self {
        let mailbox =
            Arc::new(Mutex::new(Mailbox { goal: Some(goal), interval: SLICE, stride: 1, latest: None }));
        let (shared, waker) = (Arc::clone(&mailbox), jobs.waker.clone());
        let job = jobs.start(async move |progress| {
            let mut universe = universe.map_or_else(|| Universe::from_pattern(&start, Engine::Auto), Ok)?;
            drop(start);
            universe.set_max_step((!is_seek).then_some(MAX_STEP));
            run(&mut universe, &shared, &waker, progress).await?;
            Ok(universe)
        });
        Self { job, mailbox, is_seek, began: Instant::now() }
    }

    /// Updates the goal. While playing or stepping it may move later. Any other change, or a change to a goal
    /// that is being sought or shown on a progress card, stops the leap.
    pub fn aim_at(&self, goal: u128, is_seek: bool) {
        let is_fixed = is_seek || self.job.is_shown();
        let can_go_on = |old: &u128| is_seek == self.is_seek && (goal == *old || (goal > *old && !is_fixed));
        let mut mailbox = lock(&self.mailbox);
        mailbox.goal = mailbox.goal.filter(can_go_on).and(Some(goal));
    }

    pub fn report_every(&self, interval: Duration, stride: u128) {
        let mut mailbox = lock(&self.mailbox);
        (mailbox.interval, mailbox.stride) = (interval, stride);
    }

    pub fn stop(&self) {
        lock(&self.mailbox).goal = None;
    }

    pub fn is_stopped(&self) -> bool {
        lock(&self.mailbox).goal.is_none()
    }

    pub fn take_latest(&self) -> Option<Reached> {
        lock(&self.mailbox).latest.take()
    }
}

async fn run(
    universe: &mut Universe,
    mailbox: &Mutex<Mailbox>,
    waker: &WindowWaker,
    progress: &Progress,
) -> Result<(), LimitError> {
    let first = universe.generation();
    let (mut reported, mut since, mut copying) = (first, Instant::now(), Duration::ZERO);
    // The engine's target changes only once it is reached, or HashLife would discard the step in progress.
    let mut target = first;
    while let Some(goal) = { lock(mailbox).goal } {
        if universe.generation() == target {
            target = goal;
        }
        let result = universe.advance_until(target - universe.generation(), Some(Instant::now() + SLICE));
        let now = universe.generation();
        progress.set(((now - first) as f64 / (goal - first) as f64 * 1000.0) as u64, 1000);
        let is_last = result.is_err() || lock(mailbox).goal == Some(now);
        let interval = lock(mailbox).interval.max(copying * RUN_TIME_PER_COPY_TIME);
        let (is_due, off_stride) =
            (since.elapsed() >= interval && now > reported, (goal - now) % lock(mailbox).stride);
        if is_due && off_stride > 0 {
            target = target.min(now + off_stride);
        }
        if is_last || (is_due && off_stride == 0) {
            let effort = since.elapsed();
            let mut reached = Reached::by(universe, effort);
            copying = since.elapsed().saturating_sub(effort);
            (reported, since) = (now, Instant::now());
            let unseen = lock(mailbox).latest.take();
            reached.effort += unseen.map_or(Duration::ZERO, |unseen| unseen.effort);
            lock(mailbox).latest = Some(reached);
            waker.wake_for_one_frame();
        }
        result?;
        // The goal may have moved while the cells were being copied.
        if is_last && lock(mailbox).goal == Some(now) {
            break;
        }
        yield_now().await;
    }
    Ok(())
}
