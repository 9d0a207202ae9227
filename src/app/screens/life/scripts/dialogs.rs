//! What the player sees of a script: its card with Stop, its questions, and what it printed.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, RichText, Ui},
};

use super::running::{OutputDialog, QuestionDialog, RunningScript};
use crate::{
    app::{
        input::clipboard::Clipboard,
        runtime::Notices,
        ui::{
            Gui, Stage, UiLayer, dialog,
            widgets::{self, Button, icon},
        },
    },
    script::Question,
    wording::one_line,
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, (show_card, ask, show_output).in_set(UiLayer::Overlay));
}

/// The most characters of a question to show. A dialog lays all of its text out in each frame.
const MAX_QUESTION_LENGTH: usize = 20_000;

fn show_card(gui: Res<Gui>, running: Res<RunningScript>, stage: Res<Stage>) {
    let Some((name, mailbox)) = running.name_and_mailbox() else { return };
    let last_printed =
        || String::from_utf8_lossy(&mailbox.output).trim_end().rsplit(['\n', '\r']).next().map(one_line);
    let message = if mailbox.message.is_empty() {
        last_printed().unwrap_or_default()
    } else {
        one_line(&mailbox.message)
    };
    drop(mailbox);
    let (canvas, doing) = (stage.egui_rect(&gui), if running.is_stopping() { "Stopping" } else { "Running" });
    let area = egui::Area::new("script".into()).pivot(egui::Align2::CENTER_BOTTOM);
    area.fixed_pos(canvas.center_bottom() - egui::vec2(0.0, 12.0)).show(&gui, |ui| {
        egui::Frame::popup(ui.style()).inner_margin(12).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.vertical(|ui| {
                    ui.set_width((canvas.width() - 150.0).clamp(70.0, 520.0));
                    ui.spacing_mut().item_spacing.y = 2.0;
                    ui.add(egui::Label::new(widgets::detail(format!("{doing} {name}")).weak()).truncate());
                    ui.add(egui::Label::new(format!("{message:.600}")).wrap());
                });
                if Button::new(icon::STOP, "Stop").show(ui).clicked() {
                    running.stop();
                }
            });
        });
    });
}

fn ask(gui: Res<Gui>, mut open: Single<&mut QuestionDialog>, mut commands: Commands) {
    let QuestionDialog { script, question, answer } = &mut **open;
    let title = match question {
        Question::Text { title, .. } if !title.is_empty() => one_line(title),
        _ => script.clone(),
    };
    let answered = dialog::ask(&gui, &mut commands, &title, 520.0, |ui| match question {
        Question::Text { prompt, initial, .. } => {
            ui.label(format!("{:.MAX_QUESTION_LENGTH$}", prompt.trim_end()));
            dialog::entry(ui, "Answer", "OK", initial, |text| Some(text.to_owned()))
        }
        Question::Choice { text, buttons } => {
            widgets::short_scroll_area(text_height(ui)).show(ui, |ui| {
                ui.add(
                    egui::Label::new(format!("{:.MAX_QUESTION_LENGTH$}", text.trim_end())).selectable(true),
                );
            });
            ui.add_space(6.0);
            choose(ui, buttons)
        }
        Question::Path { .. } => None,
    });
    // Sending fails only if the script has ended meanwhile.
    answered.and_then(|text| answer.send(text).ok());
}

/// Returns the height that a long text may take, which leaves room in the dialog for a row of buttons.
fn text_height(ui: &Ui) -> f32 {
    (ui.ctx().content_rect().height() - 260.0).max(80.0)
}

fn choose(ui: &mut Ui, buttons: &[String]) -> Option<String> {
    if let [only] = buttons {
        return dialog::confirm(ui, &one_line(only)).then(|| only.clone());
    }
    let options: Vec<_> = buttons.iter().map(|label| (Some(label), one_line(label))).collect();
    widgets::pick(ui, &None, &options).flatten().cloned()
}

fn show_output(gui: Res<Gui>, open: Single<&OutputDialog>, clipboard: Clipboard, mut commands: Commands) {
    let wants_copy = dialog::ask(&gui, &mut commands, &open.title, 760.0, |ui| {
        widgets::short_scroll_area(text_height(ui)).stick_to_bottom(true).auto_shrink([false, true]).show(
            ui,
            |ui| {
                ui.add(egui::Label::new(RichText::new(&open.text).monospace()).selectable(true));
            },
        );
        ui.add_space(6.0);
        dialog::no_or_yes(ui, "Done", "Copy")
    });
    if wants_copy == Some(true) {
        clipboard.copy(&open.text, |world| world.resource_mut::<Notices>().confirm("Copied the output."));
    }
}
