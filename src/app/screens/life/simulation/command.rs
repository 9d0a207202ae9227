//! The commands for Play, Step, the speed and the step size.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Key};

use super::{clock::Clock, speed::Speed};
use crate::app::{
    Screen,
    input::commands,
    ui::{
        Gui, UiLayer, dialog,
        keys::{Binding, Chord, HasShortcuts},
        number_dialog::NumberPrompt,
    },
};

pub fn plugin(app: &mut App) {
    commands::register::<TimeCommand, _>(app, &[Screen::Life], apply_commands);
    app.add_systems(EguiPrimaryContextPass, ask_step_size.in_set(UiLayer::Overlay));
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum TimeCommand {
    PlayOrPause,
    Step,
    SetSpeed(Speed),
    Faster,
    Slower,
    AskStepSize,
    SetStepSize(u64),
    DoubleStep,
    HalveStep,
}

impl HasShortcuts for TimeCommand {
    const BINDINGS: &'static [Binding<Self>] = &[
        Binding::new("play-or-pause", &[Chord::Key(Key::Space)], Self::PlayOrPause, "Play or pause"),
        Binding::new("faster", &[Chord::Key(Key::CloseBracket)], Self::Faster, "Faster").repeating(),
        Binding::new("slower", &[Chord::Key(Key::OpenBracket)], Self::Slower, "Slower").repeating(),
        Binding::new("next-generation", &[Chord::Key(Key::N)], Self::Step, "Next generation").repeating(),
        Binding::new("step-size", &[Chord::Shift(Key::S)], Self::AskStepSize, "Step size…"),
        Binding::new("double-the-step", &[Chord::Key(Key::Period)], Self::DoubleStep, "Double the step"),
        Binding::new("halve-the-step", &[Chord::Key(Key::Comma)], Self::HalveStep, "Halve the step"),
    ];
}

fn apply_commands(mut reader: MessageReader<TimeCommand>, mut clock: ResMut<Clock>, mut commands: Commands) {
    for &command in reader.read() {
        let (speed, size) = (clock.speed(), clock.step_size());
        match command {
            TimeCommand::PlayOrPause => clock.play_or_pause(),
            TimeCommand::Step => clock.step(),
            TimeCommand::SetSpeed(speed) => clock.set_speed(speed),
            TimeCommand::Faster => clock.set_speed(speed.faster()),
            TimeCommand::Slower => clock.set_speed(speed.slower()),
            TimeCommand::AskStepSize => dialog::open(&mut commands, StepSizeDialog(String::new())),
            TimeCommand::SetStepSize(size) => clock.set_step_size(size),
            TimeCommand::DoubleStep => clock.set_step_size(2 * size),
            TimeCommand::HalveStep => clock.set_step_size(size / 2),
        }
    }
}

#[derive(Component)]
struct StepSizeDialog(String);

fn ask_step_size(
    gui: Res<Gui>,
    clock: Res<Clock>,
    mut open: Single<&mut StepSizeDialog>,
    mut commands: Commands,
) {
    const QUESTION: NumberPrompt = NumberPrompt {
        title: "Step size",
        explanation: "Step, Step back and Play move by this many generations. At the number in which a gun repeats, the gun seems to stand still.",
        range: 1..=Clock::MAX_STEP,
        usual: [1, 2, 4, 30, 256],
    };
    if let Some(size) = QUESTION.ask(&gui, &mut commands, &mut open.0, clock.step_size()) {
        commands.write_message(TimeCommand::SetStepSize(size));
    }
}
