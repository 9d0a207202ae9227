//! The inspector's Identify and Census buttons, and the card that shows their answer.

use bevy::prelude::Commands;
use bevy_egui::egui::{self, RichText, Sense, Ui, WidgetInfo, WidgetType, vec2};

use super::period_map;
use crate::{
    app::{
        screens::life::{
            analysis::{AnalysisCommand, Study, StudyAnswer},
            document::DocumentCommand,
            simulation::TimeCommand,
        },
        ui::{
            Device, Palette, drawings, glossary,
            widgets::{self, Button, bold, icon},
        },
    },
    life::{
        Pattern, Rule,
        analysis::{Findings, Motion, PatternKind, Statistics, Tally, Unknown, readable_apgcode},
        tiling::Tiling,
    },
    wording::{capitalised, counted, grouped, sentence},
};

/// `live` and `step_size` are the current ones. A button that would not change them is left out.
pub fn show(ui: &mut Ui, study: &Study, live: &Pattern, step_size: u64, commands: &mut Commands) {
    let generation = live.generation;
    let width = widgets::equal_width(ui, 2);
    ui.horizontal(|ui| {
        let identify = Button::new(icon::MAGNIFYING_GLASS, "Identify").width(width);
        identify.show_and_send(ui, commands, AnalysisCommand::IDENTIFY);
        let take_census = Button::new(icon::LIST_NUMBERS, "Census").width(width);
        take_census.show_and_send(ui, commands, AnalysisCommand::CENSUS);
    });
    let Some(StudyAnswer { start, findings }) = &study.answer else {
        let about = "Identify says what kind of pattern this is. Census runs it until it settles, and counts what is left.";
        ui.label(RichText::new(about).small().weak());
        return;
    };
    let card = egui::Frame::new().stroke((1.0, Palette::of(ui).outline)).corner_radius(widgets::RADIUS);
    card.inner_margin(10).show(ui, |ui| {
        ui.set_width(ui.available_width());
        if study.is_of_selection {
            ui.label(RichText::new("The selection, by itself").small().weak());
        }
        match findings {
            Err(why @ Unknown::NoCensus) => _ = ui.label(widgets::detail(sentence(&why.to_string()))),
            Err(why) => _ = ui.label(widgets::detail(format!("Unknown: {why}."))),
            Ok(findings) => {
                identity(ui, findings, *start, live.rule);
                if !study.is_of_selection && findings.generation > *start && findings.generation != generation
                {
                    let go = Button::new(icon::FLAG_CHECKERED, "Go there").width(ui.available_width());
                    go.show_and_send(ui, commands, DocumentCommand::GoTo(findings.generation));
                }
                if let Some(statistics) = &findings.statistics {
                    ui.scope(|ui| figures(ui, statistics, live.rule.tiling()));
                }
                let period = findings.motion.map(|motion| motion.period);
                if let Some(period) = period.filter(|&period| period > 1 && period != step_size) {
                    let step =
                        Button::new(icon::FOOTPRINTS, "Step by its period").width(ui.available_width());
                    step.show_and_send(ui, commands, TimeCommand::SetStepSize(period));
                }
                match &findings.census {
                    _ if !study.wants_census => {}
                    Ok(tallies) => census(ui, tallies),
                    Err(why) => _ = ui.label(widgets::detail(format!("No census: {why}."))),
                }
            }
        }
        if study.is_of_selection {
            ui.add_space(2.0);
            let whole = AnalysisCommand::Study { census: study.wants_census, whole: true };
            let button = Button::new("", "Now the whole pattern").width(ui.available_width());
            button.show_and_send(ui, commands, whole);
        }
    });
}

fn identity(ui: &mut Ui, findings: &Findings, start: u128, rule: Rule) {
    if let Some(name) = &findings.name {
        ui.label(RichText::new(capitalised(name)).font(bold(15.5)));
    }
    ui.label(widgets::detail(findings.sentence(start)));
    if let Some(meaning) = findings.motion.and_then(|motion| in_plain_words(findings.kind, motion)) {
        ui.label(RichText::new(meaning).small().weak());
    }
    if let Some(apgcode) = &findings.apgcode {
        ui.horizontal(|ui| {
            glossary::term(ui, "Code", RichText::new("Code").small().weak());
            let button = egui::Button::new(RichText::new(apgcode).small()).truncate().frame(false);
            if ui.add(button).on_hover_text(Device::of(ui).adapt("Click to copy it")).clicked() {
                ui.copy_text(readable_apgcode(apgcode, rule));
            }
        });
    }
}

/// Says what a kind of pattern does, and what its period and its speed mean.
fn in_plain_words(kind: PatternKind, motion: Motion) -> Option<String> {
    let period = counted(motion.period, "step");
    let travel = "In a speed, c stands for one cell a step, so c/4 is one cell in four steps";
    Some(match kind {
        PatternKind::StillLife => "It never changes.".to_owned(),
        PatternKind::Oscillator => format!("Its period is the time that it takes to repeat: {period}."),
        PatternKind::Spaceship => {
            format!("Its period is the time that it takes to repeat: {period}. {travel}.")
        }
        PatternKind::Gun => {
            format!("It stays in place and sends things out, repeating every {period}, its period.")
        }
        PatternKind::Puffer => format!(
            "It travels and leaves a trail, and is called a rake if the trail is spaceships. It repeats every {period}, its period. {travel}."
        ),
        _ => return None,
    })
}

fn figures(ui: &mut Ui, statistics: &Statistics, tiling: Tiling) {
    ui.spacing_mut().item_spacing.y = 3.0;
    for (name, value) in statistics.rows() {
        egui::Sides::new().height(17.0).shrink_right().show(
            ui,
            |ui| glossary::term(ui, name, RichText::new(name).small().weak()),
            |ui| ui.add(egui::Label::new(RichText::new(value).small()).truncate()),
        );
    }
    period_map::show(ui, statistics, tiling);
}

fn census(ui: &mut Ui, tallies: &[Tally]) {
    const MAX_SHOWN: usize = 200;
    ui.spacing_mut().item_spacing.y = 0.0;
    for Tally { apgcode, name, count, example } in tallies.iter().take(MAX_SHOWN) {
        let title = format!("{} × {}", grouped(count), name.as_deref().unwrap_or("unnamed"));
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 44.0), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &title));
        drawings::paint_pattern_row(ui, rect.expand2(vec2(4.0, 0.0)), example, title.into(), apgcode);
    }
    if tallies.len() > MAX_SHOWN {
        ui.weak(format!("and {} rarer kinds", grouped(tallies.len() - MAX_SHOWN)));
    }
}
