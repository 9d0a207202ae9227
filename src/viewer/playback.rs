//! The viewer's clock: which generation is due, and running or rewinding the pattern to it.

use std::time::Duration;

use crate::{
    life::{Engine, LimitError, Pattern, Universe, ViewerScript, history::History},
    platform::Instant,
};

/// How long one viewer runs before the others in its worker get their turn.
const SLICE: Duration = Duration::from_millis(12);
/// The memory for rewinding one pattern.
const HISTORY_BYTES: usize = 16 << 20;
/// A screen shows about this many frames a second, so a faster pace takes larger steps instead.
const FRAME_RATE: u64 = 60;
/// The longest delay that is made up for, in seconds. Otherwise a slow pattern would fall ever further behind.
const MAX_DELAY: f64 = 0.1;

pub(super) struct Playback {
    history: History,
    universe: Universe,
    shown: Pattern,
    /// The generation that is due. The universe is never past it.
    goal: u128,
    is_playing: bool,
    /// The fraction of a step that has passed, and is not yet due.
    remainder: f64,
    pub steps_per_second: u64,
    /// The generations in one step.
    pub step: u64,
    /// The generations at which the pattern's script pauses it, and starts it again.
    stops_at: Option<u128>,
    loops_at: Option<u128>,
}

fn sentence(error: LimitError) -> String {
    format!("It cannot run further: {error}.")
}

impl Playback {
    pub fn new(start: Pattern, script: &ViewerScript) -> Result<Self, String> {
        let [stops_at, loops_at] = [script.stops_at, script.loops_at].map(|time| {
            time.filter(|&time| time > 0).map(|time| start.generation().saturating_add(time.into()))
        });
        Ok(Self {
            universe: Universe::from_pattern(&start, Engine::Auto).map_err(sentence)?,
            shown: start.clone(),
            goal: start.generation(),
            history: History::within(start, HISTORY_BYTES),
            is_playing: script.starts,
            remainder: 0.0,
            steps_per_second: script.steps_per_second.unwrap_or(FRAME_RATE),
            step: script.step.unwrap_or(1),
            stops_at,
            loops_at,
        })
    }

    pub fn start(&self) -> &Pattern {
        self.history.origin()
    }

    pub fn shown(&self) -> &Pattern {
        &self.shown
    }

    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    pub fn is_behind(&self) -> bool {
        self.shown.generation() != self.goal
    }

    pub fn set_pace(&mut self, steps_per_second: u64, step: u64) {
        (self.steps_per_second, self.step) = (steps_per_second.max(1), step.clamp(1, ViewerScript::MAX_STEP));
    }

    pub fn change_pace(&mut self, is_faster: bool) {
        let (rate, step) = (self.steps_per_second, self.step);
        match is_faster {
            true if rate < FRAME_RATE => self.set_pace((2 * rate).min(FRAME_RATE), step),
            true => self.set_pace(rate, 4 * step),
            false if step > 1 => self.set_pace(rate, step / 4),
            false => self.set_pace(rate / 2, step),
        }
    }

    /// Plays or pauses. Pausing also gives up on a generation that has not been reached.
    pub fn play(&mut self, is_playing: bool) -> Result<(), String> {
        self.is_playing = is_playing;
        if is_playing { Ok(()) } else { self.go_to(self.shown.generation()) }
    }

    pub fn take_step(&mut self, is_forward: bool) -> Result<(), String> {
        let (from, step) =
            (if self.is_playing { self.shown.generation() } else { self.goal }, self.step.into());
        self.go_to(if is_forward { from.saturating_add(step) } else { from.saturating_sub(step) })
    }

    /// Pauses, and heads for `generation`, or for the first if that is later.
    pub fn go_to(&mut self, generation: u128) -> Result<(), String> {
        (self.goal, self.is_playing) = (generation.max(self.start().generation()), false);
        if self.goal < self.universe.generation() {
            let checkpoint = self.history.checkpoint_for(self.goal);
            self.universe = Universe::from_pattern(checkpoint, Engine::Auto).map_err(sentence)?;
        }
        Ok(())
    }

    pub fn run(&mut self, seconds: f64) -> Result<(), String> {
        if self.is_playing && !self.is_behind() {
            self.tick(seconds)?;
        }
        if !self.is_behind() {
            return Ok(());
        }
        let began = Instant::now();
        let outcome = self.universe.advance_for(self.goal - self.universe.generation(), SLICE);
        let reached = self.universe.generation();
        if outcome.is_err() {
            (self.goal, self.is_playing) = (reached, false);
        }
        // A rewind passes through earlier generations, which are not shown.
        if reached == self.goal || reached > self.shown.generation() {
            self.shown = self.universe.to_pattern();
            self.history.note(&self.shown, began.elapsed());
            self.is_playing &= self.stops_at != Some(reached);
        }
        outcome.map(drop).map_err(sentence)
    }

    /// Moves the goal on by the steps that fall due in `seconds`, but not past a stop or the end of a loop.
    fn tick(&mut self, seconds: f64) -> Result<(), String> {
        let steps = self.remainder + seconds.clamp(0.0, MAX_DELAY) * self.steps_per_second as f64;
        self.remainder = steps.fract();
        let due = self.goal.saturating_add(steps as u128 * u128::from(self.step));
        let ahead = [self.stops_at, self.loops_at].into_iter().flatten().filter(|&end| end > self.goal);
        self.goal = ahead.fold(due, u128::min);
        if self.is_behind() && self.loops_at == Some(self.goal) {
            self.go_to(0)?;
            self.is_playing = true;
        }
        Ok(())
    }
}
