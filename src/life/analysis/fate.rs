//! Why one cell will live or die.

use crate::life::{
    Cell, Pattern,
    rule::{CENTRE, MAX_PASSIVE_MARK},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Underpopulation,
    Survival,
    Overpopulation,
    /// The rule lets cells survive with both fewer and more neighbours, or with none at all.
    Death,
    Birth,
    StaysDead,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fate {
    /// The cell and those round it, in reading order. `None` is no neighbour under this rule.
    pub square: [Option<bool>; 9],
    pub verdict: Verdict,
}

impl Fate {
    /// `None` unless the fate depends only on which of the nine cells are alive.
    pub fn of(pattern: &Pattern, cell: Cell) -> Option<Self> {
        let are_marks_passive = || cell.around(1).all(|near| pattern.cells.state(near) <= MAX_PASSIVE_MARK);
        let rule = Some(pattern.rule)
            .filter(|rule| rule.family.is_binary() || (rule.family.has_marks() && are_marks_passive()))?;
        let table = pattern.phases()[0];
        let seen_at = |place: Cell| match rule.grid {
            Some(grid) if !grid.bounds().contains(place) => grid.source_of(place),
            _ => Some(place),
        };
        let (mut square, mut number, mut neighbourhood) = ([None; 9], 0, 0_u16);
        for (index, place) in cell.around(1).enumerate() {
            let bit = 256 >> index;
            if bit == CENTRE || table.depends_on(bit) {
                let is_alive = seen_at(place).is_some_and(|seen| pattern.cells.state(seen) % 2 == 1);
                square[index] = Some(is_alive);
                number |= bit * u16::from(is_alive);
                neighbourhood |= bit;
            }
        }
        let survivors = (0..512).filter(|&other| {
            other & !neighbourhood == 0 && other & CENTRE != 0 && table.is_alive_next(other)
        });
        let counts: Vec<u32> = survivors.map(u16::count_ones).collect();
        let all = |holds: fn(&u32, &u32) -> bool| {
            !counts.is_empty() && counts.iter().all(|count| holds(&number.count_ones(), count))
        };
        let verdict = match (number & CENTRE != 0, table.is_alive_next(number)) {
            (true, true) => Verdict::Survival,
            (true, false) if all(u32::lt) => Verdict::Underpopulation,
            (true, false) if all(u32::gt) => Verdict::Overpopulation,
            (true, false) => Verdict::Death,
            (false, true) => Verdict::Birth,
            (false, false) => Verdict::StaysDead,
        };
        Some(Self { square, verdict })
    }

    pub fn live_neighbours(self) -> usize {
        (0..9).filter(|&index| index != 4 && self.square[index] == Some(true)).count()
    }

    pub fn lives(self) -> bool {
        matches!(self.verdict, Verdict::Survival | Verdict::Birth)
    }
}
