//! The task above the canvas, and the verdict and the buttons below it.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align, Layout, Panel, RichText, Sense, Ui, vec2},
};

use super::{
    attempt::{Attempt, SCREENS, State},
    canvas,
    command::{Cursor, ExerciseCommand},
};
use crate::{
    app::{
        Screen,
        achievements::Achievements,
        course::contents,
        shell::Subtitle,
        ui::{
            Device, Gui, Layer, Palette, Stage, drawings, screen_reader,
            widgets::{self, Button, Look, icon, panel_frame},
        },
    },
    life::exercise::{Goal, Measure, Trial},
    wording::{counted, grouped},
};

pub fn plugin(app: &mut App) {
    let is_showing = |screen: Res<bevy::prelude::State<Screen>>| SCREENS.contains(&screen);
    app.add_systems(EguiPrimaryContextPass, show_screen.in_set(Layer::Panels).run_if(is_showing));
}

/// They are kept for the longest words, so that the canvas does not jump.
const TASK_HEIGHT: f32 = 72.0;
const VERDICT_HEIGHT: f32 = 42.0;

#[expect(clippy::too_many_arguments, reason = "a system's parameters are its dependencies")]
fn show_screen(
    gui: Res<Gui>,
    attempt: Res<Attempt>,
    cursor: Res<Cursor>,
    achievements: Res<Achievements>,
    screen: Res<bevy::prelude::State<Screen>>,
    mut stage: ResMut<Stage>,
    mut subtitle: ResMut<Subtitle>,
    mut commands: Commands,
) {
    let (ui, exercise, track) = (&mut gui.root(), attempt.exercise(), attempt.track);
    let is_done = if attempt.stars() > 0 { " - Done" } else { "" };
    subtitle.set_if_neq(Subtitle(format!("{} - {}{is_done}", track.title(), exercise.title)));
    contents::show(ui, &mut commands, &achievements, (track, Some(attempt.item)), |_, _| {});
    let device = Device::of(ui);
    let frame = if device.is_narrow() || device.is_short() {
        panel_frame(ui, 10, 6)
    } else {
        panel_frame(ui, 20, 12)
    };
    // On a short screen the task and the verdict share a column, and leave the canvas the whole height.
    let mut column = None;
    if device.is_short() {
        widgets::side_panel(ui, Panel::right("words"), 270.0, frame)
            .show(ui, |ui| column = Some(ui.new_child(egui::UiBuilder::new())));
    }
    let words = column.as_mut().unwrap_or(ui);
    Panel::top("task").frame(frame).show(words, |ui| {
        ui.set_min_height(TASK_HEIGHT);
        ui.spacing_mut().item_spacing.y = 4.0;
        let place = RichText::new(track.outline().place_of(attempt.item)).small().weak();
        egui::Sides::new().shrink_right().truncate().show(
            ui,
            |ui| ui.heading(&exercise.title),
            |ui| ui.label(place),
        );
        ui.label(RichText::new(device.adapt(&exercise.task)).size(if ui.available_width() > 800.0 {
            17.0
        } else {
            15.5
        }));
    });
    Panel::bottom("verdict").frame(frame).show(words, |ui| {
        ui.vertical(|ui| {
            ui.set_min_height(if device.is_narrow() { 1.5 * VERDICT_HEIGHT } else { VERDICT_HEIGHT });
            ui.horizontal(|ui| verdict(ui, &attempt));
        });
        ui.horizontal(|ui| buttons(ui, &attempt, &mut commands));
    });
    let rect = ui.available_rect_before_wrap();
    stage.set_if_neq(Stage::new(&gui, rect, **screen));
    canvas::overlay(ui, rect, canvas::view_of(&attempt, &stage), &attempt, &cursor);
}

fn verdict(ui: &mut Ui, attempt: &Attempt) {
    let (exercise, palette) = (attempt.exercise(), Palette::of(ui));
    let par = exercise.par.map(|par| {
        let score = move |score| match par.counts {
            Measure::Marks => attempt.in_marks(score),
            Measure::Generations => counted(score, "generation"),
        };
        (format!("Three stars for {}.", score(par.three_stars)), score)
    });
    let (symbol, words) = match &attempt.state {
        State::Marking(Some(failure)) | State::Over(Trial { failure: Some(failure), .. }) => {
            (Some((icon::WARNING_CIRCLE, palette.error)), failure.words.clone())
        }
        State::Over(trial) => {
            let result = par.map(|(par, score)| {
                let (rect, _) = ui.allocate_exact_size(vec2(72.0, 24.0), Sense::hover());
                drawings::paint_stars(ui, rect.center(), 22.0, attempt.stars());
                let result = format!("Done in {}.", score(exercise.score(&attempt.marks, trial)));
                if attempt.stars() < 3 { format!("{result} {par}") } else { result }
            });
            let symbol = result.is_none().then_some((icon::CHECK_CIRCLE, palette.accent));
            let moral = exercise.moral.clone().filter(|_| result.is_none() || attempt.stars() == 3);
            (symbol, result.into_iter().chain(moral).collect::<Vec<_>>().join(" "))
        }
        State::Marking(None) if attempt.hints > 0 => {
            let more = if attempt.hints > 1 { "Click where a bulb is shown." } else { &exercise.hint };
            (Some((icon::LIGHTBULB, palette.newborn)), more.to_owned())
        }
        State::Marking(None) => (None, par.map(|(par, _)| par).unwrap_or_default()),
        State::Judging(_) | State::Running { .. } => (None, String::new()),
    };
    if let Some((symbol, colour)) = symbol {
        ui.label(RichText::new(symbol).font(widgets::icons(22.0)).color(colour));
    }
    screen_reader::announce(&ui.add(egui::Label::new(Device::of(ui).adapt(&words)).wrap()));
}

fn buttons(ui: &mut Ui, attempt: &Attempt, commands: &mut Commands) {
    let (exercise, stars) = (attempt.exercise(), attempt.stars());
    let (symbol, name) = match attempt.state {
        State::Marking(_) if matches!(exercise.goal, Goal::Answer { .. }) => (icon::CHECK, "Check"),
        State::Marking(_) => (icon::PLAY, "Run"),
        State::Judging(_) | State::Running { .. } => (icon::FAST_FORWARD, "Skip"),
        State::Over(_) if stars > 0 => (icon::ARROW_RIGHT, "Next"),
        State::Over(_) => (icon::ARROW_COUNTER_CLOCKWISE, "Try again"),
    };
    let (is_narrow, is_tight) = (ui.available_width() < 440.0, ui.available_width() < 300.0);
    Button::new(symbol, name).look(Look::Main).width(if is_narrow { 96.0 } else { 132.0 }).sends(
        ui,
        commands,
        ExerciseCommand::Proceed,
    );
    if stars > 0 {
        Button::new(icon::ARROW_COUNTER_CLOCKWISE, "Try again").sends(
            ui,
            commands,
            ExerciseCommand::TryAgain,
        );
    } else {
        let has_more = attempt.hints <= exercise.scene.solution.len();
        let name = if attempt.hints == 0 { "Hint" } else { "More help" };
        let hint = Button::new(icon::LIGHTBULB, name).enabled(has_more);
        if is_tight || (is_narrow && attempt.hints > 0) { hint.icon_alone() } else { hint }.sends(
            ui,
            commands,
            ExerciseCommand::Hint,
        );
        Button::new("", "Clear").enabled(!attempt.marks.is_empty()).sends(
            ui,
            commands,
            ExerciseCommand::Clear,
        );
    }
    let status = match exercise.budget {
        _ if !attempt.is_marking() => format!("Generation {}", grouped(attempt.cells.generation())),
        Some(budget) => format!("{} of {}", attempt.marks.len(), attempt.in_marks(budget as u64)),
        None => String::new(),
    };
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.add(egui::Label::new(status).truncate()));
}
