//! Soup searching: running many random patterns until they settle, and counting the objects that they leave.
//!
//! ```
//! use ninefold::life::{Limits, hunt::Recipe};
//!
//! let recipe = Recipe::new("ninefold");
//! let haul = recipe.run(0..20, &Limits::new())?;
//! let block = haul.objects["xs4_33"];
//! assert!(block.count > 20);
//!
//! // Any find can be made again from the number of its soup.
//! let census = recipe.soup(block.soup.unwrap()).census()?;
//! assert!(census.objects.iter().any(|tally| tally.apgcode == "xs4_33"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The terms are those of apgsearch and its database, Catagolue. A *soup* is a random 16x16 square, its *ash*
//! is what is left when it has settled, an *apgcode* names each object in the ash, and a *haul* is the counts
//! from a range of soups. [`Hauls`] reads, writes and merges haul files.
//!
//! # How it works
//!
//! A general census of each soup would spend most of its time on analysis. But nearly all ash is the same few
//! small objects, so a hunt remembers their shapes and looks them up (*memoization*), and most of its time
//! goes on stepping. Each thread takes the next soup's number from a shared counter, and then:
//!
//! 1. `soups` hashes the seed and the number with SHA-256. The 256 bits are the soup's cells, as in
//!    apgsearch, and `symmetry` copies them.
//! 2. `runner` steps the soup in a `dish`, which holds an engine, and records the population every 24
//!    generations.
//! 3. Under Conway's rule, `gliders` removes and counts those that have escaped, so that their tiles can
//!    sleep.
//! 4. Once the population repeats, `pieces` flood-fills the cells into connected pieces, and looks each shape
//!    up. If all are objects whose paths never cross, the soup has settled.
//! 5. If some piece is not an object by itself, such as a quarter of a pulsar, the census's own object
//!    separation is used instead. If two objects will meet, the soup runs on. Under a Generations rule,
//!    whose steps cost far more than that separation, it is always used.
//!
//! If a soup grows too large or runs too long, `linear` looks for guns and puffers in it. Those are counted, and
//! their endless ash is not. A soup that has none is *set aside*, and only its number is kept.
//!
//! # Invariants
//!
//! - What a soup leaves depends only on its [`Recipe`] and its number. Limits count work, and never time.
//! - Adding hauls is commutative and associative, so the result is the same for any number of threads.
//! - A thread finishes each soup that it takes. So a hunt that is stopped has the first soups of its range
//!   with no gaps, and can be resumed from [`Haul::soups`].
//!
//! # A worked example
//!
//! Soup 0 of the seed `ninefold` is the hash of the text `ninefold0`, which has 126 bits set. Once its
//! population repeats, the flood fill finds pieces of two kinds. One is a 2x2 square. The other is a cross,
//! because a piece covers two generations and a blinker's two phases overlap. Each shape is run alone once,
//! which names them `xs4_33` and `xp2_7`. Whenever that thread meets the shape again, it costs one hash
//! lookup.

mod dish;
mod gliders;
mod haul;
mod haul_file;
mod hauls;
mod linear;
mod pieces;
mod runner;
mod sighting;
mod soups;
mod symmetry;
#[cfg(test)]
mod tests;

use std::{
    ops::Range,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    thread,
};

#[cfg(feature = "gui")]
pub(crate) use self::linear::is_linear_growth;
#[cfg(any(feature = "gui", test))]
pub(crate) use self::sighting::{phases_of, source_in_soup};
use self::{dish::Dish, runner::SoupRunner};
pub use self::{
    haul::{Find, Haul},
    hauls::{HaulError, Hauls},
    runner::UnfitRule,
    sighting::Sighting,
    soups::Recipe,
    symmetry::{ParseSymmetryError, Symmetry},
};
use crate::{
    life::{Limits, cores},
    platform::Instant,
    progress::Progress,
};

/// How many soups a rule is tried on before a hunt.
const TRIAL_SOUPS: u64 = 12;

impl Recipe {
    /// Tries the rule on a dozen soups, which are the same for every seed. Call this before a long hunt under
    /// an unfamiliar rule. Cancelling `progress` ends the trial without an error.
    ///
    /// # Errors
    ///
    /// Fails if the rule is of a kind that cannot be hunted in, if it does not have the symmetry, or if most
    /// of the soups do not settle.
    pub fn check(&self, progress: &Progress) -> Result<(), UnfitRule> {
        self.check_kind()?;
        let trial = Self { seed: String::new(), symmetry: Symmetry::default(), rule: self.rule };
        let mut runner = SoupRunner::new(&trial).ok_or(UnfitRule::Family)?;
        let (mut settled, mut failures) = (0, Vec::new());
        for soup in (0..TRIAL_SOUPS).take_while(|_| !progress.is_cancelled()) {
            runner.settle(soup).map_or_else(|why| failures.push(why), |_| settled += 1);
            if settled >= TRIAL_SOUPS / 2 {
                break;
            }
            if failures.len() as u64 > TRIAL_SOUPS / 2 {
                let explodes = failures.contains(&UnfitRule::Explodes);
                return Err(if explodes { UnfitRule::Explodes } else { UnfitRule::Restless });
            }
        }
        Ok(())
    }

    /// Runs the soups with the given numbers, and counts what they leave.
    ///
    /// At the deadline in `limits`, or when cancelled, it returns the haul of the first [`Haul::soups`] of
    /// them, with none left out. The memory limit does not apply, since a soup is set aside at 20,000 cells.
    ///
    /// # Errors
    ///
    /// Fails with [`UnfitRule::Family`] if the rule is of a kind that cannot be hunted in, and with
    /// [`UnfitRule::Symmetry`] if it does not have the symmetry.
    pub fn run(&self, soups: Range<u64>, limits: &Limits) -> Result<Haul, UnfitRule> {
        self.check_kind()?;
        limits.progress.set(0, soups.end.saturating_sub(soups.start));
        let soups = soups.start.min(Haul::MAX_SOUPS)..soups.end.min(Haul::MAX_SOUPS);
        Ok(self.hunt_until(soups, limits.threads.unwrap_or_else(cores), limits.deadline, &limits.progress))
    }

    /// Checks what can be told without running a soup.
    fn check_kind(&self) -> Result<(), UnfitRule> {
        Dish::can_run(self.rule).then_some(()).ok_or(UnfitRule::Family)?;
        Symmetry::of_rule(self.rule).contains(&self.symmetry).then_some(()).ok_or(UnfitRule::Symmetry)
    }

    /// Runs the `soups` with no deadline. An unfit rule gives an empty haul.
    #[cfg(any(feature = "gui", test))]
    pub(crate) fn hunt(&self, soups: Range<u64>, threads: usize, progress: &Progress) -> Haul {
        self.hunt_until(soups, threads, None, progress)
    }

    /// Each thread looks at the `deadline` only after a soup, so that repeated calls always make progress.
    fn hunt_until(
        &self,
        soups: Range<u64>,
        threads: usize,
        deadline: Option<Instant>,
        progress: &Progress,
    ) -> Haul {
        let next = AtomicU64::new(soups.start);
        let work = || {
            let mut haul = Haul::default();
            let Some(mut runner) = SoupRunner::new(self) else { return haul };
            while !progress.is_cancelled() {
                let soup = next.fetch_add(1, Relaxed);
                if soup >= soups.end {
                    break;
                }
                runner.count(soup, &mut haul);
                progress.add(1);
                if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                    break;
                }
            }
            runner.add_counts_to(&mut haul);
            haul
        };
        thread::scope(|scope| {
            let helpers: Vec<_> =
                (1..threads).filter_map(|_| thread::Builder::new().spawn_scoped(scope, work).ok()).collect();
            let mut haul = work();
            for helper in helpers {
                haul.add(&helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            haul
        })
    }
}
