//! Known patterns on every engine, and every engine against the reference.

use std::collections::HashSet;

use ninefold::life::{Bounds, Cell, Engine, LimitError, Pattern, Universe, reference};
use proptest::prelude::*;

const ENGINES: [Engine; 4] = [Engine::Auto, Engine::Tiles, Engine::HashLife, Engine::Reference];
const LIMIT: i64 = 1 << 62;

fn cells(places: &[(i64, i64)]) -> HashSet<Cell> {
    places.iter().copied().map(Cell::from).collect()
}

fn universe(start: &HashSet<Cell>, engine: Engine) -> Universe {
    Universe::from_pattern(&Pattern::from_cells(start.iter().copied()).unwrap(), engine).unwrap()
}

fn live(universe: &Universe) -> HashSet<Cell> {
    universe.to_pattern().cells().collect()
}

/// Returns what `start` becomes, and checks that all engines agree on it.
fn after(start: &HashSet<Cell>, generations: u128) -> HashSet<Cell> {
    let [first, rest @ ..] = ENGINES.map(|engine| {
        let mut universe = universe(start, engine);
        universe.advance(generations).unwrap();
        live(&universe)
    });
    assert!(rest.iter().all(|other| *other == first));
    first
}

#[test]
fn a_block_stays() {
    let block = cells(&[(0, 0), (1, 0), (0, 1), (1, 1)]);
    assert_eq!(after(&block, 1), block);
}

#[test]
fn a_blinker_turns_and_turns_back() {
    let across = cells(&[(-1, 0), (0, 0), (1, 0)]);
    assert_eq!(after(&across, 1), cells(&[(0, -1), (0, 0), (0, 1)]));
    assert_eq!(after(&across, 2), across);
}

#[test]
fn an_l_of_three_becomes_a_block() {
    assert_eq!(after(&cells(&[(0, 0), (0, 1), (1, 1)]), 1), cells(&[(0, 0), (1, 0), (0, 1), (1, 1)]));
}

#[test]
fn a_glider_moves_one_cell_diagonally_in_four_generations() {
    for (right, down) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
        let glider = |moved: i64| {
            cells(
                &[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]
                    .map(|(x, y)| ((x + moved) * right, (y + moved) * down)),
            )
        };
        assert_eq!(after(&glider(0), 4), glider(1));
        assert_eq!(after(&glider(0), 800), glider(200));
    }
}

#[test]
fn the_r_pentomino_has_116_cells_at_generation_1103() {
    assert_eq!(after(&cells(&[(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)]), 1103).len(), 116);
}

#[test]
fn cells_at_opposite_limits_share_a_universe() {
    let corners = cells(&[(-LIMIT, -LIMIT), (LIMIT, LIMIT), (LIMIT, -LIMIT)]);
    for engine in ENGINES {
        let mut universe = universe(&corners, engine);
        assert_eq!(live(&universe), corners);
        assert_eq!(universe.bounds().map(|bounds| bounds.width), Some((1 << 63) + 1));
        assert_eq!(universe.insert(Cell::new(LIMIT + 1, 0)), Err(LimitError::Coordinates));
        assert!(
            !universe.contains(Cell::new(i64::MIN, i64::MAX)) && !universe.remove(Cell::new(i64::MAX, 0))
        );
        universe.advance(1).unwrap();
        assert_eq!(universe.bounds(), None);
    }
}

#[test]
fn a_glider_that_reaches_the_limit_stops_whole() {
    let glider = cells(&[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|(x, y)| (LIMIT - 9 + x, y)));
    for engine in ENGINES {
        let mut universe = universe(&glider, engine);
        assert_eq!(universe.advance(10_000), Err(LimitError::Coordinates));
        assert!(universe.len() == 5 && universe.generation() < 1000);
    }
}

#[test]
fn hashlife_takes_any_number_of_generations() {
    let glider =
        |moved: i64| cells(&[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|(x, y)| (x + moved, y + moved)));
    for engine in [Engine::Auto, Engine::HashLife] {
        let mut universe = universe(&glider(0), engine);
        universe.advance(4 * 1_234_567_890_123_456_789).unwrap();
        assert_eq!(live(&universe), glider(1_234_567_890_123_456_789));
    }
    let mut blinker = universe(&cells(&[(-1, 0), (0, 0), (1, 0)]), Engine::HashLife);
    blinker.advance(u128::MAX).unwrap();
    assert_eq!(live(&blinker), cells(&[(0, -1), (0, 0), (0, 1)]));
    assert_eq!(blinker.advance(1), Err(LimitError::Generation));
}

#[derive(Clone, Debug)]
enum Action {
    Insert(Cell),
    Remove(Cell),
    /// Removes the live cell at this place in sorted order.
    RemoveLive(usize),
    Advance(u8),
    /// Moves the cells to another engine, or to a fresh one of the same kind.
    Switch(Engine),
}

/// Generates cells that are crowded around a point where four tiles meet.
fn nearby_cell() -> impl Strategy<Value = Cell> {
    (-9_i64..9, -9_i64..9).prop_map(Cell::from)
}

fn action() -> impl Strategy<Value = Action> {
    prop_oneof![
        3 => nearby_cell().prop_map(Action::Insert),
        1 => nearby_cell().prop_map(Action::Remove),
        2 => any::<usize>().prop_map(Action::RemoveLive),
        3 => (0_u8..4).prop_map(Action::Advance),
        2 => (4_u8..60).prop_map(Action::Advance),
        1 => prop::sample::select(&ENGINES[..3]).prop_map(Action::Switch),
    ]
}

fn bounds_of(cells: &HashSet<Cell>) -> Option<Bounds> {
    let (xs, ys) = (cells.iter().map(|cell| cell.x), cells.iter().map(|cell| cell.y));
    let (x, y) = (xs.clone().min()?, ys.clone().min()?);
    Some(Bounds { x, y, width: xs.max()?.abs_diff(x) + 1, height: ys.max()?.abs_diff(y) + 1 })
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn engines_behave_as_the_reference_set_through_edits_steps_and_switches(
engine in prop::sample::select(&ENGINES[..3]),
        mut expected in prop::collection::hash_set(nearby_cell(), 0..130),
        actions in prop::collection::vec(action(), 1..25),
    ) {
        let mut actual = universe(&expected, engine);
        for action in actions {
            match action {
                Action::Insert(cell) => prop_assert_eq!(actual.insert(cell), Ok(expected.insert(cell))),
                Action::Remove(cell) => prop_assert_eq!(actual.remove(cell), expected.remove(&cell)),
                Action::RemoveLive(place) => {
                    let mut sorted: Vec<Cell> = expected.iter().copied().collect();
                    sorted.sort_unstable();
                    if let Some(cell) = sorted.get(place % sorted.len().max(1)) {
                        prop_assert!(actual.contains(*cell) && actual.remove(*cell) && expected.remove(cell));
                    }
                }
                Action::Advance(generations) => {
                    actual.advance(generations.into()).unwrap();
                    for _ in 0..generations {
                        expected = reference::next_generation(&expected);
                    }
                }
                Action::Switch(engine) => actual = Universe::from_pattern(&actual.to_pattern(), engine).unwrap(),
            }
            prop_assert_eq!(&live(&actual), &expected);
            prop_assert_eq!((actual.len(), actual.bounds()), (expected.len() as u128, bounds_of(&expected)));
        }
    }
}
