//! Naming an object: its canonical apgcode, and the common name that the pattern library has for it.
//!
//! An apgcode is a prefix for the kind (`xs4`, `xp2`, `xq4`), an underscore, and the cells in the *extended
//! Wechsler format*. It is made canonical by choosing the shortest spelling over every phase and orientation.

use std::sync::LazyLock;

use hashbrown::HashMap;

use super::{
    PatternKind,
    object::Object,
    separate::MAX_WINDOW,
    squares::PhasedRule,
    state_cell::{self, StateCell},
};
use crate::life::{
    Bounds, Cell, Isometry, Lattice, Pattern, Rule,
    format::apgcode,
    library::{self, Entry, KnownBehaviour},
};

/// As on Catagolue, an object whose spelling would be longer than this gets only an `ov_` (oversized) code.
const MAX_CODE: usize = 1280;

/// A bound on the population and period of the library's patterns, above which no name is looked for.
const MAX_NAMED: u64 = 400;

/// The rotations and reflections under which a rule is invariant. Objects that differ only by one of them get
/// the same apgcode.
pub(super) struct Symmetries(Vec<Isometry>);

impl Symmetries {
    pub fn of(rule: PhasedRule) -> Self {
        let is_symmetry = |&transform: &Isometry| {
            let bit = |cell: Cell| 4 + 3 * cell.y + cell.x;
            let mut images = [0; 9];
            for cell in Cell::default().around(1) {
                let image = transform.of(cell);
                // Rotating hexagons takes the two corners that are not neighbours out of the 3x3 square.
                if image.x.abs().max(image.y.abs()) <= 1 {
                    images[bit(cell) as usize] = 1 << bit(image);
                }
            }
            let turned = |square: u16| -> u16 { (0..9).map(|bit| (square >> bit & 1) * images[bit]).sum() };
            rule.tables.iter().all(|table| {
                (0..512).all(|square| table.is_alive_next(square) == table.is_alive_next(turned(square)))
            })
        };
        Self(rule.lattice().symmetries().filter(is_symmetry).collect())
    }

    /// Returns whether any of the symmetries takes the cell `from` to `to`.
    pub fn take(&self, from: Cell, to: Cell) -> bool {
        self.0.iter().any(|transform| transform.of(from) == to)
    }

    /// Returns the shortest spelling of any of the `phases` in any orientation. Ties go to the first in ASCII
    /// order.
    fn spelling<'a>(&self, phases: impl Iterator<Item = &'a Vec<StateCell>>, states: u16) -> Option<String> {
        let could_fit = |cells: &&Vec<StateCell>| {
            let extent = Bounds::around(cells.iter().map(|entry| entry.cell))
                .map_or(0, |bounds| bounds.width.max(bounds.height));
            cells.len() <= 5 * MAX_CODE && extent <= 20 * MAX_CODE as u64
        };
        let spellings = phases.filter(could_fit).flat_map(|cells| {
            self.0.iter().map(|transform| {
                apgcode::spell(cells.iter().map(|entry| (transform.of(entry.cell), entry.state)), states)
            })
        });
        spellings.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))).filter(|code| code.len() <= MAX_CODE)
    }

    pub fn apgcode(&self, object: &Object, rule: PhasedRule) -> String {
        let prefix = match object.motion.periodic_kind() {
            PatternKind::StillLife => format!("s{}", object.phases[0].len()),
            PatternKind::Spaceship => format!("q{}", object.motion.period),
            _ => format!("p{}", object.motion.period),
        };
        // Where the background flashes, only the phases in which it is dead are the object itself.
        let phases = (object.since..)
            .zip(&object.phases)
            .filter_map(|(time, cells)| rule.has_dead_background(time).then_some(cells));
        self.spelling(phases, rule.states)
            .map_or_else(|| format!("ov_{prefix}"), |spelling| format!("x{prefix}_{spelling}"))
    }
}

/// Returns the cells that `code` spells under `rule`, if it is a valid apgcode.
pub(super) fn cells_of_code(code: &str, rule: PhasedRule) -> Option<Vec<StateCell>> {
    Some(
        apgcode::cells_of(code, rule.states)?
            .into_iter()
            .map(|(cell, state)| StateCell { cell, state })
            .collect(),
    )
}

/// For a hexagonal `rule`, returns a function from an apgcode in any orientation to the canonical one. That
/// function returns `None` for a code that is not an object with the period that it states.
pub(super) fn hexagonal_renamer(rule: Rule) -> Option<impl Fn(&str) -> Option<String>> {
    (rule.family.is_binary() && rule.family.lattice() == Lattice::Hexagonal).then_some(())?;
    let rule = PhasedRule::of(&Pattern { rule, ..Pattern::default() });
    let symmetries = Symmetries::of(rule);
    Some(move |code: &str| {
        let (prefix, _) = code.split_once('_').filter(|(_, spelling)| spelling.len() <= MAX_CODE)?;
        let period = match prefix.split_at_checked(2)? {
            ("xs", _) => 1,
            (_, period) => period.parse().ok().filter(|&period| period <= MAX_WINDOW)?,
        };
        let object = Object::of(cells_of_code(code, rule)?, 0, rule, period)?;
        Some(symmetries.apgcode(&object, rule))
            .filter(|canonical| canonical.starts_with(&code[..=prefix.len()]))
    })
}

/// The pentadecathlon's period, which is the longest that soups often leave.
const MAX_COMMON_PERIOD: u64 = 15;

static NAMES: LazyLock<HashMap<String, &Entry>> = LazyLock::new(|| index(false));

/// An apgcode needs a spelling of every phase, so the few objects with long periods are most of the work of
/// indexing the library. That work waits until such an object is found.
static LONG_PERIOD_NAMES: LazyLock<HashMap<String, &Entry>> = LazyLock::new(|| index(true));

/// Returns the library's patterns by apgcode: either those with long periods, or all the others. One that is
/// not periodic is keyed by the spelling of its first generation. An eater is also keyed by the apgcode that
/// it has without its meal.
fn index(long_periods: bool) -> HashMap<String, &'static Entry> {
    let rule = PhasedRule::of(&Pattern::default());
    let symmetries = Symmetries::of(rule);
    let is_wanted = |entry: &&Entry| {
        let period = match entry.claim {
            KnownBehaviour::Oscillator(period) | KnownBehaviour::Spaceship(period, ..) => period,
            _ => 0,
        };
        entry.pattern.rule == Rule::default() && (period > MAX_COMMON_PERIOD) == long_periods
    };
    let mut names = HashMap::new();
    for entry in library::entries().filter(is_wanted) {
        let mut cells = state_cell::list(&entry.pattern.cells);
        cells.sort_unstable();
        let start =
            if entry.claim.is_periodic() { None } else { symmetries.spelling([&cells].into_iter(), 2) };
        let object = entry.claim.namesake_from().and_then(|since| {
            Object::of((0..since).fold(cells, |cells, time| rule.next(&cells, time)), since, rule, MAX_NAMED)
        });
        for key in start.into_iter().chain(object.map(|object| symmetries.apgcode(&object, rule))) {
            // Several entries show the same eater. The first, which is the plain still life, names it.
            names.entry(key).or_insert(entry);
        }
    }
    names
}

/// Returns the common name for the cells of `apgcode`. The names are those of shapes made of squares.
pub(super) fn name_of_code(apgcode: &str, lattice: Lattice) -> Option<String> {
    let prefix = apgcode.split_once('_').and_then(|(prefix, _)| prefix.split_at_checked(2));
    let is_long = prefix.is_some_and(|(kind, number)| {
        kind != "xs" && number.parse().is_ok_and(|period: u64| period > MAX_COMMON_PERIOD)
    });
    let names = if is_long { &LONG_PERIOD_NAMES } else { &NAMES };
    names.get(apgcode).filter(|_| lattice == Lattice::Square).map(|entry| entry.common_name())
}

/// Returns the name of a pattern that is not periodic, which is recognised only in the library's own
/// generation.
pub(super) fn name_of_start(pattern: &Pattern) -> Option<String> {
    if pattern.rule != Rule::default() || pattern.population() > MAX_NAMED.into() {
        return None;
    }
    name_of_code(
        &Symmetries::of(PhasedRule::of(pattern)).spelling([state_cell::list(&pattern.cells)].iter(), 2)?,
        Lattice::Square,
    )
}
