//! Moving in the pattern's time.

use std::time::{Duration, Instant};

use super::Document;
use crate::life::{Engine, LimitError, Universe};

impl Document<'_> {
    pub fn reset(&mut self) -> Result<(), LimitError> {
        let start = self.editor.start.clone();
        if self.cells.generation() != start.generation {
            let universe = Universe::from_pattern(&start, Engine::Auto)?;
            self.replace(start, universe, false);
        }
        self.clock.set_running(false);
        Ok(())
    }

    /// A generation before the last edit is reached by running again from the start.
    pub fn go_to(&mut self, goal: u128) -> Result<(), LimitError> {
        self.end_change();
        if goal < self.editor.history.origin().generation {
            self.reset()?;
        }
        let (now, checkpoint) = (self.cells.generation(), self.editor.history.checkpoint_for(goal));
        if goal < now || checkpoint.generation > now {
            **self.cells = Universe::from_pattern(checkpoint, Engine::Auto)?;
        }
        self.clock.travel(self.cells.generation()..goal, self.editor.history.span().contains(&goal));
        self.hurry(Duration::from_millis(4))
    }

    /// Brings the cells to the generation that the canvas stands for. If that would take too long,
    /// the canvas shows them as they are.
    pub fn catch_up(&mut self) -> Result<(), LimitError> {
        if self.clock.is_in_brief_replay() && !self.editor.is_in_change() {
            self.hurry(Duration::from_millis(500))?;
            self.clock.stop_hiding_replay();
        }
        Ok(())
    }

    /// Goes on with any replay for as long as this, without waiting for a tick.
    fn hurry(&mut self, time: Duration) -> Result<(), LimitError> {
        if !self.clock.is_in_replay() {
            return Ok(());
        }
        self.clock.pay_and_record(&mut self.cells, &mut self.editor.history, Instant::now() + time)
    }

    pub fn step_back(&mut self) -> Result<(), LimitError> {
        let first = *self.editor.history.span().start();
        self.go_to(self.clock.generation_wanted(&self.cells).saturating_sub(1).max(first))
    }
}
