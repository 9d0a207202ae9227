//! Runs the library's eaters, reflectors, conduits and syntheses, to check that each does its job.
//!
//! A part's file holds the part and one incoming signal. The tests find the signal by its shape, and compare
//! the whole pattern's future with that of the part left alone.

use std::collections::BTreeSet;

use super::{Entry, KnownBehaviour, Signal, entries, named};
use crate::life::{Cell, Engine, Orientation, Pattern, Universe};

type Cells = BTreeSet<Cell>;

/// Long enough for the slowest part to recover, and for its gliders to fly clear. It is an estimate.
const RECOVERY: u64 = 600;

fn after(cells: &Cells, generations: u64) -> Cells {
    let pattern = Pattern::from_cells(cells.iter().copied()).unwrap();
    let mut universe = Universe::from_pattern(&pattern, Engine::Auto).unwrap();
    universe.advance(generations.into()).unwrap();
    universe.to_pattern().cells().collect()
}

fn moved(cells: &Cells, dx: i64, dy: i64) -> Cells {
    cells.iter().map(|cell| cell.moved(dx, dy)).collect()
}

/// Returns the cells with the first at the origin, so that equal shapes compare equal.
fn shape(cells: &Cells) -> Cells {
    cells.first().map_or_else(Cells::new, |first| moved(cells, -first.x, -first.y))
}

/// Returns every orientation of the first `phases` generations of a library pattern.
fn shapes_of(name: &str, phases: u64) -> BTreeSet<Cells> {
    let turned = |cells: Cells| {
        Orientation::all().map(move |way| shape(&cells.iter().map(|&cell| way.of(cell)).collect()))
    };
    (0..phases).map(|phase| after(&named(name).cells().collect(), phase)).flat_map(turned).collect()
}

/// Returns each copy of `signal` in `cells` that no other cell touches.
fn find(signal: Signal, cells: &Cells) -> Vec<Cells> {
    let shapes = match signal {
        Signal::Glider => shapes_of("Glider", 4),
        Signal::Lightweight => shapes_of("Lightweight spaceship", 4),
        Signal::Middleweight => shapes_of("Middleweight spaceship", 4),
        Signal::Heavyweight => shapes_of("Heavyweight spaceship", 4),
        Signal::Herschel => shapes_of("Herschel", 1),
    };
    let stands_clear = |copy: &Cells| {
        copy.iter().flat_map(|cell| cell.around(1)).all(|near| cells.contains(&near) == copy.contains(&near))
    };
    let copies = cells.iter().flat_map(|cell| shapes.iter().map(|shape| moved(shape, cell.x, cell.y)));
    copies.filter(stands_clear).collect()
}

/// Returns how far a glider moves in four generations.
fn heading(glider: &Cells) -> (i64, i64) {
    let (from, to) = (*glider.first().unwrap(), *after(glider, 4).first().unwrap());
    (to.x - from.x, to.y - from.y)
}

/// Returns the gliders that make up `cells`, or `None` if there is anything else.
fn as_gliders(cells: &Cells) -> Option<Vec<Cells>> {
    Some(find(Signal::Glider, cells)).filter(|gliders| 5 * gliders.len() == cells.len())
}

/// A part with its incoming signal.
struct Demonstration {
    whole: Cells,
    signal: Cells,
    part: Cells,
    /// The period of the part alone.
    period: u64,
}

impl Demonstration {
    fn of(entry: &Entry, input: Signal) -> Self {
        let (name, whole) = (entry.name(), entry.pattern.cells().collect());
        let [signal] =
            find(input, &whole).try_into().unwrap_or_else(|_| panic!("{name} needs one {input:?}"));
        let part = &whole - &signal;
        let period = (1..=30).find(|&period| after(&part, period) == part);
        let period = period.unwrap_or_else(|| panic!("{name} does not repeat when it is left alone"));
        Self { whole, signal, part, period }
    }

    /// Runs `cells`, which are of generation `time`, until the part has recovered. Returns the gliders that
    /// have left it, or `None` if it is damaged or there is any litter.
    fn aftermath(&self, cells: &Cells, time: u64) -> Option<Vec<Cells>> {
        let (end, part) = (after(cells, RECOVERY), after(&self.part, time + RECOVERY));
        as_gliders(&(&end - &part)).filter(|_| end.is_superset(&part))
    }
}

#[test]
fn an_eater_is_first_alone_and_whole_again_when_claimed() {
    for entry in entries() {
        let KnownBehaviour::Eater(meal, time) = entry.claim else { continue };
        let Demonstration { whole, part, .. } = Demonstration::of(entry, meal);
        let is_restored = |time| after(&whole, time) == after(&part, time);
        assert!(is_restored(time) && !is_restored(time - 1), "{}", entry.name());
    }
}

#[test]
fn a_reflector_recovers_and_emits_one_glider_at_the_claimed_angle() {
    for entry in entries() {
        let KnownBehaviour::Reflector(period, degrees) = entry.claim else { continue };
        let shown = Demonstration::of(entry, Signal::Glider);
        let gliders = shown.aftermath(&shown.whole, 0).unwrap_or_default();
        assert_eq!(gliders.len(), 1, "{}", entry.name());
        let (before, now) = (heading(&shown.signal), heading(&gliders[0]));
        let turn = 90 * (u32::from(before.0 != now.0) + u32::from(before.1 != now.1));
        assert_eq!((shown.period, turn), (period, degrees), "{}", entry.name());
    }
}

#[test]
fn a_conduit_delivers_its_output_on_time_and_recovers_once_that_is_taken_away() {
    for entry in entries() {
        let (input, output, time) = match entry.claim {
            KnownBehaviour::Conduit(time) => (Signal::Herschel, Signal::Herschel, time),
            KnownBehaviour::Converter(input, output, time) => (input, output, time),
            _ => continue,
        };
        let shown = Demonstration::of(entry, input);
        let then = after(&shown.whole, time);
        // Spare gliders are allowed, because a Herschel sheds one of its own accord.
        let is_clean = |delivered: &Cells| shown.aftermath(&(&then - delivered), time).is_some();
        assert!(find(output, &then).iter().any(is_clean), "{}", entry.name());
    }
}

#[test]
fn a_synthesis_is_gliders_from_afar_that_leave_only_the_named_object() {
    // Gliders that can be drawn back this many cells are far outside any synthesis here, and are diverging.
    const DISTANCE: i64 = 100;
    for entry in entries() {
        let KnownBehaviour::Synthesis(count, product) = entry.claim else { continue };
        let (name, whole) = (entry.name(), entry.pattern.cells().collect());
        let gliders = as_gliders(&whole).unwrap_or_default();
        assert_eq!(gliders.len() as u64, count, "{name}");
        let draw_back = |glider| {
            let (dx, dy) = heading(glider);
            moved(glider, -DISTANCE * dx, -DISTANCE * dy)
        };
        let afar = gliders.iter().flat_map(draw_back).collect();
        assert_eq!(after(&afar, 4 * DISTANCE as u64), whole, "{name}");
        // No product has a longer period than the pentadecathlon.
        assert!(shapes_of(product, 15).contains(&shape(&after(&whole, RECOVERY))), "{name}");
    }
}
