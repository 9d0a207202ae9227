//! Checks the engines against the reference where the public interface cannot reach: each instruction set,
//! interrupted steps, garbage collection, threads, sleeping tiles, and drawing.

use std::{collections::HashSet, time::Instant};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    Engine, Stepper, byte_tiles::ByteTiles, circuit::Circuit, dense::Dense, hashlife::HashLife, plain::Plain,
    selector::Selector, small_tiles::SmallTiles, tiles::Tiles, vectors::InstructionSet,
};
use crate::life::{
    Cell, Pattern,
    limit::Memory,
    raster::{Frame, Raster},
};

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

/// A rule with so many gates that it is looked up in tables, unless it can be run as machine code.
const TANGLED: &str = "B2c3-cekq4ikt5i8/S2-in3-acky4aijry5eiky6i";

fn soup(side: u16, seed: u64) -> Pattern {
    Pattern::soup(side, side, 0.4, &mut Xoshiro256PlusPlus::seed_from_u64(seed))
}

fn large_tiles(pattern: &Pattern) -> Tiles {
    Tiles::load(pattern, Memory::default(), InstructionSet::best()).unwrap()
}

fn live(stepper: &dyn Stepper) -> HashSet<Cell> {
    stepper.snapshot().cells().collect()
}

fn advance(stepper: &mut dyn Stepper, mut generations: u128) {
    stepper.advance(&mut generations, None).unwrap();
}

/// Loads the large tiles, and also the small tiles, HashLife and the flat array where the rule allows.
fn fast_engines(pattern: &Pattern, level: InstructionSet) -> impl Iterator<Item = Box<dyn Stepper>> + use<> {
    let tiles: Box<dyn Stepper> = Box::new(Tiles::load(pattern, Memory::default(), level).unwrap());
    let hashlife = HashLife::load(pattern, Memory::default(), level).ok();
    let dense = Dense::load(pattern, Memory::default(), level).ok();
    let small = SmallTiles::can_run(pattern.rule)
        .then(|| Box::new(SmallTiles::load_for(pattern, Memory::default(), level).unwrap()) as _);
    [
        Some(tiles),
        small,
        hashlife.map(|hashlife| Box::new(hashlife) as _),
        dense.map(|dense| Box::new(dense) as _),
    ]
    .into_iter()
    .flatten()
}

#[test]
fn every_instruction_set_agrees_with_the_reference() {
    let cells = soup(150, 1);
    let mut reference = Plain::load(&cells, Memory::default()).unwrap();
    let mut engines: Vec<_> = InstructionSet::all()
        .into_iter()
        .flat_map(|level| fast_engines(&cells, level).map(move |engine| (level, engine)))
        .collect();
    for generation in 1..=40 {
        advance(&mut reference, 1);
        let expected = live(&reference);
        for (level, tiles) in &mut engines {
            advance(&mut **tiles, 1);
            assert!(live(&**tiles) == expected, "{level:?} differs at generation {generation}");
        }
    }
}

#[test]
fn a_generation_cut_short_stays_whole_and_takes_edits() {
    let places = (0..80).flat_map(|row| (0..80).map(move |column| (column * 67, row * 67)));
    let gliders = places.flat_map(|(x, y)| GLIDER.map(|(dx, dy)| Cell::new(x + dx, y + dy)));
    let cells = Pattern::from_cells(gliders).unwrap();
    let (mut tiles, mut reference) = (large_tiles(&cells), Plain::load(&cells, Memory::default()).unwrap());
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);

    tiles.set_threads(Some(1));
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
    let mut tiles = large_tiles(&cells);
    advance(&mut tiles, 3);
    assert!(tiles.is_asleep());
    advance(&mut tiles, 1 << 100);
    assert!(tiles.contains(Cell::new(0, -1)) && !tiles.contains(Cell::new(-1, 0)));
    assert_eq!(tiles.population(), 7);
}

#[test]
fn the_tiles_behind_a_glider_are_freed() {
    let mut tiles = large_tiles(&Pattern::from_cells(GLIDER.map(Cell::from)).unwrap());
    advance(&mut tiles, 400_000);
    assert_eq!(live(&tiles), GLIDER.map(|(x, y)| Cell::new(x + 100_000, y + 100_000)).into());
    assert!(tiles.in_use() < 300, "{} tiles for one glider", tiles.in_use());
}

#[test]
fn drawing_shades_each_pixel_by_its_cells_at_every_scale() {
    // Copies of one soup, some of them cut by the edge of the view, and another soup.
    let copies = [(-512, -256), (-256, -256), (256, 0), (0, 256)]
        .into_iter()
        .flat_map(|(x, y)| soup(30, 4).cells().map(move |cell| cell.moved(x, y)).collect::<Vec<_>>());
    let cells = Pattern::from_cells(soup(130, 3).cells().chain(copies)).unwrap();
    // The edges of this grid are too far away to make a difference.
    let on_grid = soup(130, 3).with_rule("B3/S23:P256,256".parse().unwrap()).unwrap();
    for (pattern, plain) in [(&cells, &cells), (&on_grid, &soup(130, 3))] {
        for mut engine in fast_engines(pattern, InstructionSet::best()) {
            let mut reference = Plain::load(plain, Memory::default()).unwrap();
            // Each scale is drawn at both parities, at one of which tiles are off the pixel grid.
            for shrink in (0..10).chain([40, 62]).flat_map(|shrink| [shrink; 2]) {
                let (left, top) = if shrink < 6 { (-500 >> shrink, -270 >> shrink) } else { (-12, -12) };
                let (width, height) = if shrink < 6 { (770 >> shrink, 520 >> shrink) } else { (24, 24) };
                let mut counts = vec![0.0; width * height];
                for Cell { x, y } in reference.snapshot().cells() {
                    let (x, y) = (((x >> shrink) - left) as usize, ((y >> shrink) - top) as usize);
                    if x < width && y < height {
                        counts[y * width + x] += 1.0;
                    }
                }
                let mut raster = Raster::new(Frame { shrink, left, top, width, height });
                // A node no larger than a pixel is not split between pixels, so at those scales the tree is aligned.
                let cells = engine.snapshot();
                let aligned =
                    async |progress: &_| cells.centred_on(Cell::default(), Memory::default(), progress).await;
                let drawn =
                    if shrink < 4 { cells.clone() } else { crate::progress::unwatched(aligned).unwrap() };
                drawn.draw(&mut raster);
                let (shades, area) = (raster.into_shades(), 4_f64.powi(shrink as i32));
                let is_right = |(&shade, &count): (&u8, &f64)| {
                    let expected = if count == 0.0 { 0.0 } else { (70.0 + 384.0 * count / area).min(255.0) };
                    // Each block that shares a pixel rounds its own part.
                    (f64::from(shade) - expected).abs() < if shrink < 4 { 0.5 } else { 4.0 }
                };
                assert!(shades.iter().zip(&counts).all(is_right), "{:?}, shrink {shrink}", engine.engine());
                assert!(shades.iter().any(|&shade| shade >= 70), "{:?}, shrink {shrink}", engine.engine());
                advance(&mut *engine, 1);
                advance(&mut reference, 1);
            }
        }
    }
}

#[test]
fn every_instruction_set_runs_other_rules_alike() {
    for rule in ["B36/S23", "B2-a/S12", "B017/S01", "B2/S34H:K70*+1,90", TANGLED] {
        let pattern = soup(60, 4).with_rule(rule.parse().unwrap()).unwrap();
        for table in [pattern.phases()[0], pattern.phases()[1].rotated_180()] {
            Circuit::of(table).wait_until_compiled();
        }
        let mut results = InstructionSet::all()
            .into_iter()
            .flat_map(|level| fast_engines(&pattern, level))
            .map(|mut engine| {
                advance(&mut *engine, 25);
                live(&*engine)
            });
        let portable = results.next().unwrap();
        assert!(!portable.is_empty() && results.all(|result| result == portable), "{rule}");
    }
}

#[test]
fn growth_stops_at_the_memory_cap_with_the_last_generation_whole() {
    let pattern = soup(20, 5).with_rule("Seeds".parse().unwrap()).unwrap();
    let (mut capped, mut remaining) =
        (Tiles::load(&pattern, Memory::megabytes(1), InstructionSet::best()).unwrap(), 100_000);
    assert_eq!(capped.advance(&mut remaining, None), Err(crate::life::LimitError::Memory(1)));
    let mut free = large_tiles(&pattern);
    advance(&mut free, 100_000 - remaining);
    assert!(capped.population() == free.population() && live(&capped) == live(&free));
}

#[test]
fn any_number_of_threads_gives_the_same_cells() {
    let places = (0..130).flat_map(|row| (0..130).map(move |column| (column * 67, row * 67)));
    let gliders = |moved: i64| {
        places
            .clone()
            .flat_map(move |(x, y)| GLIDER.map(|(dx, dy)| Cell::new(x + dx + moved, y + dy + moved)))
    };
    let (life, expected) = (Pattern::from_cells(gliders(0)).unwrap(), gliders(6).collect());
    let high_life = life.clone().with_rule("B36/S23".parse().unwrap()).unwrap();
    for (pattern, threads, deadline) in [
        (&life, 1, None),
        (&life, 2, None),
        (&life, 2, Some(Instant::now())),
        (&life, 7, None),
        (&high_life, 3, None),
    ] {
        let sizes: [&mut dyn Stepper; 2] =
            [&mut large_tiles(pattern), &mut SmallTiles::load(pattern, Memory::default()).unwrap()];
        for tiles in sizes {
            let mut remaining = 24;
            tiles.set_threads(Some(threads));
            while remaining > 0 {
                tiles.advance(&mut remaining, deadline).unwrap();
            }
            assert!(live(tiles) == expected, "{threads} threads");
        }
    }
}

#[test]
fn hashlife_is_right_through_collections_cancelled_steps_edits_and_switches() {
    let (mut collections, mut cancellations) = (0, 0);
    for seed in 0..10 {
        let (pattern, mut rng) = (soup(90, seed), Xoshiro256PlusPlus::seed_from_u64(seed));
        let mut reference = Plain::load(&pattern, Memory::default()).unwrap();
        let mut auto = Selector::load(Engine::Auto, &pattern, Memory::megabytes(2)).unwrap();
        let mut hashlife = HashLife::load(&pattern, Memory::megabytes(1), InstructionSet::best()).unwrap();
        for _ in 0..12 {
            let (asked, bytes) = (rng.random_range(1..150), hashlife.bytes());
            let mut remaining = asked;
            hashlife.advance(&mut remaining, rng.random_bool(0.3).then(Instant::now)).unwrap();
            cancellations += u32::from(remaining > 0);
            collections += u32::from(hashlife.bytes() < bytes);
            advance(&mut reference, asked - remaining);
            advance(&mut auto, asked - remaining);

            let cell = Cell::new(rng.random_range(-30..30), rng.random_range(-30..30));
            let was_dead = reference.insert(cell);
            assert_eq!([hashlife.insert(cell), auto.insert(cell)], [was_dead; 2]);
            assert!(auto.switch_algorithm());
            assert!(live(&hashlife) == live(&reference) && live(&auto) == live(&reference), "seed {seed}");
            assert_eq!([hashlife.population(), auto.population()], [reference.population(); 2]);
        }
    }
    assert!(collections > 5 && cancellations > 5, "{collections} collections, {cancellations} cancellations");
}

#[test]
fn hashlife_with_far_too_little_memory_stops_with_a_whole_generation() {
    let pattern = Pattern::open("assets/patterns/puffer-train.rle").unwrap();
    let (mut hashlife, mut remaining) =
        (HashLife::load(&pattern, Memory::megabytes(1), InstructionSet::best()).unwrap(), 1 << 80);
    assert!(matches!(hashlife.advance(&mut remaining, None), Err(crate::life::LimitError::Memory(_))));
    let mut tiles = large_tiles(&pattern);
    advance(&mut tiles, (1 << 80) - remaining);
    assert!(live(&hashlife) == live(&tiles));
}

#[test]
fn both_sizes_of_tile_are_right_through_edits_and_switches() {
    // An asymmetric table exposes a look-up that is mirrored. Nothing is born from fewer than two cells.
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(7);
    let map: String = (0..85).map(|_| ['A', 'A', 'B', 'C', 'E', 'G', 'I'][rng.random_range(0..7)]).collect();
    for rule in ["Life", "B36/S23", "B017/S01", TANGLED, &format!("MAP{map}A")] {
        let pattern = soup(50, 8).with_rule(rule.parse().unwrap()).unwrap();
        // The tiles of bytes look each cell up by itself, but cannot run a background that flashes.
        let reference: &mut dyn Stepper =
            match ByteTiles::load(&pattern, Memory::default(), InstructionSet::best()) {
                Ok(bytes) => &mut { bytes },
                Err(_) => &mut large_tiles(&pattern),
            };
        let mut tiles = Selector::load(Engine::Tiles, &pattern, Memory::default()).unwrap();
        for round in 0..14 {
            let generations = rng.random_range(0..12);
            advance(reference, generations);
            advance(&mut tiles, generations);
            for _ in 0..20 {
                let cell = Cell::new(rng.random_range(-40..40), rng.random_range(-40..40));
                assert_eq!(tiles.contains(cell), reference.contains(cell));
                if rng.random() {
                    assert_eq!(tiles.insert(cell), reference.insert(cell));
                } else {
                    assert_eq!(tiles.remove(cell), reference.remove(cell));
                }
            }
            assert!(round % 3 != 0 || tiles.switch_tile_size());
            assert!(live(&tiles) == live(reference), "{rule}, round {round}");
            assert_eq!((tiles.population(), tiles.bounds()), (reference.population(), reference.bounds()));
        }
    }
}

#[test]
fn the_small_tiles_sleep_and_free_what_a_glider_has_left() {
    let blinker = Pattern::from_cells([(-1, 0), (0, 0), (1, 0)].map(Cell::from)).unwrap();
    let mut tiles = Selector::load(Engine::Tiles, &blinker, Memory::default()).unwrap();
    advance(&mut tiles, u128::MAX);
    assert_eq!(live(&tiles), [(0, -1), (0, 0), (0, 1)].map(Cell::from).into());

    let glider = Pattern::from_cells(GLIDER.map(Cell::from)).unwrap();
    let mut tiles = SmallTiles::load(&glider, Memory::megabytes(1)).unwrap();
    advance(&mut tiles, 400_000);
    assert_eq!(live(&tiles), GLIDER.map(|(x, y)| Cell::new(x + 100_000, y + 100_000)).into());
}

#[test]
fn a_little_chaos_among_many_sleeping_small_tiles_is_right() {
    let blocks = (0..20_000).flat_map(|index| {
        [(0, 0), (1, 0), (0, 1), (1, 1)]
            .map(|(x, y)| Cell::new(60 + index % 150 * 19 + x, index / 150 * 19 + y))
    });
    let r_pentomino = [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)].map(Cell::from);
    let pattern = Pattern::from_cells(blocks.chain(r_pentomino)).unwrap();
    let mut small = SmallTiles::load(&pattern, Memory::default()).unwrap();
    let mut large = large_tiles(&pattern);
    for _ in 0..3 {
        advance(&mut small, 101);
        advance(&mut large, 101);
        assert!(small.population() == large.population() && live(&small) == live(&large));
        assert!(!small.is_asleep());
    }
}

#[test]
fn with_more_states_threads_interruptions_and_instruction_sets_change_nothing() {
    for (rule, side, generations) in
        [("345/2/4", 900, 6), ("R3,C3,S14-24,B15-21:T1100,1100", 1100, 2), ("Immigration", 1100, 2)]
    {
        let pattern = soup(side, 6).with_rule(rule.parse().unwrap()).unwrap();
        let best = InstructionSet::best();
        let ways = [
            (1, None, best),
            (3, Some(Instant::now()), best),
            (1, Some(Instant::now()), InstructionSet::all()[0]),
        ];
        let [first, second, third] = ways.map(|(threads, deadline, instructions)| {
            let mut tiles: Box<dyn Stepper> = if Tiles::can_run(&pattern) {
                Box::new(Tiles::load(&pattern, Memory::default(), instructions).unwrap())
            } else {
                Box::new(ByteTiles::load(&pattern, Memory::default(), instructions).unwrap())
            };
            tiles.set_threads(Some(threads));
            let mut remaining = generations;
            // An edit in the middle of a generation, which is taken back at once.
            tiles.advance(&mut remaining, deadline).unwrap();
            let far = Cell::new(-550, -550);
            assert!(!tiles.insert(far).unwrap() || tiles.remove(far));
            while remaining > 0 {
                tiles.advance(&mut remaining, deadline).unwrap();
            }
            (tiles.snapshot().state_counts(), tiles.population(), tiles.bounds())
        });
        assert_eq!([&second, &third], [&first; 2], "{rule}");
    }
}

#[test]
fn hashlife_on_several_threads_is_right_through_collections_and_cancelled_steps() {
    for (rule, threads, megabytes) in [("Life", 2, 500), ("Life", 4, 4), ("B36/S23", 3, 4)] {
        let pattern = soup(400, 9).with_rule(rule.parse().unwrap()).unwrap();
        let mut tiles = large_tiles(&pattern);
        let mut hashlife =
            HashLife::load(&pattern, Memory::megabytes(megabytes), InstructionSet::best()).unwrap();
        hashlife.set_threads(Some(threads));
        for deadline in [None, Some(Instant::now()), None] {
            let mut remaining = 512;
            while remaining > 0 {
                hashlife.advance(&mut remaining, deadline).unwrap();
            }
            advance(&mut tiles, 512);
            assert!(live(&hashlife) == live(&tiles), "{rule} on {threads} threads");
        }
    }
}
