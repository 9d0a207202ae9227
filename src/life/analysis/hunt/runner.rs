//! Running one soup after another until each has settled, reusing one engine and its buffers.

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

use super::{
    dish::Dish,
    gliders::{self, Gliders},
    haul::{Find, Haul},
    linear::{self, Source},
    pieces::{Outlook, Pieces},
    soups::Recipe,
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
        limit::Memory,
    },
    progress::Progress,
    wording::grouped,
};

/// A soup is set aside if it passes any of these three limits. They are estimates, which trade the time that
/// is lost on a soup that grows for ever against missing one that settles late.
const MAX_CELLS: u128 = 20_000;
const MAX_GENERATIONS: u64 = 100_000;
/// The limit on [`Dish::work`].
const MAX_WORK: u64 = 30_000_000;

/// The number of generations between two samples of the population. The common periods 1, 2, 3 and 4 divide
/// it.
const STRIDE: u64 = 24;
/// The number of strides between two searches for escaping gliders.
const GLIDER_STRIDES: usize = 3;
/// The longest period of the population that is detected, in strides.
const MAX_CYCLE: usize = 64;

/// Why soups cannot be searched under a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[non_exhaustive]
pub enum UnfitRule {
    /// The rule is not a two-state or Generations rule with at most eight neighbours, or has a bounded grid.
    #[error(
        "a hunt needs a two-state or Generations rule with at most eight neighbours, on the endless plane"
    )]
    Family,
    /// Its soups grow too large.
    #[error("the rule explodes: most of its soups grow past {} cells", grouped(MAX_CELLS))]
    Explodes,
    /// Its soups stay active for too long.
    #[error("most soups do not settle under this rule")]
    Restless,
    /// The recipe's symmetry is not among [those of its rule](super::Symmetry::of_rule).
    #[error("the rule does not have that symmetry")]
    Symmetry,
}

/// The state that one thread needs to run soups.
pub(super) struct SoupRunner<'a> {
    recipe: &'a Recipe,
    rule: PhasedRule,
    dish: Dish,
    /// The work of separating the latest soup's objects, in the units of [`Dish::work`].
    separating_work: u64,
    pieces: Pieces,
    /// With `None`, escaping gliders are not removed.
    gliders: Option<Gliders>,
    kinds: ObjectCounts,
    /// The population after each stride, counting the gliders that have been removed.
    populations: Vec<u32>,
    /// The index in `kinds` of each object that the latest soup left. Until it has settled, these are the
    /// removed gliders.
    left: Vec<usize>,
}

/// Gives each apgcode an index (interns it), so that counting an object needs no string.
struct ObjectCounts {
    symmetries: Symmetries,
    numbers: HashMap<String, usize>,
    finds: Vec<(String, Find)>,
}

impl ObjectCounts {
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

impl<'a> SoupRunner<'a> {
    /// Returns `None` if the recipe's rule cannot be run.
    pub fn new(recipe: &'a Recipe) -> Option<Self> {
        let rule = PhasedRule::of(&Pattern::new(recipe.rule));
        Some(Self {
            recipe,
            rule,
            dish: Dish::new(recipe.rule)?,
            separating_work: 0,
            pieces: Pieces::new(rule.lattice()),
            gliders: (recipe.rule == Rule::default()).then(Gliders::default),
            kinds: ObjectCounts {
                symmetries: Symmetries::of(rule),
                numbers: HashMap::new(),
                finds: Vec::new(),
            },
            populations: Vec::new(),
            left: Vec::new(),
        })
    }

    /// Leaves escaping gliders in the soups from now on, so that they can be located.
    pub fn keep_gliders(&mut self) {
        self.gliders = None;
    }

    /// Runs a soup and records it in `haul`, apart from its objects, which wait for [`Self::add_counts_to`].
    /// Soups must be given in ascending order.
    pub fn count(&mut self, soup: u64, haul: &mut Haul) {
        haul.soups += 1;
        if let Ok(lifespan) = self.settle(soup) {
            haul.add_lifespan(lifespan, soup);
        } else if let Some(sources) = self.sources_of_growth() {
            self.left = sources.iter().map(|source| self.kinds.named(&source.code)).collect();
        } else {
            return haul.put_aside(soup);
        }
        for &kind in &self.left {
            let find = &mut self.kinds.finds[kind].1;
            find.count += 1;
            find.soup.get_or_insert(soup);
        }
    }

    pub fn add_counts_to(self, haul: &mut Haul) {
        for (apgcode, find) in self.kinds.finds.iter().filter(|(_, find)| find.count > 0) {
            haul.add_find(apgcode, *find);
        }
    }

    /// Runs a soup until it has settled, and returns about how many generations that took.
    pub fn settle(&mut self, soup: u64) -> Result<u64, UnfitRule> {
        self.dish.fill(self.recipe, soup).map_err(|_| UnfitRule::Explodes)?;
        self.separating_work = 0;
        self.populations.clear();
        self.left.clear();
        // When to examine the cells again, and how often that has been unclear since the population began to
        // repeat.
        let (mut next_check, mut unclear_checks) = (0, 0);
        while self.time() < MAX_GENERATIONS && self.dish.work() + self.separating_work < MAX_WORK {
            if let (Some(gliders), Dish::TwoStates(tiles)) = (&mut self.gliders, &mut self.dish)
                && self.populations.len() % GLIDER_STRIDES == GLIDER_STRIDES - 1
                && let taken @ 1.. = gliders.remove_escaped(tiles)
            {
                self.left.extend(std::iter::repeat_n(self.kinds.named(gliders::APGCODE), taken));
            }
            self.dish.advance(STRIDE).map_err(|_| UnfitRule::Explodes)?;
            self.populations.push(self.dish.population() as u32 + (gliders::CELLS * self.left.len()) as u32);
            if self.dish.population() > MAX_CELLS {
                return Err(UnfitRule::Explodes);
            }
            let (time, is_asleep) = (self.time(), self.dish.is_asleep());
            let Some(cycle) = self.cycle().or(is_asleep.then_some(1)) else {
                (next_check, unclear_checks) = (0, 0);
                continue;
            };
            if time < next_check {
                continue;
            }
            let outlook = match &self.dish {
                Dish::TwoStates(tiles) => {
                    self.pieces.examine(tiles, self.rule, |object| self.kinds.of(object, self.rule))
                }
                Dish::Generations { .. } => Outlook::Unclear,
            };
            match outlook {
                Outlook::Settled => {
                    self.left.extend(self.pieces.kinds_found());
                    return Ok(self.onset(cycle));
                }
                Outlook::Meeting(after) => next_check = time + after + STRIDE,
                // Most often a spaceship is passing something, and will soon be clear of it.
                Outlook::Unclear if unclear_checks == 0 && !is_asleep => {
                    (next_check, unclear_checks) = (time + 2 * STRIDE, 1)
                }
                Outlook::Unclear => {
                    let window =
                        if is_asleep { 4 } else { (cycle as u64 * 6).max(3 << unclear_checks.min(8)) };
                    if let Some(objects) = self.separate(window) {
                        for (object, places) in &objects.kinds {
                            self.left
                                .extend(std::iter::repeat_n(self.kinds.of(object, self.rule), places.len()));
                        }
                        return Ok(self.onset(cycle));
                    }
                    (next_check, unclear_checks) =
                        (time + (STRIDE << unclear_checks.min(8)), unclear_checks + 1);
                }
            }
        }
        Err(UnfitRule::Restless)
    }

    /// Returns each gun or puffer in a soup that has not settled.
    pub fn sources_of_growth(&self) -> Option<Vec<Source>> {
        linear::sources(&self.dish.sorted_cells(), self.time(), self.recipe.rule)
    }

    pub fn time(&self) -> u64 {
        self.populations.len() as u64 * STRIDE
    }

    /// Splits the current cells into objects by the general method. Returns `None` if one has a period over
    /// `window`, or if two will meet.
    pub fn separate(&mut self, window: u64) -> Option<Objects> {
        let (cells, time) = (self.dish.sorted_cells(), self.time());
        let window = separate::affordable(window, &cells);
        // Following one cell for one generation is estimated to cost as much as computing 40 tiles.
        self.separating_work += 40 * window * cells.len() as u64;
        let objects =
            separate::objects(&cells, time, window, self.rule, Memory::default(), &Progress::default())
                .ok()??;
        collisions::risk(&objects, time + 2 * window, 2 * window).is_none().then_some(objects)
    }

    /// Returns the period, in strides, that the population has had three times in a row. Longer periods are
    /// tried as the soup ages.
    fn cycle(&self) -> Option<usize> {
        let populations = &self.populations;
        let repeats = |&cycle: &usize| {
            let recent = &populations[populations.len() - 3 * cycle..];
            recent.iter().zip(&recent[cycle..]).rev().all(|(earlier, later)| earlier == later)
        };
        let longest = if populations.len() < 3 { 0 } else { (populations.len() / 12).clamp(1, MAX_CYCLE) };
        (1..=longest).find(repeats)
    }

    /// Returns the generation at which the population began to repeat with `cycle`, rounded up to a stride.
    fn onset(&self, cycle: usize) -> u64 {
        let pairs = self.populations.iter().zip(self.populations.iter().skip(cycle));
        let steady = pairs.rev().take_while(|(earlier, later)| earlier == later).count();
        (self.populations.len() + 1 - cycle - steady) as u64 * STRIDE
    }
}
