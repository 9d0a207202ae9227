//! The row of controls above the canvas.

use bevy::prelude::MessageWriter;
use bevy_egui::egui::{self, Align, Layout, Ui};

use super::{
    LifeCommand, file_menu,
    panels::{Panels, Shown, Writers},
    pointer::Tool,
    speed::Speed,
};
use crate::app::{
    Screen,
    screen::{Dialog, ShellCommand},
    ui::widgets::{self, Button, CONTROL_HEIGHT, Look, icon},
    workarounds::LEAST_SCROLL_HEIGHT,
};

/// From this width there is room to name the buttons that a newcomer looks for.
const ROOMY: f32 = 1260.0;
/// At this width the controls just fit in one row, with no gaps between their groups.
const TIGHT: f32 = 762.0;

pub fn show(ui: &mut Ui, shown: &Shown, panels: &Panels, commands: &mut Writers) {
    let is_roomy = ui.available_width() >= ROOMY;
    let named = |icon, name| {
        if is_roomy { Button::new(icon, name).look(Look::Quiet) } else { Button::icon_only(icon, name) }
    };
    ui.spacing_mut().item_spacing.x = if is_roomy { 2.0 } else { 0.0 };
    ui.spacing_mut().interact_size.y = CONTROL_HEIGHT;
    let gap = ((ui.available_width() - TIGHT) / 3.0).clamp(0.0, 10.0);
    let divide = |ui: &mut Ui| ui.add_space(gap);

    ui.horizontal_wrapped(|ui| {
        Button::icon_only(icon::HOUSE, "Menu").sends(
            ui,
            &mut commands.shell,
            ShellCommand::Show(Screen::Menu),
        );
        let mut button = named(icon::FOLDER_OPEN, "File").show(ui);
        if !is_roomy {
            button = button.on_hover_text("File");
        }
        let height = (ui.ctx().content_rect().height() - 80.0).max(LEAST_SCROLL_HEIGHT);
        egui::Popup::menu(&button).show(|ui| {
            egui::ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height)
                .show(ui, |ui| file_menu::show(ui, shown, commands))
        });
        let Writers { life, shell, .. } = commands;
        named(icon::BOOKS, "Library").pressed(panels.library).sends(ui, life, LifeCommand::ToggleLibrary);
        divide(ui);

        let (symbol, name) =
            if shown.clock.is_running() { (icon::PAUSE, "Pause") } else { (icon::PLAY, "Play") };
        let play =
            if is_roomy { Button::new(symbol, name).width(92.0) } else { Button::icon_only(symbol, name) };
        play.look(Look::Main).sends(ui, life, LifeCommand::PlayOrPause);
        Button::icon_only(icon::SKIP_BACK, "Reset").sends(ui, life, LifeCommand::Reset);
        let can_go_back = shown.cells.generation() > *shown.editor.history().span().start();
        Button::icon_only(icon::CARET_LEFT, "Step back").enabled(can_go_back).sends(
            ui,
            life,
            LifeCommand::StepBack,
        );
        Button::icon_only(icon::CARET_RIGHT, "Step").sends(ui, life, LifeCommand::Step);
        divide(ui);
        speed_slider(ui, shown.clock.speed, if is_roomy { 90.0 } else { 52.0 }, life);

        for (symbol, name, tool) in [
            (icon::PENCIL_SIMPLE, "Draw", Tool::Pencil),
            (icon::LINE_SEGMENT, "Line", Tool::Line),
            (icon::ERASER, "Erase", Tool::Eraser),
            (icon::SELECTION, "Select", Tool::Select),
            (icon::HAND, "Pan", Tool::Pan),
        ] {
            Button::icon_only(symbol, name).chosen(shown.hand.tool == tool).sends(
                ui,
                life,
                LifeCommand::Choose(tool),
            );
        }
        named(icon::HASH, "Why?").chosen(shown.hand.tool == Tool::Why).sends(
            ui,
            life,
            LifeCommand::Choose(Tool::Why),
        );
        divide(ui);
        named(icon::DICE_FIVE, "Random").sends(ui, life, LifeCommand::RandomSoup);
        named(icon::TRASH, "Clear").sends(ui, life, LifeCommand::Clear);
        Button::icon_only(icon::ARROW_U_UP_LEFT, "Undo").enabled(shown.editor.can_undo()).sends(
            ui,
            life,
            LifeCommand::Undo,
        );
        Button::icon_only(icon::ARROW_U_UP_RIGHT, "Redo").enabled(shown.editor.can_redo()).sends(
            ui,
            life,
            LifeCommand::Redo,
        );

        let rest = egui::vec2(ui.available_size_before_wrap().x.max(CONTROL_HEIGHT), CONTROL_HEIGHT);
        ui.allocate_ui_with_layout(rest, Layout::right_to_left(Align::Center), |ui| {
            // The File menu has it too.
            if rest.x > 2.0 * CONTROL_HEIGHT + 3.0 {
                Button::icon_only(icon::QUESTION, "Help").sends(
                    ui,
                    shell,
                    ShellCommand::Toggle(Dialog::Help),
                );
            }
            Button::icon_only(icon::INFO, "Inspector").pressed(panels.inspector).sends(
                ui,
                life,
                LifeCommand::ToggleInspector,
            );
        });
    });
}

fn speed_slider(ui: &mut Ui, speed: Speed, width: f32, commands: &mut MessageWriter<LifeCommand>) {
    let size = egui::vec2(width + 60.0, CONTROL_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_size(size);
        ui.spacing_mut().item_spacing.x = 8.0;
        let mut notch = speed.notch();
        let slider = widgets::slider(ui, "Speed", &mut notch, 0..=Speed::FASTEST.notch(), width);
        if slider.on_hover_text("Speed, in generations a second").changed() {
            commands.write(LifeCommand::SetSpeed(Speed::at_notch(notch)));
        }
        ui.label(egui::RichText::new(speed.label()).small());
    });
}
