//! The choice between tiles and HashLife, as pure functions of counted work.
//!
//! The tiles' cost is steady, and known after a few generations. HashLife's can fall a millionfold as its cache warms
//! up, so it cannot be predicted and has to be tried: the explore-or-exploit problem. Trials have an *allowance*: together
//! they may fall behind the tiles by a share of the time that the tiles would take for the whole request. A trial goes on for
//! as long as the next step would stay within that, so one that wins never ends. The allowance is estimated again
//! after each step, since a pattern that is growing has ever more to gain.
//!
//! A trial is not ended early for being slow. To HashLife, a machine looks just like chaos until it has run for a
//! period or two, and then costs almost nothing.
//!
//! All times are in seconds, and come from cost models, not from a clock. The constants were tuned together on EPYC, on
//! Golly's patterns and on soups under 25 rules, run for other lengths than those of `benches/auto.py`.

use std::mem;

use super::policy::{self, Backend};
use crate::life::{
    Pattern, Rule,
    engine::{Engine, hashlife::HashLife},
};

/// The share of the tiles' time, spent and still to come, that trials may lose.
const TRIAL_SHARE: f64 = 0.15;
/// The least allowance of a pattern that starts in HashLife.
const FIRST_ALLOWANCE: f64 = 0.06;
/// A trial's *credit* is what is left of the allowance. To start, it needs enough for this many switches, and this many
/// times what earlier trials have lost. Its cache starts empty, so with less it would fail just as they did.
const MIN_CREDIT_IN_SWITCHES: f64 = 6.0;
const MIN_CREDIT_IN_LOSSES: f64 = 2.0;
/// After a trial, the next waits until the tiles have run this many times as long.
const BACK_OFF: f64 = 5.0;
/// The estimate of the work to come is capped at this multiple of the work done.
const FORESIGHT: f64 = 5000.0;
/// A person who watches a run at full speed has asked for more generations than they will wait for. They are taken to wait
/// as long again as they have, and this much longer.
const PATIENCE: f64 = 2.0;

/// The cost model of HashLife, and of switching to it.
const SECONDS_PER_CONWAY_NODE: f64 = 105e-9;
const SECONDS_PER_OTHER_NODE: f64 = 300e-9;
const SECONDS_PER_STEP: f64 = 5e-6;
const SECONDS_PER_SWITCH: f64 = 200e-6;
const SWITCH_SECONDS_PER_BYTE: f64 = 1.2e-9;
/// Loading the tiles costs about as much as this many of their generations.
const GENERATIONS_PER_LOAD: f64 = 100.0;

/// What is still wanted of the engines.
#[derive(Clone, Copy)]
pub(super) struct Request {
    pub remaining: u128,
    /// Whether a person is watching the run, and so may stop it at any moment.
    pub is_watched: bool,
}

/// What a review of the tiles has found.
#[derive(Clone, Copy)]
pub(super) struct TileReview {
    /// The generations since the last review, or since the tiles took over.
    pub generations: u128,
    /// The time of one generation now.
    pub cost: f64,
    pub population: u128,
    pub bytes: usize,
}

/// One step of HashLife.
#[derive(Clone, Copy)]
pub(super) struct HashLifeStep {
    pub nodes: u64,
    /// The generations that it completed, which are none if it ran over its budget, and those of the next step.
    pub generations: u128,
    pub next: u128,
    pub population: u128,
}

/// The record from which to choose. Each method returns the next record.
#[derive(Clone, Copy)]
pub(super) struct Trials {
    /// The generations that have been run, on either.
    age: f64,
    time_on_tiles: f64,
    /// What failed trials have lost, with the switches to them.
    time_lost: f64,
    /// The `time_on_tiles` before which no trial starts. `None` once the pattern has outgrown HashLife.
    next_trial_at: Option<f64>,
    /// The age and the cost when a trial was last considered, and the population then.
    earlier: Option<(f64, f64)>,
    earlier_population: f64,
    /// The tiles' cost is taken to go on rising or falling as this power of the age.
    growth: f64,
    /// The tiles' time for a generation, over the pattern's [`weight`]. `None` once the pattern has outgrown them.
    tiles_cost_per_weight: Option<f64>,
    seconds_per_node: f64,
    is_due: bool,
    trial: Trial,
}

/// How HashLife has done in the current trial.
#[derive(Clone, Copy, Default)]
struct Trial {
    /// The highest estimate of the allowance since the trial began.
    allowance: f64,
    /// The time of its steps, and the time that the tiles would have taken for them.
    spent: f64,
    replaced: f64,
    /// How far it is behind the tiles, which is negative if it is ahead.
    loss: f64,
    /// The time for a generation in the last step.
    last_cost: Option<f64>,
}

impl Trial {
    fn with_allowance(allowance: f64) -> Self {
        Self { allowance, ..Self::default() }
    }
}

/// Returns what the tiles' cost is taken to be in proportion to while HashLife runs. That rises more slowly than the
/// population, because a pattern that grows also gets denser, or leaves ash that costs the tiles nothing.
fn weight(population: u128) -> f64 {
    (population.max(1) as f64).powf(0.65)
}

impl Trials {
    /// Returns `None` if there is no choice to make. `first` is the engine that starts.
    pub fn new(engine: Engine, pattern: &Pattern, first: Backend) -> Option<Self> {
        (engine == Engine::Auto && HashLife::can_run(pattern.rule)).then(|| Self {
            age: 0.0,
            time_on_tiles: 0.0,
            time_lost: 0.0,
            next_trial_at: Some(0.0),
            earlier: None,
            earlier_population: pattern.population() as f64,
            growth: 0.0,
            tiles_cost_per_weight: Some(
                policy::guess_seconds_per_generation(pattern) / weight(pattern.population()),
            ),
            seconds_per_node: if pattern.rule == Rule::default() {
                SECONDS_PER_CONWAY_NODE
            } else {
                SECONDS_PER_OTHER_NODE
            },
            is_due: false,
            trial: Trial::with_allowance(if first == Backend::HashLife { FIRST_ALLOWANCE } else { 0.0 }),
        })
    }

    /// Returns whether HashLife should now be tried.
    pub fn is_due(self) -> bool {
        self.is_due
    }

    pub fn begun(self) -> Self {
        Self { is_due: false, ..self }
    }

    /// Records that the pattern is too large for `backend`, so that it never goes back there. All tiles count
    /// as one.
    pub fn outgrown(self, backend: Backend) -> Self {
        match backend {
            Backend::HashLife => Self { next_trial_at: None, ..self },
            _ => Self { tiles_cost_per_weight: None, ..self.begun() },
        }
    }

    /// Returns whether a switch away from `backend` is possible: the other algorithm must not be outgrown.
    pub fn can_leave(self, backend: Backend) -> bool {
        if backend == Backend::HashLife { self.tiles_cost_per_weight } else { self.next_trial_at }.is_some()
    }

    /// Records a review. Each time that the age has about doubled, it considers a trial.
    pub fn after_review(mut self, review: TileReview, request: Request) -> Self {
        self.age += review.generations as f64;
        let (age, population) = (self.age, review.population as f64);
        self.time_on_tiles += review.cost * review.generations as f64;
        self.tiles_cost_per_weight = Some(review.cost / weight(review.population));
        if self.earlier.is_some_and(|(earlier_age, _)| age < 1.8 * earlier_age) {
            return self;
        }
        // Until the growth can be seen, it is taken to be slow, as most patterns' is.
        let earlier = self.earlier.replace((age, review.cost)).filter(|&(_, cost)| cost > 0.0);
        self.growth = earlier.map_or(0.1, |(earlier_age, cost)| (review.cost / cost).log(age / earlier_age));
        // A pattern that is burning out is chaos to HashLife.
        let has_shrunk = population < 0.9 * mem::replace(&mut self.earlier_population, population);
        let allowance = self.allowance(self.time_on_tiles, review.cost, request);
        let switch_cost = SECONDS_PER_SWITCH + SWITCH_SECONDS_PER_BYTE * review.bytes as f64;
        if !has_shrunk
            && self.next_trial_at.is_some_and(|time| self.time_on_tiles >= time)
            && allowance - self.time_lost
                >= (MIN_CREDIT_IN_SWITCHES * switch_cost).max(MIN_CREDIT_IN_LOSSES * self.time_lost)
        {
            self.next_trial_at = Some(BACK_OFF * self.time_on_tiles);
            self.time_lost += switch_cost;
            (self.is_due, self.trial) = (true, Trial::with_allowance(allowance));
        }
        self
    }

    /// Estimates the allowance from the tiles' time for the generations so far, and their `cost` for one generation now.
    fn allowance(self, so_far: f64, cost: f64, request: Request) -> f64 {
        let remaining = request.remaining as f64;
        let trend = (1.0 + remaining / 2.0 / self.age).powf(self.growth).clamp(0.5, 2.0);
        let patience = if request.is_watched { so_far + PATIENCE } else { f64::INFINITY };
        let to_come = (trend * cost * remaining).min(FORESIGHT * so_far).min(patience);
        // Near the end of a run, there is too little left to gain.
        TRIAL_SHARE * (so_far + to_come).min(2.0 * to_come)
    }

    /// Returns how much more the current trial may lose.
    fn credit(self) -> f64 {
        self.trial.allowance - self.time_lost - self.trial.loss
    }

    /// Returns how many nodes a step of these `generations` may make. Beyond the credit and the cost of going back, it
    /// may take twice as long as the tiles would, since a step that is abandoned is wholly lost.
    pub fn node_budget(self, generations: u128, population: u128) -> u64 {
        let tiles_cost = self.tiles_cost_per_weight.unwrap_or(f64::INFINITY) * weight(population);
        let time = self.credit().max(0.0) + tiles_cost * (2.0 * generations as f64 + GENERATIONS_PER_LOAD);
        (time / self.seconds_per_node) as u64
    }

    /// Records a step. Also returns whether the tiles should take over.
    pub fn after_step(mut self, step: HashLifeStep, request: Request) -> (Self, bool) {
        let generations = step.generations as f64;
        self.age += generations;
        let Some(cost_per_weight) = self.tiles_cost_per_weight else { return (self, false) };
        let tiles_cost = cost_per_weight * weight(step.population);
        let time = SECONDS_PER_STEP + self.seconds_per_node * step.nodes as f64;
        let (cost, before) = (time / generations, self.trial);
        let (spent, replaced) = (before.spent + time, before.replaced + tiles_cost * generations);
        let allowance = self.allowance(self.time_on_tiles + replaced, tiles_cost, request);
        self.trial = Trial {
            allowance: allowance.max(before.allowance),
            spent,
            replaced,
            // Old gains count for only so much, or a pattern that has turned to chaos would stay too long.
            loss: (before.loss + time - tiles_cost * generations).max(-spent),
            last_cost: Some(cost),
        };
        // The next step is expected to improve on this one as this did on the last.
        let improvement = before.last_cost.map_or(0.5, |last| (cost / last).min(1.0));
        let next_loss = (cost * improvement - tiles_cost) * step.next as f64;
        let cannot_pay = next_loss > self.credit() + GENERATIONS_PER_LOAD * tiles_cost;
        let has_lost = step.generations == 0 || (cost > tiles_cost && cannot_pay);
        if has_lost {
            self.time_lost += self.trial.loss.max(0.0);
        }
        (self, has_lost)
    }
}
