//! An object's apgcode, and the name that the library has for it.

use std::sync::LazyLock;

use hashbrown::HashMap;

use super::{Kind, object::Object, squares::PhasedRule};
use crate::life::{
    Bounds, Cell, Orientation, Pattern, Rule,
    format::apgcode,
    library::{self, Entry},
};

/// As on Catagolue, an object whose code would be longer is only said to be oversized.
const LONGEST_CODE: usize = 1280;

/// No pattern in the library has more cells or a longer period.
const LARGEST_NAMED: u64 = 400;

/// The turns and flips that make no difference to the rule, and so none to a name.
pub(super) struct Symmetries(Vec<Orientation>);

impl Symmetries {
    pub fn of(rule: PhasedRule) -> Self {
        let is_symmetry = |&way: &Orientation| {
            let bit = |cell: Cell| 4 + 3 * cell.y + cell.x;
            let turned = |square: u16| -> u16 {
                Cell::default().around(1).map(|cell| (square >> bit(cell) & 1) << bit(way.of(cell))).sum()
            };
            rule.tables.iter().all(|table| {
                (0..512).all(|square| table.is_alive_next(square) == table.is_alive_next(turned(square)))
            })
        };
        Self(Orientation::all().filter(is_symmetry).collect())
    }

    /// The shortest spelling of any of the `phases` any way round, and of those the first.
    fn spelling<'a>(&self, phases: impl Iterator<Item = &'a Vec<Cell>>) -> Option<String> {
        let could_fit = |cells: &&Vec<Cell>| {
            let extent =
                Bounds::around(cells.iter().copied()).map_or(0, |bounds| bounds.width.max(bounds.height));
            cells.len() <= 5 * LONGEST_CODE && extent <= 20 * LONGEST_CODE as u64
        };
        let spellings = phases.filter(could_fit).flat_map(|cells| {
            self.0.iter().map(|way| apgcode::spell(cells.iter().map(|&cell| way.of(cell))))
        });
        spellings.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))).filter(|code| code.len() <= LONGEST_CODE)
    }

    pub fn apgcode(&self, object: &Object, rule: PhasedRule) -> String {
        let prefix = match object.motion.periodic_kind() {
            Kind::StillLife => format!("s{}", object.phases[0].len()),
            Kind::Spaceship => format!("q{}", object.motion.period),
            _ => format!("p{}", object.motion.period),
        };
        // Where the background flashes, only the phases in which it is dead are the object itself.
        let phases = (object.since..)
            .zip(&object.phases)
            .filter_map(|(time, cells)| rule.has_dead_background(time).then_some(cells));
        self.spelling(phases)
            .map_or_else(|| format!("ov_{prefix}"), |spelling| format!("x{prefix}_{spelling}"))
    }
}

/// By apgcode, or for what is not periodic by the spelling of its first generation.
static NAMES: LazyLock<HashMap<String, &Entry>> = LazyLock::new(|| {
    let rule = PhasedRule::of(&Pattern::default());
    let symmetries = Symmetries::of(rule);
    let key = |entry: &Entry| {
        let cells: Vec<Cell> = entry.pattern.cells().collect();
        if entry.claim.is_periodic() {
            Some(symmetries.apgcode(&Object::of(cells, 0, rule, LARGEST_NAMED)?, rule))
        } else {
            symmetries.spelling([cells].iter())
        }
    };
    library::entries()
        .filter(|entry| entry.pattern.rule == Rule::default())
        .filter_map(|entry| Some((key(entry)?, entry)))
        .collect()
});

pub(super) fn name_of_code(apgcode: &str) -> Option<String> {
    NAMES.get(apgcode).map(|entry| entry.common_name())
}

/// For a pattern that is not periodic, and so is known only as the library has it.
pub(super) fn name_of_start(pattern: &Pattern) -> Option<String> {
    if pattern.rule != Rule::default() || pattern.population() > LARGEST_NAMED.into() {
        return None;
    }
    name_of_code(&Symmetries::of(PhasedRule::of(pattern)).spelling([pattern.cells().collect()].iter())?)
}
