//! The dialog that changes the rule and the grid.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::command::{DocumentCommand, RuleDialog};
use crate::{
    app::ui::{
        Gui, Layer, Palette, dialog,
        widgets::{self, Button},
    },
    life::{Rule, rule::NAMED},
    wording::{grouped, sentence},
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_picker.in_set(Layer::Overlay));
}

const GRIDS: [(&str, &str); 6] = [
    ("Endless", ""),
    ("Plane", ":P120,80"),
    ("Torus", ":T120,80"),
    ("Klein bottle", ":K120*,80"),
    ("Cross-surface", ":C120,80"),
    ("Sphere", ":S100"),
];

/// The name of `rule`, or else its notation.
pub fn rule_name(rule: Rule) -> String {
    rule.named().map_or_else(|| Rule { grid: None, ..rule }.to_string(), |named| named.name.to_owned())
}

/// The grid, as in "on a torus, 30 by 20".
pub fn grid_in_words(rule: Rule) -> String {
    let length = |length| if length == 0 { "endless".to_owned() } else { grouped(length) };
    rule.grid.map_or_else(
        || "on an endless plane".to_owned(),
        |grid| format!("on a {}, {} by {}", grid.kind(), length(grid.size().0), length(grid.size().1)),
    )
}

fn show_picker(gui: Res<Gui>, mut open: Single<&mut RuleDialog>, mut commands: Commands) {
    let text = &mut open.0;
    let chosen = dialog::ask(&gui, &mut commands, "Rule", 660.0, |ui| {
        let chosen = dialog::entry(ui, "Rule text", "Apply", text, |text| text.parse().ok());
        explain(ui, text);
        presets(ui, text);
        chosen
    });
    if let Some(rule) = chosen {
        commands.write_message(DocumentCommand::SetRule(rule));
    }
}

/// Says what the text means, or what is wrong with it.
fn explain(ui: &mut egui::Ui, text: &str) {
    ui.vertical(|ui| {
        ui.set_min_height(40.0);
        match text.parse::<Rule>() {
            Ok(rule) => {
                let character =
                    rule.named().map(|named| format!(" {}.", named.character)).unwrap_or_default();
                ui.weak(format!("{}, {}.{character}", rule_name(rule), grid_in_words(rule)))
            }
            Err(error) => ui.colored_label(Palette::of(ui).error, sentence(&error.to_string())),
        }
    });
}

/// Each preset rewrites its own half of the text, and leaves the other as it was typed.
fn presets(ui: &mut egui::Ui, text: &mut String) {
    let current = text.parse().ok().and_then(Rule::named).map(|named| named.name);
    let (notation, grid) = text.split_at(text.find(':').unwrap_or(text.len()));
    let letter = |grid: &str| grid.chars().nth(1).map(|letter| letter.to_ascii_uppercase());
    let named = NAMED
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
    }
}
