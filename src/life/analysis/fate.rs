//! Explaining why one cell will live or die in the next generation.

use crate::life::{
    Cell, Pattern,
    rule::{CENTRE, MAX_PASSIVE_MARK},
};

/// What the rule does to a cell, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FateReason {
    /// It dies, with fewer live neighbours than any cell that survives.
    Underpopulation,
    /// It stays alive.
    Survival,
    /// It dies, with more live neighbours than any cell that survives.
    Overpopulation,
    /// It dies, although its number of neighbours is neither too low nor too high; or no cell ever survives.
    Death,
    /// It comes to life.
    Birth,
    /// It stays dead.
    StaysDead,
}

/// What happens to one cell in the next generation.
///
/// ```
/// use ninefold::life::{Cell, Pattern, analysis::{Fate, FateReason}};
///
/// let blinker: Pattern = "3o!".parse()?;
/// let fate = Fate::of(&blinker, Cell::new(1, 1)).unwrap();
/// assert_eq!((fate.verdict, fate.live_neighbours()), (FateReason::Birth, 3));
/// # Ok::<(), ninefold::life::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Fate {
    /// Whether each cell of the 3x3 square around it is alive, in reading order. `None` marks a cell that is
    /// not a neighbour under the rule.
    pub square: [Option<bool>; 9],
    /// What happens, and why.
    pub verdict: FateReason,
}

impl Fate {
    /// Returns the fate of `cell`, or `None` if that depends on more than which of nine cells are alive.
    pub fn of(pattern: &Pattern, cell: Cell) -> Option<Self> {
        cell.is_within_limit().then_some(())?;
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
            (true, true) => FateReason::Survival,
            (true, false) if all(u32::lt) => FateReason::Underpopulation,
            (true, false) if all(u32::gt) => FateReason::Overpopulation,
            (true, false) => FateReason::Death,
            (false, true) => FateReason::Birth,
            (false, false) => FateReason::StaysDead,
        };
        Some(Self { square, verdict })
    }

    /// Returns the number of the cell's neighbours that are alive.
    pub fn live_neighbours(self) -> usize {
        (0..9).filter(|&index| index != 4 && self.square[index] == Some(true)).count()
    }

    /// Returns whether the cell is alive in the next generation.
    pub fn lives(self) -> bool {
        matches!(self.verdict, FateReason::Survival | FateReason::Birth)
    }
}
