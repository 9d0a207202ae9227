//! The dialog that asks for a generation to go to.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::{
    command::{DocumentCommand, GoToDialog},
    editor::Editor,
};
use crate::{
    app::ui::{Gui, Palette, UiLayer, dialog},
    count,
    wording::{grouped, sentence},
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, ask.in_set(UiLayer::Overlay));
}

fn ask(gui: Res<Gui>, editor: Res<Editor>, mut open: Single<&mut GoToDialog>, mut commands: Commands) {
    let text = &mut open.0;
    let (first, edited) = (editor.start().generation(), editor.history().origin().generation());
    let read = |text: &str| match count::parse(text) {
        Ok(goal) if goal < first => Err(format!("this pattern starts at generation {}", grouped(first))),
        result => result.map_err(str::to_owned),
    };
    let chosen = dialog::ask(&gui, &mut commands, "Go to generation", 420.0, |ui| {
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
    if let Some(goal) = chosen {
        commands.write_message(DocumentCommand::GoTo(goal));
    }
}
