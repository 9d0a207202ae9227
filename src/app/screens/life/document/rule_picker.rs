//! The dialog that changes the rule and the grid.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{
    command::{DocumentCommand, RuleDialog},
    rule_files::rule_sources,
};
use crate::{
    app::{
        runtime::storage::Storage,
        screens::life::simulation::LiveCells,
        ui::{
            Gui, Palette, UiLayer, dialog,
            widgets::{self, Button, icon},
        },
    },
    life::{
        Rule, RuleError, library,
        rule::{NAMED_RULES, NamedRule},
    },
    wording::{grouped, sentence},
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_picker.in_set(UiLayer::Overlay));
}

const FIELD: &str = "Rule text";

const GRIDS: [(&str, &str); 6] = [
    ("Endless", ""),
    ("Plane", ":P120,80"),
    ("Torus", ":T120,80"),
    ("Klein bottle", ":K120*,80"),
    ("Cross-surface", ":C120,80"),
    ("Sphere", ":S100"),
];

/// Returns the name of `rule`, or else its notation, without the grid.
pub fn rule_name(rule: Rule) -> String {
    rule.named().map_or_else(|| Rule { grid: None, ..rule }.to_string(), |named| named.name.to_owned())
}

/// Describes the grid, as in "on a torus, 30 by 20".
pub fn grid_in_words(rule: Rule) -> String {
    let length = |length| if length == 0 { "endless".to_owned() } else { grouped(length) };
    rule.grid.map_or_else(
        || "on an endless plane".to_owned(),
        |grid| format!("on a {}, {} by {}", grid.kind(), length(grid.size().0), length(grid.size().1)),
    )
}

fn show_picker(
    gui: Res<Gui>,
    storage: Res<Storage>,
    cells: Res<LiveCells>,
    open: Single<&mut RuleDialog>,
    mut commands: Commands,
) {
    let RuleDialog { text, read } = open.into_inner().into_inner();
    let chosen = dialog::ask(&gui, &mut commands, "Rule", 660.0, |ui| {
        let rule_of = |text: &str| {
            if text == read.0 { read.1.clone() } else { rule_sources(&storage, cells.rule()).rule(text) }
        };
        let chosen = dialog::entry(ui, FIELD, "Apply", text, |text| rule_of(text).ok());
        *read = (text.clone(), rule_of(text));
        let key = "In B3/S23, a cell is born (B) with 3 live neighbours, and survives (S) with 2 or 3.";
        ui.label(widgets::detail(key).weak());
        let example = explain(ui, &read.1);
        presets(ui, text, read.1.as_ref().ok().and_then(|rule| rule.named()));
        chosen.map(DocumentCommand::SetRule).or(example)
    });
    if let Some(command) = chosen {
        commands.write_message(command);
    }
}

/// Says what the text means, or what is wrong with it. Returns a command if the player asks for the rule's
/// example.
fn explain(ui: &mut egui::Ui, rule: &Result<Rule, RuleError>) -> Option<DocumentCommand> {
    let shown = ui.vertical(|ui| {
        // Reserve the height, so that the buttons below do not move under the pointer.
        ui.set_min_height(48.0 + widgets::control_height(ui));
        let rule = *rule
            .as_ref()
            .map_err(|error| ui.colored_label(Palette::of(ui).error, sentence(&error.to_string())))
            .ok()?;
        let character = rule.named().map(|named| format!(" {}.", named.character)).unwrap_or_default();
        ui.weak(format!("{}, {}.{character}", rule_name(rule), grid_in_words(rule)));
        let name = library::example_of(rule)?.name();
        Button::new(icon::PLAY, &format!("Open its example: {name}"))
            .show(ui)
            .clicked()
            .then_some(DocumentCommand::OpenFromLibrary(name))
    });
    shown.inner
}

/// Shows the buttons for named rules and grids. Each rewrites its own half of the text, and leaves the other
/// half as it was typed.
fn presets(ui: &mut egui::Ui, text: &mut String, current: Option<&NamedRule>) {
    let current = current.map(|named| named.name);
    let (notation, grid) = text.split_at(text.find(':').unwrap_or(text.len()));
    let letter = |grid: &str| grid.chars().nth(1).map(|letter| letter.to_ascii_uppercase());
    let named = NAMED_RULES
        .iter()
        .map(|named| (named.name, format!("{}{grid}", named.notation), current == Some(named.name)));
    let grids =
        GRIDS.map(|(name, suffix)| (name, format!("{notation}{suffix}"), letter(grid) == letter(suffix)));

    ui.spacing_mut().item_spacing = egui::vec2(5.0, 5.0);
    let mut clicked = None;
    for (title, choices) in [("Named rules", named.collect()), ("Grid", grids.to_vec())] {
        widgets::caption(ui, title);
        ui.horizontal_wrapped(|ui| {
            for (name, rewritten, is_current) in choices {
                if Button::new("", name).chosen(is_current).show(ui).clicked() {
                    clicked = Some(rewritten);
                }
            }
        });
    }
    if let Some(rewritten) = clicked {
        *text = rewritten;
        widgets::select_in_field(ui, FIELD, text.chars().count());
    }
}
