//! The inspector, on the right: the pattern's name and notes, its analysis, the engine, and the rule in
//! words.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, RichText, Ui};

use super::{findings, plot};
use crate::{
    app::{
        screens::life::{
            analysis::{PopulationLog, Study},
            document::{DocumentCommand, Editor, OpenScript, grid_in_words, rule_name},
            search::SearchCommand,
            simulation::{Clock, EngineRunner, LiveCells},
        },
        ui::{
            Settings,
            widgets::{self, Button, bold, icon},
        },
    },
    life::{Engine, Rule, format::viewer_script::without_script},
    wording::{self, grouped},
};

#[derive(SystemParam)]
pub struct Inspector<'w> {
    cells: Res<'w, LiveCells>,
    clock: Res<'w, Clock>,
    editor: Res<'w, Editor>,
    populations: Res<'w, PopulationLog>,
    runner: Res<'w, EngineRunner>,
    script: Res<'w, OpenScript>,
    study: Res<'w, Study>,
}

pub fn show(ui: &mut Ui, inspector: &Inspector, settings: &mut Settings, commands: &mut Commands) {
    let start = inspector.editor.start();
    let name = RichText::new(format!("{:.200}", wording::one_line(inspector.editor.name()))).font(bold(19.0));
    let edit = Button::icon_only(icon::NOTE_PENCIL, "Name and comments");
    let sides = egui::Sides::new().shrink_left().wrap();
    sides.show(ui, |ui| ui.label(name), |ui| edit.show_and_send(ui, commands, DocumentCommand::AskNotes));
    if let Some(author) = &start.author {
        ui.label(RichText::new(format!("{:.200}", wording::one_line(author))).small().weak());
    }
    // Long comments go at the end, where they cannot push the figures out of sight.
    let notes = notes(&start.comments);
    let (short, long) = if notes.len() < 400 { (&notes[..], "") } else { ("", &notes[..]) };
    if !short.is_empty() {
        ui.label(widgets::detail(short));
    }
    findings::show(ui, &inspector.study, &inspector.cells, inspector.clock.step_size(), commands);
    let before = Button::new(icon::SKIP_BACK, "What came before?").width(ui.available_width());
    before.show_and_send(ui, commands, SearchCommand::Predecessor);
    ui.add_space(2.0);
    plot::show(ui, &inspector.populations);
    if inspector.cells.rule().family.state_count() == 2 {
        widgets::switch(ui, "Colour by age", &mut settings.colour_by_age);
    } else {
        ui.label(widgets::detail("Cells are coloured by state, and not by age.").weak());
    }
    let family = inspector.cells.rule().family;
    if family.is_life_like() {
        let mut has_marks = family.has_marks();
        widgets::switch(ui, "History and marks", &mut has_marks);
        if has_marks != family.has_marks() {
            commands.write_message(DocumentCommand::ToggleHistory);
        }
    }
    widgets::switch(ui, "Pause when it settles", &mut settings.pause_when_settled);
    if let Some(time) = inspector.script.loops_at.or(inspector.script.stops_at) {
        let what = if inspector.script.loops_at.is_some() { "Start again" } else { "Pause" };
        let mut is_on = inspector.editor.follows_script_time();
        widgets::switch(ui, &format!("{what} after {}", wording::counted(time, "step")), &mut is_on);
        if is_on != inspector.editor.follows_script_time() {
            commands.write_message(DocumentCommand::ToggleScriptTime);
        }
    }
    figures(ui, inspector);
    rules(ui, inspector.cells.rule());
    if !long.is_empty() {
        widgets::caption(ui, "Comments");
        ui.label(widgets::detail(long));
    }
}

/// Returns the comments as one text, leaving out any script and joining up sentences that a file broke across lines.
fn notes(comments: &[String]) -> String {
    // Laying out a file's whole text on every frame could take longer than the frame.
    const MAX_SHOWN: usize = 6000;
    let mut text = String::new();
    let mut length = 0;
    let shown = comments.iter().take_while(|line| {
        length += line.len() + 1;
        length - line.len() < 10 * MAX_SHOWN
    });
    for line in &without_script(&comments[..shown.count()]) {
        if text.len() > MAX_SHOWN {
            return text + "\n…";
        }
        let is_mid_sentence =
            text.ends_with(|c: char| c.is_alphanumeric() || c == ',') && line.starts_with(char::is_lowercase);
        text.push(if is_mid_sentence { ' ' } else { '\n' });
        text.extend(line.chars().take(MAX_SHOWN));
    }
    text.trim().to_owned()
}

fn figures(ui: &mut Ui, inspector: &Inspector) {
    let bounds = inspector.cells.bounds();
    let size = bounds.map(|bounds| format!("{} × {} cells\n", grouped(bounds.width), grouped(bounds.height)));
    let engine = inspector.runner.engine_and_bytes.map(|(engine, bytes)| {
        let megabytes = grouped((bytes + inspector.editor.history().bytes()).div_ceil(1_000_000));
        let name = if engine == Engine::HashLife { "HashLife" } else { "Tile" };
        format!("{name} engine, using {megabytes} MB\n")
    });
    let rate = wording::roughly(inspector.clock.achieved_rate());
    widgets::caption(ui, "Now");
    let lines =
        format!("{}{}{rate} generations a second", size.unwrap_or_default(), engine.unwrap_or_default());
    ui.label(widgets::detail(lines).line_height(Some(21.0)));
}

fn rules(ui: &mut Ui, rule: Rule) {
    widgets::caption(ui, "The rules");
    if rule != Rule::default() {
        ui.label(widgets::detail(format!("{}, {}.", rule_name(rule), grid_in_words(rule))));
    }
    for sentence in rule.family.in_words() {
        ui.label(widgets::detail(sentence));
    }
}
