//! What is known about the pattern, on the right.

use bevy_egui::egui::{RichText, Ui};

use super::{panels::Shown, rule_picker};
use crate::{
    app::ui::widgets::{self, bold},
    life::{Engine, Rule},
    wording::{self, grouped},
};

pub fn show(ui: &mut Ui, shown: &Shown) {
    // Laying out a file's whole text on every frame could take longer than the frame.
    const MOST_SHOWN: usize = 6000;
    let start = shown.editor.start();
    ui.label(RichText::new(format!("{:.200}", wording::one_line(shown.editor.name()))).font(bold(19.0)));
    if let Some(author) = &start.author {
        ui.label(RichText::new(format!("{:.200}", wording::one_line(author))).small().weak());
    }
    let mut notes = start.comments.iter().flat_map(|line| line.chars().chain(['\n']));
    let text: String = notes.by_ref().take(MOST_SHOWN).collect();
    if !text.trim().is_empty() {
        ui.label(RichText::new(format!("{}{}", text.trim(), notes.next().map_or("", |_| "…"))).size(14.5));
    }

    if let Some(bounds) = shown.cells.bounds() {
        widgets::caption(ui, "Size");
        ui.label(format!("{} × {} cells", grouped(bounds.width), grouped(bounds.height)));
    }
    let (engine, bytes) = shown.cells.workings();
    widgets::caption(ui, "Engine");
    let engine = if engine == Engine::HashLife { "HashLife" } else { "Tiles" };
    ui.label(format!("{engine}, using {} MB", grouped(bytes.div_ceil(1_000_000))));
    ui.label(format!("{} generations a second", wording::roughly(shown.clock.achieved_rate())));

    let rule = shown.cells.rule();
    widgets::caption(ui, "The rules");
    if rule != Rule::default() {
        ui.label(
            RichText::new(format!("{}, {}.", rule_picker::name_of(rule), rule_picker::grid_in_words(rule)))
                .size(14.5),
        );
    }
    if rule.table.has_b0() {
        let inverted = "Empty space comes to life under this rule, so whenever it is alive the cells are shown inverted.";
        ui.label(RichText::new(inverted).size(14.5));
    }
    if rule.table != Rule::default().table {
        return;
    }
    for rule in [
        "A live cell with fewer than two live neighbours dies.",
        "With two or three, it lives on.",
        "With more than three, it dies.",
        "A dead cell with exactly three comes to life.",
    ] {
        ui.label(RichText::new(rule).size(14.5));
    }
}
