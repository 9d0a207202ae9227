//! The dialog that lists collisions or eaters, with a picture of each. Choosing one places it.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::pattern_row::{Clicked, PatternRow};
use crate::{
    app::{
        runtime::{job::Job, pace::FramePacer},
        screens::life::search::{ChosenAnswer, PlacementDialog},
        ui::{
            Gui, dialog,
            widgets::{self, Button, icon},
        },
    },
    life::search::collisions::Placement,
    wording::{counted, sentence},
};

/// Laying out thousands of rows would take longer than a frame.
const ROWS_PER_PAGE: usize = 100;

pub fn plugin(app: &mut App) {
    dialog::register::<PlacementDialog, _>(app, show);
}

fn show(
    gui: Res<Gui>,
    mut open: Single<&mut PlacementDialog>,
    mut pace: ResMut<FramePacer>,
    mut commands: Commands,
) {
    let PlacementDialog { is_of_eaters, base, job, found, more_pages } = &mut **open;
    *found = Job::collect(job).or(found.take());
    let (title, noun, order, none) = if *is_of_eaters {
        (
            "Eat this",
            "eater",
            "smallest",
            "No eater in the library can stop it there. Try further along the stream.",
        )
    } else {
        ("Find a collision", "collision", "cleanest", "The two never affect each other.")
    };
    let chosen = dialog::ask(&gui, &mut commands, title, 460.0, |ui| {
        let words = match (&*job, &*found) {
            (Some(job), _) => {
                ui.label(widgets::detail(format!("Trying each {noun}…")));
                widgets::progress_bar(ui, job.progress());
                pace.request_slow_frames();
                return Button::new("", "Cancel").show(ui).clicked().then_some(None);
            }
            (None, None) => return Some(None),
            (None, Some(Err(error))) => sentence(&error.to_string()),
            (None, Some(Ok(placements))) if placements.is_empty() => none.to_owned(),
            (None, Some(Ok(placements))) => {
                format!(
                    "{}, the {order} first. Choose one to place it.",
                    counted(placements.len() as u64, noun)
                )
            }
        };
        ui.label(widgets::detail(words));
        rows(ui, found.as_ref()?.as_ref().ok()?, more_pages).map(Some)
    });
    if let Some((placement, clicked)) = chosen.flatten() {
        let (base, replaced, cells) = (base.clone(), placement.replaced.clone(), placement.cells.clone());
        commands.write_message(ChosenAnswer { base, replaced, cells, plays: clicked == Clicked::Button });
    }
}

fn rows<'a>(
    ui: &mut Ui,
    placements: &'a [Placement],
    more_pages: &mut usize,
) -> Option<(&'a Placement, Clicked)> {
    let (shown, mut chosen) = (ROWS_PER_PAGE * (*more_pages + 1), None);
    ui.spacing_mut().item_spacing.y = 2.0;
    for (number, placement) in (1..).zip(placements).take(shown) {
        let Placement { picture, title, detail, .. } = placement;
        let button = (icon::PLAY, &format!("Place number {number} and play")[..]);
        let row = PatternRow { picture, name: title, summary: detail, button, is_current: false };
        chosen = row
            .show(ui, &number.to_string(), |ui| _ = ui.label(title))
            .map(|part| (placement, part))
            .or(chosen);
    }
    if placements.len() > shown && Button::new("", "Show more").width(ui.available_width()).show(ui).clicked()
    {
        *more_pages += 1;
    }
    chosen
}
