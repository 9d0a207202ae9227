//! Choosing a script to run.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::Key;

use crate::app::{
    Screen,
    input::commands,
    screens::life::files::{Picked, Purpose, RecentFiles},
    ui::keys::{Binding, Chord, HasShortcuts},
};

pub fn plugin(app: &mut App) {
    app.add_message::<RunScript>();
    commands::register::<ScriptCommand, _>(app, &[Screen::Life], (apply_commands, take_picked_files).chain());
}

/// Runs the script in this file, which a person has chosen.
#[derive(Message, Clone)]
pub struct RunScript(pub PathBuf);

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum ScriptCommand {
    Choose,
    RunAgain,
}

impl HasShortcuts for ScriptCommand {
    const BINDINGS: &'static [Binding<Self>] = &[
        Binding::new("run-script", &[Chord::CtrlShift(Key::P)], Self::Choose, "Run script…"),
        Binding::new("run-the-last-script-again", &[], Self::RunAgain, "Run the last script again"),
    ];
}

fn apply_commands(
    mut reader: MessageReader<ScriptCommand>,
    recent: Res<RecentFiles>,
    mut commands: Commands,
) {
    for &command in reader.read() {
        match (command, &recent.script) {
            (ScriptCommand::RunAgain, Some(path)) => _ = commands.write_message(RunScript(path.clone())),
            _ => _ = commands.write_message(Purpose::RunScript),
        }
    }
}

fn take_picked_files(mut picks: MessageReader<Picked>, mut runs: MessageWriter<RunScript>) {
    for Picked { purpose, path } in picks.read() {
        match purpose {
            Purpose::RunScript => _ = runs.write(RunScript(path.clone())),
            // Sending fails only if the script has ended meanwhile.
            Purpose::ForScript(_, answer) => _ = answer.send(path.to_string_lossy().into_owned()),
            _ => {}
        }
    }
}
