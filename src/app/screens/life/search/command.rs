//! The commands that ask for a pattern. Each pauses Life, so that the answer still fits when it comes.

use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::{
    completion::CompletionDialog,
    placements::{FindPlacements, PlacementDialog},
    predecessor::PredecessorDialog,
};
use crate::{
    app::{
        Screen,
        input::commands,
        runtime::{Notices, job::Jobs},
        screens::life::{
            document::{DeferringReader, Document},
            editing::InHand,
        },
        ui::{
            dialog,
            keys::{Binding, Chord, HasShortcuts},
        },
    },
    life::{LimitError, Pattern, paste::PasteMode},
};

pub fn plugin(app: &mut App) {
    commands::register::<SearchCommand, _>(app, &[Screen::Life], apply_commands);
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum SearchCommand {
    Predecessor,
    Complete,
    Collide,
    Eat,
}

impl HasShortcuts for SearchCommand {
    const BINDINGS: &'static [Binding<Self>] = &[
        Binding::new("what-came-before", &[], Self::Predecessor, "What came before?"),
        Binding::new("complete-this", &[], Self::Complete, "Complete this…"),
        Binding::new("find-a-collision", &[Chord::Shift(Key::X)], Self::Collide, "Find a collision…"),
        Binding::new("eat-this", &[], Self::Eat, "Eat this…"),
    ];
}

fn apply_commands(
    mut queue: DeferringReader<SearchCommand>,
    mut document: Document,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
    in_hand: Res<InHand>,
    jobs: Res<Jobs>,
) {
    while let Some(command) = queue.next(&mut document.editor) {
        match open_dialog(command, document.live(), &in_hand, &jobs, &mut commands) {
            Ok(None) => document.clock.set_running(false),
            Ok(Some(advice)) => notices.report(advice),
            Err(error) => notices.report(&format!("Could not take the selection: {error}.")),
        }
    }
}

/// Opens the dialog of `command`, or returns what the player must do first.
fn open_dialog(
    command: SearchCommand,
    live: &Pattern,
    in_hand: &InHand,
    jobs: &Jobs,
    commands: &mut Commands,
) -> Result<Option<&'static str>, LimitError> {
    let area = in_hand.selected_area();
    match command {
        SearchCommand::Predecessor => {
            dialog::open(commands, PredecessorDialog::new(live, in_hand.selected(live)?));
        }
        SearchCommand::Complete if let Some(area) = area => {
            dialog::open(commands, CompletionDialog::new(live.clone(), area));
        }
        SearchCommand::Complete => {
            return Ok(Some("Draw part of a still life, and select the space that the rest may use."));
        }
        SearchCommand::Collide if let Some(part) = in_hand.selected(live)? => {
            let rest = in_hand.paste(live, PasteMode::Or).map(|paste| paste.under);
            let rest = rest.map_or_else(|| live.difference(&part), Ok)?;
            dialog::open(commands, PlacementDialog::start(FindPlacements::Collisions(rest, part), jobs));
        }
        SearchCommand::Collide => {
            return Ok(Some("Stamp or select a glider, or another part, near the thing that it is to hit."));
        }
        SearchCommand::Eat if let Some(area) = area => {
            dialog::open(commands, PlacementDialog::start(FindPlacements::Eaters(live.clone(), area), jobs));
        }
        SearchCommand::Eat => {
            return Ok(Some("Select a glider of the stream. The eater will go just past it."));
        }
    }
    Ok(None)
}
