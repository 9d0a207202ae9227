//! Reset, Step back and Go to generation. Life cannot run backwards, so these run forward again from
//! checkpoints that are recorded as the pattern runs.

use bevy::prelude::*;

use super::{changes::Document, editor::Editor};
use crate::{
    app::{
        Phase,
        screens::life::simulation::{Clock, LiveCells, Reached, Seek},
    },
    life::Pattern,
};

pub fn plugin(app: &mut App) {
    // Record before a command can replace the cells that were reached, and again after a seek has begun.
    app.add_systems(Update, (record_history.before(Phase::Input), record_history.in_set(Phase::Present)));
}

fn record_history(
    mut reports: ResMut<Messages<Reached>>,
    mut editor: ResMut<Editor>,
    cells: Res<LiveCells>,
    clock: Res<Clock>,
) {
    for reached in reports.drain() {
        editor.history.note(&reached.pattern, reached.effort);
    }
    // Keep the cells on screen within the timeline. Pausing where a pattern settles cuts the timeline there,
    // and the seek back to that generation can be interrupted.
    let is_own = clock.replay_goal().is_none() && !editor.is_lent_to_script();
    if is_own && cells.generation > *editor.history.span().end() {
        editor.history.add_checkpoint(Pattern::clone(&cells));
    }
}

impl Document<'_> {
    pub(super) fn reset(&mut self) {
        if self.live.generation != self.editor.start.generation {
            self.replace(self.editor.start.clone(), false);
            self.editor.drafts.last_edit = self.editor.drafts.start;
            self.revive_draft(None);
        }
        self.clock.set_running(false);
    }

    /// Goes to generation `goal`. One before the last edit is reached by running again from the start.
    pub fn go_to(&mut self, goal: u128) {
        if goal < self.editor.history.origin().generation {
            self.reset();
        }
        let (now, history) = (self.live.generation, &self.editor.history);
        let checkpoint =
            Some(history.checkpoint_for(goal)).filter(|at| goal < now || at.generation > now).cloned();
        match checkpoint {
            Some(checkpoint) if checkpoint.generation >= goal => {
                self.live.move_to(&checkpoint);
                self.clock.set_running(false);
            }
            _ => self.clock.start_seek(Seek {
                goal,
                checkpoint: checkpoint.map(Box::new),
                is_replay: goal < now || history.span().contains(&goal),
                runs_after: false,
            }),
        }
    }

    pub(super) fn step_back(&mut self) {
        let (first, now) = (*self.editor.history.span().start(), self.live.generation);
        self.go_to(
            self.clock.replay_goal().unwrap_or(now).saturating_sub(self.clock.step_size().into()).max(first),
        );
    }
}
