//! Moving a part of the pattern in time, while the rest stands still.

use super::{
    clip::Clip,
    command::Direction,
    in_hand::{InHand, Selection, by_themselves},
    pending::{EditResult, Edited, Editing},
};
use crate::{
    app::screens::life::document::EditKind,
    life::{LimitError, Pattern, analysis, cell_set::CellSet, limit::Memory},
};

/// A plan for computing a clip's next or previous generation: run `start` for `generations`, then move it.
struct Route {
    start: Pattern,
    generations: u64,
    /// How far to move the result, right and down.
    shift: (i64, i64),
    /// How many generations the result is ahead of the clip's original cells.
    age: u32,
}

impl Route {
    /// Life cannot be run backwards, so going back returns `None` unless the clip was advanced earlier, or is
    /// periodic and can be run forward by one generation less than its period.
    fn of(clip: &Clip, direction: Direction, live: &Pattern) -> Option<Self> {
        let alone = |cells: &CellSet| {
            let pattern = by_themselves(cells.clone(), live);
            // Under a History rule, plain cells should not leave a trail while they are in hand.
            if cells.has_states() { pattern } else { pattern.unmarked() }
        };
        let (start, shift) = (alone(&clip.cells), (0, 0));
        Some(match (direction, &clip.past) {
            (Direction::Forward, past) => {
                Self { start, generations: 1, shift, age: past.as_ref().map_or(1, |past| past.1 + 1) }
            }
            (Direction::Back, Some((past, age))) => {
                Self { start: alone(past), generations: (age - 1).into(), shift, age: age - 1 }
            }
            (Direction::Back, None) => {
                let motion = analysis::motion_of(&start)?;
                Self { start, generations: motion.period - 1, shift: (-motion.dx, -motion.dy), age: 0 }
            }
        })
    }

    /// Returns the new clip. Its area is fitted to the cells, or with `keeps_area` only grown to hold them.
    async fn follow(self, clip: Clip, keeps_area: bool) -> Result<Clip, LimitError> {
        let advanced = self.start.advanced(self.generations.into()).await?;
        let cells = advanced.cells.moved(self.shift.0.into(), self.shift.1.into());
        let area =
            cells.bounds()?.map_or(clip.area, |area| if keeps_area { area.union(clip.area) } else { area });
        let past = (self.age > 0).then(|| (clip.past.map_or(clip.cells, |past| past.0), self.age));
        Ok(Clip { cells, area, past })
    }
}

impl Editing<'_> {
    /// Advances or rewinds the floating or selected cells by one generation.
    pub fn change_phase(&mut self, direction: Direction) -> EditResult {
        let (live, mut in_hand) = (Pattern::clone(self.document.live()), self.in_hand.clone());
        let selection = self.selection()?;
        if let InHand::Floating { clip, pattern, .. } = &mut in_hand {
            let mut fitted = Pattern { cells: clip.cells.clone(), rule: pattern.rule, ..Pattern::default() };
            fitted.fit_states_to(live.rule.family);
            clip.cells = fitted.cells;
        }
        let clip = in_hand.loose_clip().cloned().or_else(|| Some(selection.as_ref()?.clip.clone()));
        let Some(clip) = clip.filter(|_| self.can_advance_apart()) else { return Ok(()) };
        let Some(route) = Route::of(&clip, direction, &live) else {
            self.notices.report("These cells do not repeat, so nothing tells what they were before.");
            return Ok(());
        };
        self.document.clock.set_running(false);
        self.start("Running them…", async move |progress| {
            if let Some(selection) = selection {
                let clip = route.follow(clip, selection.is_drawn).await?;
                return Selection { clip, ..selection }.merged(EditKind::Derive, progress).await;
            }
            if let Some(floating) = in_hand.loose_clip() {
                *floating = route.follow(clip, false).await?;
            }
            Ok(Edited { in_hand, ..Edited::default() })
        })
    }

    /// Advances the unselected cells by one generation, as if the selected ones were not there.
    pub fn advance_outside(&mut self) -> EditResult {
        let Some(selection) = self.selection()?.filter(|_| self.can_advance_apart()) else { return Ok(()) };
        let outside = Pattern { cells: selection.rest.clone(), ..Pattern::clone(self.document.live()) };
        self.document.clock.set_running(false);
        self.start("Running the rest…", async move |progress| {
            let rest = outside.crop_to_grid(Memory::default())?.advanced(1).await?.cells;
            Selection { rest, ..selection }.merged(EditKind::Derive, progress).await
        })
    }

    fn can_advance_apart(&mut self) -> bool {
        let flashes = self.document.live().rule.family.has_flashing_background();
        if flashes {
            self.notices
                .report("Empty space flashes under this rule, so a part cannot be at another generation.");
        }
        !flashes
    }
}
