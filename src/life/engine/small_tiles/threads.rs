//! Shares a generation of small tiles among threads. Each takes a range of ids, so its tiles stay in its
//! cache.

use super::{
    awake::{Awake, Woken},
    kernel::{Generation, SmallBitmap, SmallShare},
};
use crate::life::engine::{arena::TileId, pool::Pool};

/// The fewest tiles that are worth handing to a thread, under Conway's rule and under any other. That is about 6
/// microseconds of work. With less, a second thread on EPYC made some runs half as long again.
const TILES_PER_THREAD: [usize; 2] = [600, 500];
/// Each thread's flags are merged afterwards. This limit keeps that cheap beside its stepping. An estimate.
const MAX_FLAGS_PER_TILE: usize = 100;

/// Returns how many threads `tiles` awake tiles can keep busy.
pub fn max_threads(tiles: usize, has_circuit: bool) -> usize {
    tiles / TILES_PER_THREAD[usize::from(has_circuit)]
}

#[derive(Default)]
pub(super) struct Threads {
    pub pool: Pool,
    /// What each helper thread has woken.
    woken: Vec<Woken>,
}

impl Threads {
    #[inline]
    pub fn run(&mut self, generation: &Generation, next: &mut [SmallBitmap], awake: &mut Awake) {
        let (mut awake, sorted, woken) = awake.parts();
        let useful = max_threads(sorted, generation.circuit.is_some());
        if useful > 1
            && let threads @ 2.. = useful.min(self.pool.size()).min(MAX_FLAGS_PER_TILE * sorted / next.len())
        {
            self.share(threads, generation, next, &awake[..sorted], woken);
            awake = &awake[sorted..];
        }
        generation.run(&mut SmallShare { awake, next, first: 0, woken });
    }

    #[inline(never)]
    fn share(
        &mut self,
        threads: usize,
        generation: &Generation,
        mut next: &mut [SmallBitmap],
        mut awake: &[TileId],
        woken: &mut Woken,
    ) {
        self.woken.resize_with(self.woken.len().max(threads - 1), Woken::default);
        let (helpers, each) = (&mut self.woken[..threads - 1], awake.len() / threads);
        let mut shares = Vec::with_capacity(threads);
        for woken in &mut *helpers {
            let last_awake = awake.split_off(awake.len() - each..).expect("there are that many");
            let first = last_awake[0] as usize;
            shares.push(SmallShare {
                awake: last_awake,
                next: next.split_off_mut(first..).expect("they are in order"),
                first,
                woken,
            });
        }
        let mut own = SmallShare { awake, next, first: 0, woken };
        self.pool.run_beside(&mut shares, |share| generation.run(share), || generation.run(&mut own));
        for helper in helpers {
            woken.take_from(helper);
        }
    }
}
