//! Play, Step and the speed.

use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::{clock::Clock, speed::Speed};
use crate::app::{
    Screen,
    ui::{
        commands,
        keys::{Binding, Bound, Chord},
    },
};

pub fn plugin(app: &mut App) {
    commands::register::<TimeCommand, _>(app, &[Screen::Life], apply_commands);
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum TimeCommand {
    PlayOrPause,
    Step,
    SetSpeed(Speed),
    Faster,
    Slower,
}

impl Bound for TimeCommand {
    const BINDINGS: &'static [Binding<Self>] = &[
        Binding::new(&[Chord::Key(Key::Space)], Self::PlayOrPause, "Play or pause"),
        Binding::new(&[Chord::Key(Key::CloseBracket)], Self::Faster, "Faster").repeating(),
        Binding::new(&[Chord::Key(Key::OpenBracket)], Self::Slower, "Slower").repeating(),
        Binding::new(&[Chord::Key(Key::N)], Self::Step, "Next generation").repeating(),
    ];
}

fn apply_commands(mut reader: MessageReader<TimeCommand>, mut clock: ResMut<Clock>) {
    for &command in reader.read() {
        let notch = clock.speed().notch();
        match command {
            TimeCommand::PlayOrPause => clock.play_or_pause(),
            TimeCommand::Step => clock.step(),
            TimeCommand::SetSpeed(speed) => clock.set_speed(speed),
            TimeCommand::Faster => clock.set_speed(Speed::at_notch(notch + 1)),
            TimeCommand::Slower => clock.set_speed(Speed::at_notch(notch.saturating_sub(1))),
        }
    }
}
