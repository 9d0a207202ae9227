//! Holds the tiles to the reference where the public interface cannot reach: each instruction
//! set, interrupted generations, sleep, and drawing.

use std::{collections::HashSet, time::Instant};

use fearless_simd::Level;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{Stepper, plain::Plain, tiles::Tiles};
use crate::life::{
    Cell, Pattern,
    limit::Memory,
    raster::{Frame, Raster},
};

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

fn soup(side: u16, seed: u64) -> Pattern {
    Pattern::soup(side, side, 0.4, &mut Xoshiro256PlusPlus::seed_from_u64(seed))
}

fn live(stepper: &dyn Stepper) -> HashSet<Cell> {
    stepper.snapshot().cells().collect()
}

fn advance(stepper: &mut dyn Stepper, mut generations: u128) {
    stepper.advance(&mut generations, None).unwrap();
}

/// The portable path, and each instruction set that this processor has.
fn instruction_sets() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![Level::fallback(), Level::baseline(), best];
    #[cfg(target_arch = "x86_64")]
    levels.extend(best.as_sse4_2().map(Level::Sse4_2).into_iter().chain(best.as_avx2().map(Level::Avx2)));
    levels
}

#[test]
fn every_instruction_set_agrees_with_the_reference() {
    let cells = soup(150, 1);
    let mut reference = Plain::load(&cells, Memory::default()).unwrap();
    let mut engines: Vec<_> = instruction_sets()
        .into_iter()
        .map(|level| (level, Tiles::load_for(&cells, Memory::default(), level).unwrap()))
        .collect();
    for generation in 1..=40 {
        advance(&mut reference, 1);
        let expected = live(&reference);
        for (level, tiles) in &mut engines {
            advance(tiles, 1);
            assert!(live(tiles) == expected, "{level:?} differs at generation {generation}");
        }
    }
}

#[test]
fn a_generation_cut_short_stays_whole_and_takes_edits() {
    let places = (0..50).flat_map(|row| (0..50).map(move |column| (column * 67, row * 67)));
    let gliders = places.flat_map(|(x, y)| GLIDER.map(|(dx, dy)| Cell::new(x + dx, y + dy)));
    let cells = Pattern::from_cells(gliders).unwrap();
    let (mut tiles, mut reference) =
        (Tiles::load(&cells, Memory::default()).unwrap(), Plain::load(&cells, Memory::default()).unwrap());
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);

    let mut interruptions = 0;
    for _ in 0..60 {
        let mut remaining = 1;
        tiles.advance(&mut remaining, Some(Instant::now())).unwrap();
        interruptions += remaining;
        advance(&mut reference, 1 - remaining);
        assert_eq!(tiles.population(), reference.population());
        assert!(live(&tiles) == live(&reference));
        if rng.random_bool(0.2) {
            // Near the start, where an interrupted generation has already been.
            let cell = Cell::new(rng.random_range(0..3) * 67 + 1, rng.random_range(0..5));
            assert_eq!(tiles.insert(cell), reference.insert(cell));
        }
    }
    assert!((10..55).contains(&interruptions), "{interruptions} of 60 calls were cut short");
}

#[test]
fn still_lifes_and_blinkers_sleep_even_across_tile_edges() {
    let block = [(63, 63), (64, 63), (63, 64), (64, 64)];
    let blinker = [(-1, 0), (0, 0), (1, 0)];
    let cells = Pattern::from_cells(block.into_iter().chain(blinker).map(Cell::from)).unwrap();
    let mut tiles = Tiles::load(&cells, Memory::default()).unwrap();
    advance(&mut tiles, 3);
    assert!(tiles.is_asleep());
    advance(&mut tiles, 1 << 100);
    assert!(tiles.contains(Cell::new(0, -1)) && !tiles.contains(Cell::new(-1, 0)));
    assert_eq!(tiles.population(), 7);
}

#[test]
fn the_tiles_behind_a_glider_are_freed() {
    let mut tiles =
        Tiles::load(&Pattern::from_cells(GLIDER.map(Cell::from)).unwrap(), Memory::default()).unwrap();
    advance(&mut tiles, 400_000);
    assert_eq!(live(&tiles), GLIDER.map(|(x, y)| Cell::new(x + 100_000, y + 100_000)).into());
    assert!(tiles.in_use() < 300, "{} tiles for one glider", tiles.in_use());
}

#[test]
fn drawing_counts_each_cell_under_its_pixel_at_every_scale() {
    let cells = soup(200, 3);
    let (mut tiles, mut reference) =
        (Tiles::load(&cells, Memory::default()).unwrap(), Plain::load(&cells, Memory::default()).unwrap());
    let (mut drawn, mut expected) = (Raster::default(), Raster::default());
    for shrink in (0..10).chain([40, 62]) {
        // Each turn has the other parity, at which tiles are off the pixel grid.
        for _ in 0..2 {
            let frame = Frame { shrink, left: -70 >> shrink, top: -30 >> shrink, width: 90, height: 50 };
            drawn.clear(frame);
            expected.clear(frame);
            tiles.draw(&mut drawn);
            reference.draw(&mut expected);
            assert!(expected.counts().iter().any(|&count| count > 0));
            assert_eq!(drawn.counts(), expected.counts(), "shrink {shrink}");
            advance(&mut tiles, 1);
            advance(&mut reference, 1);
        }
    }
}

#[test]
fn every_instruction_set_runs_other_rules_alike() {
    for rule in ["B36/S23", "B2-a/S12", "B017/S01", "B2/S34H:K70*+1,90"] {
        let pattern = soup(60, 4).with_rule(rule.parse().unwrap()).unwrap();
        let mut results = instruction_sets().into_iter().map(|level| {
            let mut tiles = Tiles::load_for(&pattern, Memory::default(), level).unwrap();
            advance(&mut tiles, 25);
            live(&tiles)
        });
        let portable = results.next().unwrap();
        assert!(!portable.is_empty() && results.all(|result| result == portable), "{rule}");
    }
}

#[test]
fn growth_stops_at_the_memory_cap_with_the_last_generation_whole() {
    let pattern = soup(20, 5).with_rule("Seeds".parse().unwrap()).unwrap();
    let (mut capped, mut remaining) = (Tiles::load(&pattern, Memory::megabytes(1)).unwrap(), 100_000);
    assert_eq!(capped.advance(&mut remaining, None), Err(crate::life::LimitError::Memory(1)));
    let mut free = Tiles::load(&pattern, Memory::default()).unwrap();
    advance(&mut free, 100_000 - remaining);
    assert!(capped.population() == free.population() && live(&capped) == live(&free));
}
