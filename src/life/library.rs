//! The classic patterns that come with the program.

use std::sync::LazyLock;

use super::Pattern;

/// One kind of pattern.
pub(crate) struct Shelf {
    pub title: &'static str,
    pub patterns: Vec<Pattern>,
}

macro_rules! shelf {
    ($title:literal: $($file:literal),+) => {
        Shelf {
            title: $title,
            patterns: vec![$(parse(include_str!(concat!("../../assets/patterns/", $file, ".rle")))),+],
        }
    };
}

fn parse(rle: &str) -> Pattern {
    rle.parse().expect("the tests read every pattern in the library")
}

pub(crate) static SHELVES: LazyLock<[Shelf; 5]> = LazyLock::new(|| {
    [
        shelf!("Endless growth": "gosper-glider-gun", "simkin-glider-gun", "puffer-train"),
        shelf!("Spaceships": "glider", "lightweight-spaceship", "copperhead"),
        shelf!("Long lives": "r-pentomino", "acorn", "diehard"),
        shelf!("Oscillators": "blinker", "pulsar", "pentadecathlon", "koks-galaxy"),
        shelf!("Still lifes": "block", "beehive"),
    ]
});

/// One of the patterns that the program itself shows.
pub(crate) fn named(name: &str) -> &'static Pattern {
    let mut patterns = SHELVES.iter().flat_map(|shelf| &shelf.patterns);
    patterns.find(|pattern| pattern.name() == Some(name)).expect("the name is written in the program")
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::life::{Cell, Engine, Universe};

    fn after(name: &str, generations: u128) -> HashSet<Cell> {
        let mut universe = Universe::from_pattern(named(name), Engine::Auto).unwrap();
        universe.advance(generations).unwrap();
        universe.to_pattern().cells().collect()
    }

    #[test]
    fn periodic_patterns_first_return_after_their_period() {
        for (name, period, dx, dy) in [
            ("Block", 1, 0, 0),
            ("Beehive", 1, 0, 0),
            ("Blinker", 2, 0, 0),
            ("Pulsar", 3, 0, 0),
            ("Kok's galaxy", 8, 0, 0),
            ("Pentadecathlon", 15, 0, 0),
            ("Glider", 4, 1, 1),
            ("Lightweight spaceship", 4, -2, 0),
            ("Copperhead", 10, 0, -1),
        ] {
            let moved: HashSet<Cell> =
                after(name, 0).iter().map(|cell| Cell::new(cell.x + dx, cell.y + dy)).collect();
            assert_eq!(
                (1..=period).find(|&generations| after(name, generations) == moved),
                Some(period),
                "{name}"
            );
        }
    }

    #[test]
    fn guns_add_a_glider_each_period() {
        for (name, period) in [("Gosper glider gun", 30), ("Simkin glider gun", 120)] {
            assert_eq!(after(name, 11 * period).len(), after(name, 10 * period).len() + 5, "{name}");
        }
    }

    #[test]
    fn long_lives_end_as_their_notes_say() {
        assert_eq!(after("R-pentomino", 1103).len(), 116);
        assert_eq!(after("Acorn", 5206).len(), 633);
        assert!(!after("Diehard", 129).is_empty() && after("Diehard", 130).is_empty());
    }

    #[test]
    fn the_puffer_train_keeps_half_the_speed_of_light_and_leaves_debris() {
        let front = |generations| after("Puffer train", generations).iter().map(|cell| cell.x).max().unwrap();
        assert_eq!(front(2800) - front(1400), 700);
        assert!(after("Puffer train", 2800).len() > 5000);
    }
}
