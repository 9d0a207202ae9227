//! Pasting one pattern on another, in the four modes that Golly has.

use super::{Bounds, LimitError, Pattern, limit::Memory};
use crate::progress::Progress;

/// How [`Pattern::pasted`] combines the pasted cells with those under them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PasteMode {
    /// Adds the pasted cells.
    #[default]
    Or,
    /// Replaces everything in the pasted rectangle.
    Copy,
    /// Kills the live cells that are under pasted ones, and adds the other pasted cells.
    Xor,
    /// Within the pasted rectangle, keeps only the cells that are under live pasted ones.
    And,
}

#[cfg(any(feature = "gui", test))]
impl PasteMode {
    /// Returns the mode that follows this one when the user cycles through them.
    #[must_use]
    pub(crate) fn next(self) -> Self {
        match self {
            Self::Or => Self::Copy,
            Self::Copy => Self::Xor,
            Self::Xor => Self::And,
            Self::And => Self::Or,
        }
    }

    /// Returns the mode's name in plain words, and a sentence that describes it and gives its name in Golly.
    #[cfg(feature = "gui")]
    pub(crate) fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Or => ("Add", "A paste now adds its live cells (Or mode)."),
            Self::Copy => ("Replace", "A paste now replaces its whole rectangle (Copy mode)."),
            Self::Xor => ("Toggle", "A paste now toggles the cells under its live ones (Xor mode)."),
            Self::And => {
                ("Overlap", "A paste now keeps, in its rectangle, only what is alive in both (And mode).")
            }
        }
    }
}

/// A paste that has not been applied yet.
#[derive(Clone)]
pub(crate) struct Paste {
    pub under: Pattern,
    /// The pasted cells, already in position, under the rule that their states belong to.
    pub over: Pattern,
    pub area: Bounds,
    pub mode: PasteMode,
}

impl Paste {
    /// Returns what `under` becomes, before it is cropped to its grid. First `over` loses any states that the
    /// rule of `under` lacks, and gains a notice if so.
    pub async fn result(&mut self, progress: &Progress) -> Result<Pattern, LimitError> {
        self.over.fit_states_to(self.under.rule.family);
        let (under, over, memory) = (&self.under.cells, &self.over.cells, Memory::default());
        let cells = match self.mode {
            PasteMode::Or => under.with(over, progress).await?,
            PasteMode::Copy => under.without_area(self.area, memory)?.with(over, progress).await?,
            PasteMode::Xor => {
                let born = over.without(&self.under.live(), progress).await?;
                under.without(over, progress).await?.with(&born, progress).await?
            }
            PasteMode::And => {
                let lost = under.cropped(self.area, memory)?.without(&self.over.live(), progress).await?;
                under.without(&lost, progress).await?
            }
        };
        Ok(Pattern { cells, ..self.under.clone() })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;
    use crate::{life::Cell, progress::unwatched};

    #[test]
    fn each_mode_follows_its_truth_table_inside_the_rectangle_and_leaves_the_rest() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let (under, over) = (Pattern::soup(90, 90, 0.5, &mut rng), Pattern::soup(41, 23, 0.5, &mut rng));
        let area = over.cells.bounds().unwrap().unwrap();
        let tables = [
            [false, true, true, true],
            [false, true, false, true],
            [false, true, true, false],
            [false, false, false, true],
        ];
        for (mode, table) in std::iter::successors(Some(PasteMode::Or), |mode| Some(mode.next())).zip(tables)
        {
            let expected = Cell::default().around(50).filter(|&cell| {
                let (below, above) = (under.cells.contains(cell), over.cells.contains(cell));
                if area.contains(cell) { table[2 * usize::from(below) + usize::from(above)] } else { below }
            });
            let mut paste = Paste { under: under.clone(), over: over.clone(), area, mode };
            let result = unwatched(async |progress| paste.result(progress).await).unwrap();
            assert_eq!(result.cells().collect::<HashSet<_>>(), expected.collect(), "{mode:?}");
        }
    }
}
