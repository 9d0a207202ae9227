//! The dialog that asks what picture to export.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::EguiPrimaryContextPass;

use super::purpose::Purpose;
use crate::{
    app::{
        screens::life::{
            analysis::Study,
            document::Viewpoint,
            editing::InHand,
            simulation::{Clock, LiveCells},
            view::Following,
        },
        ui::{Gui, Settings, Stage, UiLayer, dialog, widgets},
    },
    life::{
        Pattern, analysis,
        picture::{self, Film, MAX_FRAMES, Picture, PictureFormat, viewport::Size},
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, ask.in_set(UiLayer::Overlay));
}

/// The open dialog. Its choices are `None` until it is first drawn.
#[derive(Component, Default)]
pub struct ExportDialog(Option<Choices>);

/// What is on screen, which supplies the picture's subject and the dialog's defaults.
#[derive(SystemParam)]
struct OnScreen<'w> {
    cells: Res<'w, LiveCells>,
    clock: Res<'w, Clock>,
    viewpoint: Res<'w, Viewpoint>,
    following: Res<'w, Following>,
    in_hand: Res<'w, InHand>,
    study: Res<'w, Study>,
    stage: Res<'w, Stage>,
    settings: Res<'w, Settings>,
}

#[derive(Clone, Copy, PartialEq)]
enum Subject {
    View,
    Selection,
    Everything,
}

struct Choices {
    medium: PictureFormat,
    subject: Subject,
    generations: u32,
    frames_per_second: u32,
    /// The longer side in pixels, if it is not to follow from the pattern.
    size: Option<u16>,
    has_grid: bool,
}

impl Choices {
    fn first(screen: &OnScreen) -> Self {
        // A whole number of periods loops without a jump.
        let studied = screen.study.answer.as_ref().and_then(|answer| answer.findings.as_ref().ok()?.motion);
        let motion = screen.following.motion().or(studied).or_else(|| analysis::motion_of(&screen.cells));
        let period = motion.map(|motion| motion.period).filter(|&period| u128::from(period) <= MAX_FRAMES);
        let is_of_selection = screen.in_hand.selected_area().is_some() && !screen.following.is_on();
        Self {
            medium: PictureFormat::Gif,
            subject: if is_of_selection { Subject::Selection } else { Subject::View },
            generations: 60_u32.next_multiple_of(period.unwrap_or(1) as u32),
            frames_per_second: screen.clock.speed().generations_per_second().min(25) as u32,
            size: None,
            has_grid: false,
        }
    }
}

fn ask(gui: Res<Gui>, screen: OnScreen, mut open: Single<&mut ExportDialog>, mut commands: Commands) {
    let choices = open.0.get_or_insert_with(|| Choices::first(&screen));
    let confirmed = dialog::ask(&gui, &mut commands, "Export a picture", 420.0, |ui| {
        let media = [(PictureFormat::Gif, "Animated GIF"), (PictureFormat::Png, "Still PNG")];
        widgets::choice(ui, &mut choices.medium, &media);
        widgets::caption(ui, "Of");
        let subjects = [
            (Subject::View, "The view"),
            (Subject::Everything, "Everything"),
            (Subject::Selection, "The selection"),
        ];
        let has_selection = screen.in_hand.selected_area().is_some();
        widgets::choice(ui, &mut choices.subject, &subjects[..2 + usize::from(has_selection)]);
        if choices.medium == PictureFormat::Gif {
            widgets::caption(ui, &format!("Generations: {}", choices.generations));
            let range = 2..=MAX_FRAMES as u32;
            widgets::slider(ui, "Generations", &mut choices.generations, range, ui.available_width());
            widgets::caption(ui, &format!("Generations a second: {}", choices.frames_per_second));
            widgets::slider(ui, "Speed", &mut choices.frames_per_second, 1..=50, ui.available_width());
        }
        widgets::caption(ui, "Longer side, in pixels");
        let sizes = [(None, "Auto"), (Some(400), "400"), (Some(800), "800"), (Some(2000), "2,000")];
        widgets::choice(ui, &mut choices.size, &sizes);
        widgets::switch(ui, "Grid lines", &mut choices.has_grid);
        ui.add_space(10.0);
        dialog::confirm(ui, "Export…").then_some(())
    });
    if confirmed.is_some() {
        let subject = match choices.subject {
            Subject::View => {
                Some(picture::Subject::View(screen.viewpoint.view.picture_area(screen.stage.rect.size())))
            }
            Subject::Selection => screen.in_hand.selected_area().map(picture::Subject::Cells),
            Subject::Everything => None,
        };
        let motion = screen.following.motion().filter(|_| subject.is_some());
        let film = (choices.medium == PictureFormat::Gif).then(|| Film {
            generations: choices.generations.into(),
            frame_time: Duration::from_secs(1) / choices.frames_per_second,
            drift: motion.map_or((0.0, 0.0), analysis::Motion::velocity),
            final_pause: Duration::ZERO,
        });
        let (colours, size) = (screen.settings.palette().for_pictures(), choices.size.map(Size::LongerSide));
        let picture = Picture { subject, colours, film, size, has_grid: choices.has_grid };
        commands.write_message(Purpose::Export(Pattern::clone(&screen.cells), picture));
    }
}
