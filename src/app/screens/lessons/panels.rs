//! Lays out an exercise's screen: the task above the canvas, and the verdict and the buttons below it.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align, Layout, Panel, RichText, Sense, Ui, vec2},
};

use super::{
    attempt::{Attempt, AttemptState, SCREENS},
    canvas,
    command::{ExerciseCommand, ExerciseCursor},
};
use crate::{
    app::{
        Screen,
        feedback::achievements::Achievements,
        screens::common::{course::contents, shell::Subtitle, side_panel},
        ui::{
            Device, Gui, Palette, Stage, TextPlacement, UiLayer, drawings, screen_reader, why,
            widgets::{self, Button, ButtonStyle, icon, panel_frame},
        },
    },
    life::{
        analysis::Fate,
        exercise::{AttemptFailure, AttemptResult, Goal, ScoreUnit},
    },
    wording::{counted, grouped},
};

pub fn plugin(app: &mut App) {
    let is_showing = |screen: Res<State<Screen>>| SCREENS.contains(&screen);
    app.add_systems(EguiPrimaryContextPass, show_screen.in_set(UiLayer::Panels).run_if(is_showing));
}

/// The heights that are reserved for the longest texts, so that the canvas does not jump when a text
/// changes.
const TASK_HEIGHT: f32 = 72.0;
const VERDICT_HEIGHT: f32 = 58.0;

#[expect(clippy::too_many_arguments, reason = "a system's parameters are its dependencies")]
fn show_screen(
    gui: Res<Gui>,
    attempt: Res<Attempt>,
    cursor: Res<ExerciseCursor>,
    achievements: Res<Achievements>,
    screen: Res<State<Screen>>,
    mut stage: ResMut<Stage>,
    mut subtitle: ResMut<Subtitle>,
    mut commands: Commands,
) {
    let (ui, exercise, track) = (&mut gui.root(), attempt.exercise(), attempt.track);
    let is_done = if attempt.stars() > 0 { " - Done" } else { "" };
    subtitle.set_if_neq(Subtitle(format!("{} - {}{is_done}", track.title(), exercise.title)));
    let place = track.outline().place_of(attempt.item);
    let shortcuts =
        |ui: &mut Ui, commands: &mut Commands| side_panel::fill_row(ui, commands, &buttons(&attempt));
    let item = (track, Some(attempt.item));
    let notice_area =
        match contents::show(ui, &mut commands, &achievements, item, &place, shortcuts, |_, _| {}) {
            TextPlacement::InColumn(mut column) => {
                compact_text(&mut column, &attempt);
                column.max_rect()
            }
            TextPlacement::AroundStage if side_panel::is_folded(ui) => {
                let height = (0.34 * ui.available_height()).clamp(100.0, 160.0);
                let panel =
                    Panel::top("words").resizable(false).exact_size(height).frame(panel_frame(ui, 10, 4));
                panel.show(ui, |ui| compact_text(ui, &attempt)).response.rect
            }
            TextPlacement::AroundStage => task_and_verdict(ui, &attempt, &place, &mut commands),
            TextPlacement::OverSheet | TextPlacement::Hidden => ui.available_rect_before_wrap(),
        };
    let rect = ui.available_rect_before_wrap();
    stage.set_if_neq(Stage::new(&gui, rect, **screen).with_notice_area(notice_area.shrink(2.0)));
    canvas::overlay(ui, rect, canvas::view_of(&attempt, &stage), &attempt, &cursor);
}

/// Shows the layout for a large window, with the task above the canvas and the rest below. Returns the
/// task's rectangle.
fn task_and_verdict(ui: &mut Ui, attempt: &Attempt, place: &str, commands: &mut Commands) -> egui::Rect {
    let exercise = attempt.exercise();
    let task = Panel::top("task").frame(panel_frame(ui, 20, 12)).show(ui, |ui| {
        ui.set_min_height(TASK_HEIGHT);
        ui.spacing_mut().item_spacing.y = 4.0;
        egui::Sides::new().shrink_right().truncate().show(
            ui,
            |ui| ui.heading(&exercise.title),
            |ui| ui.label(RichText::new(place).small().weak()),
        );
        let size = if ui.available_width() > 800.0 { 17.0 } else { 15.5 };
        ui.label(RichText::new(Device::of(ui).adapt(&exercise.task)).size(size));
    });
    let below = Panel::bottom(egui::Id::new(("verdict", attempt.track as u8)));
    below.frame(panel_frame(ui, 20, 8)).show(ui, |ui| {
        ui.vertical(|ui| {
            ui.set_min_height(VERDICT_HEIGHT);
            verdict(ui, attempt);
        });
        ui.horizontal(|ui| {
            let row = (ui.available_width() - 120.0).clamp(200.0, 370.0);
            ui.allocate_ui(vec2(row, widgets::control_height(ui)), |ui| {
                side_panel::fill_row(ui, commands, &buttons(attempt));
            });
            let count = egui::Label::new(count(attempt)).truncate();
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.add(count));
        });
    });
    task.response.rect
}

/// Shows all of the text in one scroll area, for a small window. A verdict or a hint goes first, so that it
/// is seen without scrolling.
fn compact_text(ui: &mut Ui, attempt: &Attempt) {
    let exercise = attempt.exercise();
    let has_verdict = matches!(attempt.state, AttemptState::Marking(Some(_)) | AttemptState::Over(_))
        || (attempt.is_marking() && attempt.hints > 0);
    ui.style_mut().text_styles.insert(egui::TextStyle::Body, egui::FontId::proportional(14.0));
    ui.spacing_mut().item_spacing.y = 3.0;
    let area = widgets::short_scroll_area(ui.available_height()).id_salt((&exercise.title, has_verdict));
    area.show(ui, |ui| {
        if has_verdict {
            verdict(ui, attempt);
            ui.separator();
        }
        egui::Sides::new().height(20.0).shrink_left().show(
            ui,
            |ui| widgets::fitted_label(ui, &exercise.title, widgets::bold(15.5), Palette::of(ui).text),
            |ui| {
                // Leave room for the scroll bar.
                ui.add_space(6.0);
                ui.label(RichText::new(count(attempt)).size(12.0).weak())
            },
        );
        ui.label(Device::of(ui).adapt(&exercise.task));
        if !has_verdict {
            verdict(ui, attempt);
        }
    });
}

fn verdict(ui: &mut Ui, attempt: &Attempt) {
    ui.horizontal_top(|ui| {
        let (picture, words) = verdict_of(attempt, Palette::of(ui));
        match picture {
            Illustration::None => {}
            Illustration::Icon(symbol, colour) => {
                ui.label(RichText::new(symbol).font(widgets::icons(22.0)).color(colour));
            }
            Illustration::Stars(count) => {
                let (rect, _) = ui.allocate_exact_size(vec2(72.0, 24.0), Sense::hover());
                drawings::paint_stars(ui, rect.center(), 22.0, count);
            }
            Illustration::Fate(fate) => {
                why::board(ui, fate, if Device::of(ui).is_small() { 42.0 } else { 54.0 })
            }
        }
        screen_reader::announce(&ui.add(egui::Label::new(Device::of(ui).adapt(&words)).wrap()));
    });
}

/// What is drawn beside the text of a verdict.
enum Illustration {
    None,
    Icon(&'static str, egui::Color32),
    Stars(u8),
    Fate(Fate),
}

/// Returns the picture and the text of the verdict or hint for the attempt's current state.
fn verdict_of(attempt: &Attempt, palette: &Palette) -> (Illustration, String) {
    let (exercise, stars) = (attempt.exercise(), attempt.stars());
    let par = exercise.par.map(|par| {
        let score = move |score| match par.counts {
            ScoreUnit::Marks => attempt.describe_marks(score),
            ScoreUnit::Generations => counted(score, "generation"),
        };
        (format!("Three stars for {}.", score(par.three_stars)), score)
    });
    match &attempt.state {
        AttemptState::Marking(Some(AttemptFailure { words, cell: Some(cell) }))
            if let Some(fate) = Fate::of(&attempt.cells, *cell) =>
        {
            let (title, reason) = crate::life::why::fate_in_words(fate, attempt.cells.rule());
            (Illustration::Fate(fate), format!("{words}\n{title}. {reason}"))
        }
        AttemptState::Marking(Some(failure))
        | AttemptState::Over(AttemptResult { failure: Some(failure), .. }) => {
            (Illustration::Icon(icon::WARNING_CIRCLE, palette.error), failure.words.clone())
        }
        AttemptState::Over(trial) => {
            let result = par.map(|(par, score)| {
                let result = format!("Done in {}.", score(exercise.score(&attempt.marks, trial)));
                if stars < 3 { format!("{result} {par}") } else { result }
            });
            let check = Illustration::Icon(icon::CHECK_CIRCLE, palette.accent);
            let picture = if result.is_some() { Illustration::Stars(stars) } else { check };
            let moral = exercise.moral.clone().filter(|_| result.is_none() || stars == 3);
            (picture, result.into_iter().chain(moral).collect::<Vec<_>>().join(" "))
        }
        AttemptState::Marking(None) if attempt.hints > 0 => {
            let more = if attempt.hints > 1 { "Click where a bulb is shown." } else { &exercise.hint };
            (Illustration::Icon(icon::LIGHTBULB, palette.newborn), more.to_owned())
        }
        AttemptState::Marking(None) => (Illustration::None, par.map(|(par, _)| par).unwrap_or_default()),
        AttemptState::Judging(_) | AttemptState::Running { .. } => (Illustration::None, String::new()),
    }
}

/// Returns the buttons, each with its command and its share of the row. The shares do not depend on the
/// labels, so that no button moves under a finger when its label changes.
fn buttons(attempt: &Attempt) -> Vec<(Button<'static>, ExerciseCommand, f32)> {
    let (exercise, stars) = (attempt.exercise(), attempt.stars());
    let (symbol, name) = match attempt.state {
        AttemptState::Marking(_) if matches!(exercise.goal, Goal::Answer { .. }) => (icon::CHECK, "Check"),
        AttemptState::Marking(_) => (icon::PLAY, "Run"),
        AttemptState::Judging(_) | AttemptState::Running { .. } => (icon::FAST_FORWARD, "Skip"),
        AttemptState::Over(_) if stars > 0 => (icon::ARROW_RIGHT, "Next"),
        AttemptState::Over(_) => (icon::ARROW_COUNTER_CLOCKWISE, "Try again"),
    };
    let mut buttons =
        vec![(Button::new(symbol, name).look(ButtonStyle::Main), ExerciseCommand::Proceed, 0.39)];
    if stars > 0 {
        let again = Button::new(icon::ARROW_COUNTER_CLOCKWISE, "Try again");
        buttons.push((again, ExerciseCommand::TryAgain, 0.39));
    } else {
        let name = if attempt.hints == 0 { "Hint" } else { "More help" };
        let hint = Button::new(icon::LIGHTBULB, name).enabled(attempt.hints <= exercise.scene.solution.len());
        let clear = Button::new("", "Clear").enabled(!attempt.marks.is_empty());
        buttons.extend([(hint, ExerciseCommand::Hint, 0.37), (clear, ExerciseCommand::Clear, 0.24)]);
    }
    buttons
}

/// Returns a count of the marks that have been used or, during and after a run, the current generation.
fn count(attempt: &Attempt) -> String {
    match attempt.exercise().budget {
        _ if !attempt.is_marking() => format!("Generation {}", grouped(attempt.cells.generation())),
        Some(budget) => format!("{} of {}", attempt.marks.len(), attempt.describe_marks(budget as u64)),
        None => String::new(),
    }
}
