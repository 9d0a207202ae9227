//! Life's terms of art, each explained in a sentence where it appears.

use bevy_egui::egui::{self, CursorIcon, Sense, Shape, Ui, WidgetText};

use super::{Palette, widgets};

/// Each term, as it is shown, with its meaning.
const TERMS: [(&str, &str); 8] = [
    (
        "Generation",
        "How many steps have passed. In each step, the rule decides afresh which cells are alive.",
    ),
    ("Population", "How many cells are alive."),
    (
        "Code",
        "Its apgcode: a short name that spells out its cells. Paste it here, or look it up on Catagolue.",
    ),
    ("Cells", "How many cells are alive, over one whole repeat."),
    ("Box", "The smallest rectangle that holds it, in cells."),
    ("Heat", "How many cells are born or die in an average step."),
    (
        "Volatility",
        "The share of its cells that ever change, from 0 to 1. The strict share counts only those that take as long as the whole to repeat.",
    ),
    ("Mod", "How many steps it takes to look the same again, if it may be turned or mirrored."),
];

/// Shows `text`, which is `term` in some style. If the glossary has that term, it gets a dotted underline, and
/// pointing at it or tapping it shows its meaning.
pub fn term(ui: &mut Ui, term: &str, text: impl Into<WidgetText>) {
    let Some((_, meaning)) = TERMS.iter().find(|(known, _)| *known == term) else {
        ui.label(text);
        return;
    };
    let label = ui.add(egui::Label::new(text).selectable(false).sense(Sense::CLICK));
    let (ends, colour) = ([label.rect.left_bottom(), label.rect.right_bottom()], Palette::of(ui).faint_text);
    ui.painter().extend(Shape::dotted_line(&ends, colour.gamma_multiply(0.7), 3.0, 0.6));
    let explain = |ui: &mut Ui| {
        ui.set_max_width(260.0_f32.min(ui.content_rect().width() - 40.0));
        ui.label(widgets::detail(*meaning));
    };
    if egui::Popup::from_toggle_button_response(&label).show(explain).is_none() {
        label.on_hover_cursor(CursorIcon::Help).on_hover_ui(explain);
    }
}
