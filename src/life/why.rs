//! The answer to "Why?": a cell's neighbours under any rule, and in words what they make of it.

use super::{
    Cell, Pattern, Rule,
    analysis::{Fate, FateReason},
    rule::{CENTRE, Family, Larger, neighbours_of, next_history_state, next_investigator_state},
};
use crate::wording::counted;

/// A wider neighbourhood would take too long to look through on every frame.
const MAX_REACH: i32 = 20;

pub(crate) struct Explanation {
    /// Each cell that the rule looks at, with the state that it sees there. Beyond the edge of a grid, that is
    /// the state of the cell which is joined on.
    pub neighbours: Vec<(Cell, u8)>,
    /// The cell's state in the next generation, as it will be shown.
    pub next: u8,
    /// The name of what happens, such as "Birth".
    pub title: String,
    pub reason: String,
}

impl Explanation {
    /// Explains what happens to `cell` next. Returns `None` if its neighbourhood is too wide.
    pub fn of(pattern: &Pattern, cell: Cell) -> Option<Self> {
        let (family, state) = (pattern.rule.family, pattern.state(cell));
        let seen_at = |place: Cell| match pattern.rule.grid {
            Some(grid) if !grid.bounds().contains(place) => {
                grid.source_of(place).map_or(0, |it| pattern.state(it))
            }
            _ => pattern.state(place),
        };
        if let Family::Larger(larger) = family {
            return (larger.neighbourhood.reach() <= MAX_REACH)
                .then(|| Self::in_range(larger, pattern, cell, &seen_at));
        }
        let places: Vec<Cell> = cell.around(1).collect();
        let square: [u8; 9] = std::array::from_fn(|index| seen_at(places[index]));
        let table = pattern.phases()[0];
        let alive = square.iter().fold(0, |bits, &state| 2 * bits + u16::from(state == 1));
        let (next, mask) = match family {
            Family::File(file) => (file.tree.next(square), file.neighbours),
            Family::Investigator(_) => {
                (next_investigator_state(&table, neighbours_of(table), square), neighbours_of(table))
            }
            _ if family.has_marks() => {
                (next_history_state(&table, neighbours_of(table), square), neighbours_of(table))
            }
            _ => (with_decay(state, table.is_alive_next(alive), family), neighbours_of(table)),
        };
        let indices = (0..9).filter(|index| (mask & !CENTRE) & 256 >> index != 0);
        let neighbours: Vec<(Cell, u8)> = indices.map(|index| (places[index], square[index])).collect();
        let ones = neighbours.iter().filter(|&&(_, state)| state == 1).count();
        let (title, reason) = match Fate::of(pattern, cell).map(|fate| fate_in_words(fate, pattern.rule)) {
            Some((title, reason)) => (title.to_owned(), reason),
            None if family.has_decay() => decay_in_words(
                state,
                next,
                family,
                &format!("has {}", counted_or_none(ones, "live neighbour")),
            ),
            None if family.is_wireworld() => wireworld_in_words(state, ones),
            None => change_in_words(state, next, family),
        };
        Some(Self { neighbours, next, title, reason })
    }

    fn in_range(larger: &Larger, pattern: &Pattern, cell: Cell, seen_at: &dyn Fn(Cell) -> u8) -> Self {
        let (family, state, is_odd) =
            (pattern.rule.family, pattern.state(cell), pattern.rule.tiling().points_up(cell));
        let (mut neighbours, mut sum) = (Vec::new(), 0);
        for Cell { x, y } in Cell::default().around(larger.neighbourhood.reach().into()) {
            let (weight, place) = (larger.neighbourhood.weight(x as i32, y as i32, is_odd), cell.moved(x, y));
            if weight != 0 {
                let seen = seen_at(place);
                sum += weight * larger.neighbourhood.state_weight(seen);
                neighbours.extend((place != cell).then_some((place, seen)));
            }
        }
        let counts = &larger.phases()[(pattern.generation % 2) as usize][usize::from(state > 0)];
        let next = with_decay(state, counts.iter().any(|counts| counts.contains(&sum)), family);
        let around = if larger.neighbourhood.is_weighted() {
            format!("has neighbours whose weights add up to {sum}")
        } else {
            format!("has {}", counted_or_none(sum as usize, "live neighbour"))
        };
        let (title, reason) = decay_in_words(state, next, family, &around);
        Self { neighbours, next, title, reason }
    }
}

/// Returns the next state of a cell that dies through the states above 1, if the rule has any. `would_live`
/// is what its neighbours decide for a dead or a live cell.
fn with_decay(state: u8, would_live: bool, family: Family) -> u8 {
    match state {
        0 | 1 if would_live => 1,
        0 => 0,
        _ => ((u16::from(state) + 1) % family.state_count()) as u8,
    }
}

/// `around` is a clause about the cell's neighbours.
fn decay_in_words(state: u8, next: u8, family: Family, around: &str) -> (String, String) {
    let left = counted((family.state_count() - u16::from(state)).into(), "step");
    let (title, reason) = match (state, next) {
        (0, 0) => ("No birth", format!("This dead cell {around}. Under this rule it stays dead.")),
        (0, _) => ("Birth", format!("This dead cell {around}. Under this rule it comes to life.")),
        (1, 1) => ("Survival", format!("This live cell {around}. Under this rule it lives on.")),
        (1, 0) => ("Death", format!("This live cell {around}. Under this rule it dies.")),
        (1, _) => (
            "Starts to die",
            format!("This live cell {around}. It cannot live on, and will be gone in {left}."),
        ),
        _ => (
            "Dying",
            format!(
                "This cell will be gone in {left}, whatever its neighbours do. Until then, nothing is born here."
            ),
        ),
    };
    (title.to_owned(), reason)
}

fn wireworld_in_words(state: u8, heads: usize) -> (String, String) {
    let wire = format!("This wire touches {}.", counted_or_none(heads, "head"));
    let (title, reason) = match (state, heads) {
        (0, _) => ("Stays empty", "There is no wire here, so nothing ever happens.".to_owned()),
        (1, _) => ("Becomes a tail", "The head of an electron always turns into its tail.".to_owned()),
        (2, _) => (
            "Becomes wire",
            "A tail always turns back into wire. It keeps the electron from going backwards.".to_owned(),
        ),
        (_, 1 | 2) => ("Becomes a head", format!("{wire} With one or two, the electron moves in.")),
        _ => ("Stays wire", format!("{wire} It takes one or two for an electron to move in.")),
    };
    (title.to_owned(), reason)
}

/// Describes a change that depends on the states of the neighbours in a way that has no short name.
fn change_in_words(state: u8, next: u8, family: Family) -> (String, String) {
    let name = |state: u8| {
        family
            .state_name(state)
            .map_or_else(|| format!("state {state}"), |name| format!("state {state} ({name:.60})"))
    };
    if next == state {
        ("No change".to_owned(), format!("Among these neighbours, the rule leaves {} as it is.", name(state)))
    } else {
        (
            format!("Becomes state {next}"),
            format!("Among these neighbours, the rule turns {} into {}.", name(state), name(next)),
        )
    }
}

fn counted_or_none(count: usize, noun: &str) -> String {
    if count == 0 { format!("no {noun}s") } else { counted(count as u64, noun) }
}

/// Returns the name of the cell's fate, such as "Survival", and a short explanation of it.
pub(crate) fn fate_in_words(fate: Fate, rule: Rule) -> (&'static str, String) {
    let (title, conway_reason, general_reason) = match fate.verdict {
        FateReason::Underpopulation => {
            ("Underpopulation", "With fewer than two, it dies.", "That is too few, so it dies.")
        }
        FateReason::Survival => {
            ("Survival", "With two or three, it lives on.", "Under this rule it lives on.")
        }
        FateReason::Overpopulation => {
            ("Overpopulation", "With more than three, it dies.", "That is too many, so it dies.")
        }
        FateReason::Death => ("Death", "It dies.", "Under this rule it dies."),
        FateReason::Birth => {
            ("Birth", "With exactly three, it comes to life.", "Under this rule it comes to life.")
        }
        FateReason::StaysDead => {
            ("No birth", "It takes exactly three to come to life.", "Under this rule it stays dead.")
        }
    };
    let neighbours = counted_or_none(fate.live_neighbours(), "live neighbour");
    let state = if fate.square[4] == Some(true) { "live" } else { "dead" };
    let reason = if rule.table() == Rule::default().table() { conway_reason } else { general_reason };
    (title, format!("This {state} cell has {neighbours}. {reason}"))
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    #[test]
    fn what_is_explained_is_what_the_engine_does() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for rule in [
            "B2o/S2m34H",
            "B017/S01",
            "345/2/4:T12,12",
            "LifeSuper",
            "LifeInvestigator",
            "WireWorld:K12*,12",
            "Langtons-Ant",
            "R1,C3,S4-5,B3-6,NL:P14,12",
            "R2,C2,S2-5,B0,3-5,NN",
            "R1,C3,S1-9,B2-4,NW1929312a1,021",
        ] {
            let rule: Rule = rule.parse().unwrap();
            let cells = || Cell::default().around(6).filter(|&cell| rule.is_on_grid(cell));
            let states = cells().map(|cell| {
                (cell, rng.random_range(0..2 * rule.state_count()).saturating_sub(rule.state_count()) as u8)
            });
            let mut pattern = Pattern::new(rule).with_states(states).unwrap();
            for _ in 0..2 {
                let next = pattern.after(1).unwrap();
                for cell in cells() {
                    assert_eq!(
                        Explanation::of(&pattern, cell).unwrap().next,
                        next.state(cell),
                        "{rule} {cell:?}"
                    );
                }
                pattern = next;
            }
        }
    }

    #[test]
    fn wireworld_and_dying_cells_are_explained_in_their_own_words() {
        let explain = |text: &str, x| Explanation::of(&text.parse().unwrap(), Cell::new(x, 0)).unwrap();
        let wire = explain("x = 3, y = 1, rule = WireWorld\nBAC!", 2);
        assert_eq!((&*wire.title, wire.neighbours.len()), ("Becomes a head", 8));
        assert!(wire.reason.starts_with("This wire touches 1 head."));
        assert!(explain("x = 2, y = 1, rule = 345/2/4\nAB!", 0).reason.ends_with("gone in 3 steps."));
        assert_eq!(explain("x = 1, y = 1, rule = R1,C2,S4,B4,NL\no!", 0).neighbours.len(), 12);
    }
}
