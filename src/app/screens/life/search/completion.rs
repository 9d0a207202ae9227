//! The Complete this dialog, which fills in the rest of a still life or an oscillator.

use bevy::prelude::*;

use super::{
    answers::ChosenAnswer,
    solver::{self, Solver},
};
use crate::{
    app::{
        runtime::{job::Jobs, pace::FramePacer},
        ui::{Gui, dialog, widgets},
    },
    life::{Bounds, Pattern, search::Search},
};

pub fn plugin(app: &mut App) {
    dialog::register::<CompletionDialog, _>(app, show);
}

#[derive(Component)]
pub struct CompletionDialog {
    pattern: Pattern,
    area: Bounds,
    period: u32,
    /// The cells to show as the question.
    drawn: Option<Pattern>,
    /// `None` when the period has just been chosen.
    solver: Option<Solver>,
}

impl CompletionDialog {
    pub fn new(pattern: Pattern, area: Bounds) -> Self {
        Self { drawn: pattern.cropped(area.grown(1)).ok(), pattern, area, period: 1, solver: None }
    }
}

fn show(
    gui: Res<Gui>,
    mut open: Single<&mut CompletionDialog>,
    jobs: Res<Jobs>,
    mut pace: ResMut<FramePacer>,
    mut commands: Commands,
) {
    let CompletionDialog { pattern, area, period, drawn, solver } = &mut **open;
    let chosen = dialog::ask(&gui, &mut commands, "Complete this", 460.0, |ui| {
        widgets::caption(ui, "Period");
        if let Some(picked) = widgets::pick(ui, period, &[(1, "Still"), (2, "2"), (3, "3"), (4, "4")]) {
            (*period, *solver) = (picked, None);
        }
        let solver = solver.get_or_insert_with(|| {
            Solver::start(
                Search::completion(pattern, *area, *period).map_err(|error| error.to_string()),
                &jobs,
            )
        });
        let best = solver.best().and_then(|best| best.cropped(area.grown(1)).ok());
        solver::show_pictures(
            ui,
            Some(area.grown(1)),
            [("Drawn", drawn.as_ref()), ("Completed", best.as_ref())],
        );
        solver.show(
            ui,
            "Proved: it cannot be done within the selection. Try a larger one.",
            &jobs,
            &mut pace,
        );
        ui.add_enabled_ui(best.is_some(), |ui| dialog::confirm(ui, "Put it in")).inner.then_some(best?)
    });
    if let Some(cells) = chosen {
        let (base, replaced) = (pattern.clone(), Pattern::default());
        commands.write_message(ChosenAnswer { base, replaced, cells, plays: false });
    }
}
