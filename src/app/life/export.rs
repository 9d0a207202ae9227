//! Exporting a PNG or a GIF: the choices, and the work.

use std::{path::PathBuf, time::Duration};

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{
    LifeCommand,
    browser::{Picked, Purpose},
    command::Wait,
    panels::Shown,
};
use crate::{
    app::{
        Phase,
        job::{Job, Jobs},
        pace::Pace,
        screen::Dialog,
        settings::Settings,
        storage::Leaving,
        ui::{Gui, Layer, Notices, Stage, dialog, widgets},
    },
    life::{
        Engine, Universe, analysis,
        picture::{Film, MOST_FRAMES, Medium, Picture, PictureError},
    },
    wording,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Exports>();
    app.add_systems(Last, abandon_pictures.in_set(Leaving::Rest));
    app.add_systems(Update, write_pictures.in_set(Phase::Apply));
    app.add_systems(EguiPrimaryContextPass, (ask, show_progress).in_set(Layer::Overlay));
}

#[derive(Resource, Default)]
pub struct Exports(Vec<(PathBuf, Job<Result<(), PictureError>>)>);

impl Exports {
    pub fn is_busy(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn cancel(&mut self) {
        self.0.clear();
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Subject {
    View,
    Selection,
    Everything,
}

struct Choices {
    medium: Medium,
    subject: Subject,
    generations: u32,
}

impl Choices {
    fn first(shown: &Shown) -> Self {
        // A whole number of periods loops without a jump.
        let studied = shown.study.answer.as_ref().and_then(|answer| answer.findings.as_ref().ok()?.motion);
        let motion = shown
            .following
            .motion()
            .or(studied)
            .or_else(|| analysis::motion_of(&analysis::pattern_if_small(&shown.cells)?));
        let period = motion.map(|motion| motion.period).filter(|&period| u128::from(period) <= MOST_FRAMES);
        Self {
            medium: Medium::Gif,
            subject: if shown.selected_area().is_some() && !shown.following.is_on() {
                Subject::Selection
            } else {
                Subject::View
            },
            generations: 60_u32.next_multiple_of(period.unwrap_or(1) as u32),
        }
    }
}

fn ask(
    gui: Res<Gui>,
    shown: Shown,
    stage: Res<Stage>,
    settings: Res<Settings>,
    mut open: ResMut<Dialog>,
    mut draft: Local<Option<Choices>>,
    mut purposes: MessageWriter<Purpose>,
) {
    let Some(choices) = open.draft(Dialog::Export, &mut draft, || Choices::first(&shown)) else { return };
    let confirmed = dialog::ask(&gui, &mut open, "Export a picture", 420.0, |ui| {
        widgets::choice(
            ui,
            &mut choices.medium,
            &[(Medium::Gif, "Animated GIF"), (Medium::Png, "Still PNG")],
        );
        widgets::caption(ui, "Of");
        let subjects = [
            (Subject::View, "The view"),
            (Subject::Everything, "Everything"),
            (Subject::Selection, "The selection"),
        ];
        widgets::choice(
            ui,
            &mut choices.subject,
            &subjects[..2 + usize::from(shown.selected_area().is_some())],
        );
        if choices.medium == Medium::Gif {
            widgets::caption(ui, &format!("Generations: {}", choices.generations));
            widgets::slider(
                ui,
                "Generations",
                &mut choices.generations,
                2..=MOST_FRAMES as u32,
                ui.available_width(),
            );
        }
        ui.add_space(10.0);
        dialog::confirm(ui, "Export…").then_some(())
    });
    if confirmed.is_some() {
        let area = match choices.subject {
            Subject::View => Some(shown.viewpoint.view.area(stage.rect.size())),
            Subject::Selection => shown.selected_area(),
            Subject::Everything => None,
        };
        let film = (choices.medium == Medium::Gif).then(|| Film {
            generations: choices.generations.into(),
            frame_time: Duration::from_secs(1) / shown.clock.speed.generations_a_second().min(25) as u32,
            drift: shown
                .following
                .motion()
                .filter(|_| area.is_some())
                .map_or((0.0, 0.0), analysis::Motion::velocity),
        });
        let picture = Picture { area, colours: settings.palette().for_pictures(), film };
        purposes.write(Purpose::Export(shown.cells.to_pattern(), picture));
    }
}

fn write_pictures(
    mut picks: MessageReader<Picked>,
    mut exports: ResMut<Exports>,
    mut notices: ResMut<Notices>,
    jobs: Jobs,
) {
    for Picked { purpose, path } in picks.read().cloned() {
        let Purpose::Export(pattern, picture) = purpose else { continue };
        if Medium::of_path(&path) == Some(picture.medium()) {
            exports.0.push((
                path.clone(),
                jobs.start_watched(move |progress| {
                    picture.save(
                        &pattern,
                        &path,
                        &|start| Universe::from_pattern(start, Engine::Auto),
                        progress,
                    )
                }),
            ));
        } else {
            let (name, extension) = (wording::file_name(&path), picture.medium().extension());
            notices.report(&format!("Could not export {name}: the name must end in .{extension}."));
        }
    }
    exports.0.retain(|(path, job)| {
        let name = wording::file_name(path);
        match job.take() {
            None => return true,
            Some(Ok(())) => notices.confirm(&format!("Exported {name}.")),
            Some(Err(error)) => notices.report(&format!("Could not export {name}: {error}.")),
        }
        false
    });
}

/// A picture that is cut off would leave its temporary file behind.
fn abandon_pictures(mut exports: ResMut<Exports>) {
    for (path, job) in exports.0.drain(..) {
        if let Some(Err(error)) = job.abandon() {
            wording::warn(format_args!("{}: {error}", path.display()));
        }
    }
}

fn show_progress(
    gui: Res<Gui>,
    exports: Res<Exports>,
    mut commands: MessageWriter<LifeCommand>,
    mut pace: ResMut<Pace>,
) {
    let Some((path, job)) = exports.0.first() else { return };
    pace.keep_strolling();
    let doing = format!("Exporting {}…", wording::one_line(&wording::file_name(path)));
    if widgets::progress(&gui, egui::Id::new("export"), &doing, job.share()) {
        commands.write(LifeCommand::GiveUp(Wait::Export));
    }
}
