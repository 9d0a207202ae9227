//! Running one soup after another until it has settled, on the same tiles.

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

use super::{
    gliders::{self, Gliders},
    haul::{Find, Haul},
    pieces::{Pieces, Sight},
    soups::{Recipe, corner_of},
};
use crate::{
    life::{
        Pattern, Rule,
        analysis::{
            collisions,
            naming::Symmetries,
            object::{Object, Objects},
            separate,
            squares::PhasedRule,
        },
        engine::{SmallTiles, Stepper},
        limit::Memory,
    },
    progress::Progress,
    wording::grouped,
};

/// A soup is set aside past any of these. The longest-lived that is known lasts under 53,000 generations.
const MAX_CELLS: u128 = 20_000;
const MAX_GENERATIONS: u64 = 100_000;
/// In tiles that are computed: about a third of a second.
const MAX_WORK: u64 = 30_000_000;

/// The generations between two looks at the population. The common periods divide it.
const STRIDE: u64 = 24;
/// Strides between two looks for escaping gliders.
const GLIDER_STRIDES: usize = 3;
/// In strides, the longest period that is noticed.
const MAX_CYCLE: usize = 64;

/// Why a rule cannot be hunted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub(crate) enum Unfit {
    #[error("a hunt needs a rule with two states and eight neighbours, on the endless plane")]
    Family,
    #[error("the rule explodes: most of its soups grow past {} cells", grouped(MAX_CELLS))]
    Explodes,
    #[error("most soups do not settle under this rule")]
    Restless,
}

pub(super) struct Runner<'a> {
    recipe: &'a Recipe,
    rule: PhasedRule,
    tiles: SmallTiles,
    pieces: Pieces,
    /// `None` leaves every glider where it is.
    pub gliders: Option<Gliders>,
    kinds: Kinds,
    /// After each stride.
    populations: Vec<u32>,
    /// The kind of each object that the last soup left. Until it has settled, those are the gliders taken off.
    left: Vec<usize>,
}

/// Numbers the apgcodes, and counts them.
struct Kinds {
    symmetries: Symmetries,
    numbers: HashMap<String, usize>,
    finds: Vec<(String, Find)>,
}

impl Kinds {
    fn of(&mut self, object: &Object, rule: PhasedRule) -> usize {
        self.named(&self.symmetries.apgcode(object, rule))
    }

    fn named(&mut self, apgcode: &str) -> usize {
        *self.numbers.entry_ref(apgcode).or_insert_with(|| {
            self.finds.push((apgcode.to_owned(), Find { count: 0, soup: None }));
            self.finds.len() - 1
        })
    }
}

impl<'a> Runner<'a> {
    /// `None` if the small tiles cannot run the rule.
    pub fn new(recipe: &'a Recipe) -> Option<Self> {
        let blank = Some(Pattern { rule: recipe.rule, ..Pattern::default() })
            .filter(|blank| SmallTiles::can_run(blank.rule))?;
        let rule = PhasedRule::of(&blank);
        let mut tiles = SmallTiles::load(&blank, Memory::default()).ok()?;
        // The other cores have soups of their own.
        tiles.set_threads(Some(1));
        Some(Self {
            recipe,
            rule,
            tiles,
            pieces: Pieces::new(rule.lattice()),
            gliders: (recipe.rule == Rule::default()).then(Gliders::default),
            kinds: Kinds { symmetries: Symmetries::of(rule), numbers: HashMap::new(), finds: Vec::new() },
            populations: Vec::new(),
            left: Vec::new(),
        })
    }

    /// The soups come in order. Their objects are kept for [`Self::add_counts_to`].
    pub fn count(&mut self, soup: u64, haul: &mut Haul) {
        haul.soups += 1;
        let Ok(lifespan) = self.settle(soup) else { return haul.put_aside(soup) };
        haul.add_lifespan(lifespan, soup);
        for &kind in &self.left {
            let find = &mut self.kinds.finds[kind].1;
            find.count += 1;
            find.soup.get_or_insert(soup);
        }
    }

    pub fn add_counts_to(self, haul: &mut Haul) {
        self.kinds
            .finds
            .iter()
            .filter(|(_, find)| find.count > 0)
            .for_each(|(apgcode, find)| haul.add_find(apgcode, *find));
    }

    /// Gives about how many generations it lasts.
    pub fn settle(&mut self, soup: u64) -> Result<u64, Unfit> {
        self.tiles.clear();
        self.populations.clear();
        self.left.clear();
        for (quarter, rows) in self.recipe.quarters(soup).into_iter().enumerate() {
            self.tiles.add(corner_of(quarter), rows).map_err(|_| Unfit::Explodes)?;
        }
        // The time of the next look, and how many looks have been unclear since the population began to repeat.
        let (mut next_look, mut doubts) = (0, 0);
        while self.time() < MAX_GENERATIONS && self.tiles.work < MAX_WORK {
            if let Some(gliders) = &mut self.gliders
                && self.populations.len() % GLIDER_STRIDES == GLIDER_STRIDES - 1
                && let taken @ 1.. = gliders.take_off(&mut self.tiles)
            {
                self.left.extend(std::iter::repeat_n(self.kinds.named(gliders::APGCODE), taken));
            }
            if self.tiles.advance(&mut STRIDE.into(), None).is_err() || self.tiles.population() > MAX_CELLS {
                return Err(Unfit::Explodes);
            }
            self.populations.push(self.tiles.population() as u32 + (gliders::CELLS * self.left.len()) as u32);
            let (time, is_asleep) = (self.time(), self.tiles.is_asleep());
            let Some(cycle) = self.cycle().or(is_asleep.then_some(1)) else {
                (next_look, doubts) = (0, 0);
                continue;
            };
            if time < next_look {
                continue;
            }
            match self.pieces.look(&self.tiles, self.rule, |object| self.kinds.of(object, self.rule)) {
                Sight::Settled => {
                    self.left.extend(self.pieces.kinds_found());
                    return Ok(self.onset(cycle));
                }
                Sight::Meeting(after) => next_look = time + after + STRIDE,
                // Most often a ship is passing something, and will soon be clear of it.
                Sight::Unclear if doubts == 0 && !is_asleep => (next_look, doubts) = (time + 2 * STRIDE, 1),
                Sight::Unclear => {
                    if let Some(objects) =
                        self.separate(if is_asleep { 4 } else { (cycle as u64 * 6).max(3 << doubts.min(8)) })
                    {
                        for (object, places) in &objects.kinds {
                            self.left
                                .extend(std::iter::repeat_n(self.kinds.of(object, self.rule), places.len()));
                        }
                        return Ok(self.onset(cycle));
                    }
                    (next_look, doubts) = (time + (STRIDE << doubts.min(8)), doubts + 1);
                }
            }
        }
        Err(Unfit::Restless)
    }

    pub fn time(&self) -> u64 {
        self.populations.len() as u64 * STRIDE
    }

    /// The objects that the cells are now, if none has a period over `window` and none will meet another.
    pub fn separate(&mut self, window: u64) -> Option<Objects> {
        let (mut cells, time) = (Vec::new(), self.time());
        self.tiles.for_each_cell(false, |cell| cells.push(cell));
        cells.sort_unstable();
        let window = separate::affordable(window, &cells);
        // A cell followed by itself costs as much as some tens of tiles.
        self.tiles.work += 40 * window * cells.len() as u64;
        let objects =
            separate::objects(&cells, time, window, self.rule, Memory::default(), &Progress::default())
                .ok()??;
        collisions::risk(&objects, time + 2 * window, 2 * window).is_none().then_some(objects)
    }

    /// In strides, the period that the population has lately had. Longer ones are looked for as the soup ages.
    fn cycle(&self) -> Option<usize> {
        let populations = &self.populations;
        let repeats = |&cycle: &usize| {
            let recent = &populations[populations.len() - 3 * cycle..];
            recent.iter().zip(&recent[cycle..]).rev().all(|(earlier, later)| earlier == later)
        };
        let longest = if populations.len() < 3 { 0 } else { (populations.len() / 12).clamp(1, MAX_CYCLE) };
        (1..=longest).find(repeats)
    }

    /// When the population began to repeat with `cycle`, to the next stride.
    fn onset(&self, cycle: usize) -> u64 {
        let pairs = self.populations.iter().zip(self.populations.iter().skip(cycle));
        let steady = pairs.rev().take_while(|(earlier, later)| earlier == later).count();
        (self.populations.len() + 1 - cycle - steady) as u64 * STRIDE
    }
}
