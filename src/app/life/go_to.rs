//! Go to generation: the question, and the progress.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{LifeCommand, LiveCells, clock::Clock, command::Wait, document::Editor};
use crate::{
    app::{
        Screen,
        screen::Dialog,
        ui::{Gui, Layer, Palette, dialog, widgets},
    },
    count,
    wording::{grouped, sentence},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (ask, show_progress.run_if(in_state(Screen::Life))).in_set(Layer::Overlay),
    );
}

fn ask(
    gui: Res<Gui>,
    editor: Res<Editor>,
    mut open: ResMut<Dialog>,
    mut draft: Local<Option<String>>,
    mut commands: MessageWriter<LifeCommand>,
) {
    let Some(text) = open.draft(Dialog::GoTo, &mut draft, String::new) else { return };
    let (first, edited) = (editor.start().generation(), editor.history().origin().generation());
    let read = |text: &str| match count::parse(text) {
        Ok(goal) if goal < first => Err(format!("this pattern starts at generation {}", grouped(first))),
        result => result.map_err(str::to_owned),
    };
    let chosen = dialog::ask(&gui, &mut open, "Go to generation", 420.0, |ui| {
        let chosen = dialog::entry(ui, "Generation", "Go", text, |text| read(text).ok());

        match read(text) {
            Ok(goal) if goal < edited => {
                ui.weak(format!("{}, running again from the start, without later edits.", grouped(goal)))
            }
            Ok(goal) => ui.weak(grouped(goal)),
            Err(mistake) if text.is_empty() => ui.weak(sentence(&mistake)),
            Err(mistake) => ui.colored_label(Palette::of(ui).error, sentence(&mistake)),
        };
        chosen
    });
    commands.write_batch(chosen.map(LifeCommand::GoTo));
}

fn show_progress(
    gui: Res<Gui>,
    clock: Res<Clock>,
    cells: Res<LiveCells>,
    mut commands: MessageWriter<LifeCommand>,
) {
    let Some(journey) = clock.journey().filter(|_| !clock.is_in_brief_replay()) else { return };
    let share = (cells.generation() - journey.start) as f32 / (journey.end - journey.start) as f32;
    if widgets::progress(
        &gui,
        egui::Id::new("journey"),
        &format!("Going to generation {}…", grouped(journey.end)),
        share,
    ) {
        commands.write(LifeCommand::GiveUp(Wait::Journey));
    }
}
