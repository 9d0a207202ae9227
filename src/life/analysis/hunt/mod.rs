//! Running random soups by the million, and counting what they leave.
//!
//! `soups` makes the same soups as apgsearch. `runner` runs one until its population repeats, and then takes it
//! apart: most often by `pieces`, which knows small objects by sight, and otherwise as a census does. The counts
//! go in a `Haul`. `gliders` saves following those that have escaped.

mod gliders;
mod haul;
mod haul_file;
mod pieces;
mod runner;
mod sighting;
mod soups;
#[cfg(test)]
mod tests;

use std::{
    ops::Range,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    thread,
};

use self::runner::Runner;
pub(crate) use self::{
    haul::{Find, Haul},
    haul_file::{read_hauls, write_hauls},
    runner::Unfit,
    sighting::{Sighting, phases_of},
    soups::{Recipe, Symmetry},
};
use crate::{platform::Instant, progress::Progress};

const TRIAL_SOUPS: u64 = 12;

impl Recipe {
    /// Tries the rule on a few soups, which are the same whatever the seed.
    pub fn check(&self, progress: &Progress) -> Result<(), Unfit> {
        let trial = Self { seed: String::new(), symmetry: Symmetry::default(), rule: self.rule };
        let mut runner = Runner::new(&trial).ok_or(Unfit::Family)?;
        let (mut settled, mut failures) = (0, Vec::new());
        for soup in (0..TRIAL_SOUPS).take_while(|_| !progress.is_cancelled()) {
            runner.settle(soup).map_or_else(|why| failures.push(why), |_| settled += 1);
            if settled >= TRIAL_SOUPS / 2 {
                break;
            }
            if failures.len() as u64 > TRIAL_SOUPS / 2 {
                return Err(if failures.contains(&Unfit::Explodes) {
                    Unfit::Explodes
                } else {
                    Unfit::Restless
                });
            }
        }
        Ok(())
    }

    /// What the `soups` leave. If it is cancelled, the haul is of the first so many, with none left out.
    pub fn hunt(&self, soups: Range<u64>, threads: usize, progress: &Progress) -> Haul {
        self.hunt_until(soups, threads, None, progress)
    }

    /// The same, but after the `deadline` each thread stops when its soup has settled.
    pub fn hunt_until(
        &self,
        soups: Range<u64>,
        threads: usize,
        deadline: Option<Instant>,
        progress: &Progress,
    ) -> Haul {
        let next = AtomicU64::new(soups.start);
        let work = || {
            let mut haul = Haul::default();
            let Some(mut runner) = Runner::new(self) else { return haul };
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
