//! The commands for Identify, Census, Follow and Look ahead.

use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::{
    forecast::LookAheadDialog,
    study::{ShowStudy, Study},
};
use crate::app::{
    Screen,
    input::commands,
    runtime::{Notices, job::Jobs},
    screens::life::{
        document::{DeferringReader, Document},
        editing::InHand,
        view::Following,
    },
    ui::{
        dialog,
        keys::{Binding, Chord, HasShortcuts},
    },
};

pub fn plugin(app: &mut App) {
    commands::register::<AnalysisCommand, _>(app, &[Screen::Life], apply_commands);
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum AnalysisCommand {
    /// Studies the floating or selected cells. If there are none, or with `whole`, it studies the whole
    /// pattern.
    Study {
        census: bool,
        whole: bool,
    },
    ToggleFollowing,
    AskLookAhead,
}

impl AnalysisCommand {
    pub const IDENTIFY: Self = Self::Study { census: false, whole: false };
    pub const CENSUS: Self = Self::Study { census: true, whole: false };
}

impl HasShortcuts for AnalysisCommand {
    const BINDINGS: &'static [Binding<Self>] = &[
        Binding::new("identify", &[Chord::Key(Key::Q)], Self::IDENTIFY, "Identify"),
        Binding::new("census", &[Chord::Key(Key::K)], Self::CENSUS, "Census"),
        Binding::new("follow", &[Chord::Key(Key::O)], Self::ToggleFollowing, "Follow"),
        Binding::new(
            "look-ahead-with-the-ghost",
            &[Chord::Shift(Key::G)],
            Self::AskLookAhead,
            "Look ahead with the ghost…",
        ),
    ];
}

#[expect(clippy::too_many_arguments, reason = "a system's parameters are its dependencies")]
fn apply_commands(
    mut queue: DeferringReader<AnalysisCommand>,
    mut document: Document,
    mut study: ResMut<Study>,
    mut following: ResMut<Following>,
    mut notices: ResMut<Notices>,
    mut shown: MessageWriter<ShowStudy>,
    in_hand: Res<InHand>,
    jobs: Res<Jobs>,
    mut commands: Commands,
) {
    while let Some(command) = queue.next(&mut document.editor) {
        match (command, in_hand.selected(document.live())) {
            (AnalysisCommand::AskLookAhead, _) => dialog::open(&mut commands, LookAheadDialog::default()),
            (_, Err(error)) => notices.report(&format!("Could not take the selection: {error}.")),
            (AnalysisCommand::Study { census, whole }, Ok(selected)) => {
                study.begin(census, selected.filter(|_| !whole), &document, &jobs);
                shown.write(ShowStudy);
            }
            (AnalysisCommand::ToggleFollowing, _) if following.is_on() => following.stop(),
            (AnalysisCommand::ToggleFollowing, Ok(selected)) => {
                // Floating cells do not move with time.
                let selected = selected.filter(|_| !in_hand.is_floating());
                following.start(selected.as_ref().unwrap_or(document.live()), document.editor.identity());
            }
        }
    }
}
