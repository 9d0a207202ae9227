//! The row of controls above the canvas.

use bevy::prelude::Commands;
use bevy_egui::egui::{self, Align, Layout, Ui};

use super::{
    file_menu,
    shown::Shown,
    side_panels::{PanelCommand, SidePanels},
};
use crate::app::{
    Screen,
    life::{
        document::DocumentCommand,
        editing::{EditCommand, Tool},
        simulation::{Speed, TimeCommand},
    },
    shell::ShellCommand,
    ui::{
        widgets::{self, Button, CONTROL_HEIGHT, Look, icon},
        workarounds::LEAST_SCROLL_HEIGHT,
    },
};

/// From this width there is room to name the buttons that a newcomer looks for.
const ROOMY: f32 = 1260.0;
/// At this width the controls just fit in one row, with no gaps between their groups.
const TIGHT: f32 = 762.0;

pub fn show(ui: &mut Ui, shown: &Shown, panels: &SidePanels, commands: &mut Commands) {
    let is_roomy = ui.available_width() >= ROOMY;
    let named = |icon, name| {
        if is_roomy { Button::new(icon, name).look(Look::Quiet) } else { Button::icon_only(icon, name) }
    };
    ui.spacing_mut().item_spacing.x = if is_roomy { 2.0 } else { 0.0 };
    ui.spacing_mut().interact_size.y = CONTROL_HEIGHT;
    let gap = ((ui.available_width() - TIGHT) / 3.0).clamp(0.0, 10.0);
    let divide = |ui: &mut Ui| ui.add_space(gap);

    ui.horizontal_wrapped(|ui| {
        Button::icon_only(icon::HOUSE, "Menu").sends(ui, commands, ShellCommand::Show(Screen::Menu));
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
        named(icon::BOOKS, "Library").pressed(panels.library).sends(
            ui,
            commands,
            PanelCommand::ToggleLibrary,
        );
        divide(ui);

        let (symbol, name) =
            if shown.clock.is_running() { (icon::PAUSE, "Pause") } else { (icon::PLAY, "Play") };
        let play =
            if is_roomy { Button::new(symbol, name).width(92.0) } else { Button::icon_only(symbol, name) };
        play.look(Look::Main).sends(ui, commands, TimeCommand::PlayOrPause);
        Button::icon_only(icon::SKIP_BACK, "Reset").sends(ui, commands, DocumentCommand::Reset);
        let can_go_back = shown.cells.generation() > *shown.editor.history().span().start();
        Button::icon_only(icon::CARET_LEFT, "Step back").enabled(can_go_back).sends(
            ui,
            commands,
            DocumentCommand::StepBack,
        );
        Button::icon_only(icon::CARET_RIGHT, "Step").sends(ui, commands, TimeCommand::Step);
        divide(ui);
        speed_slider(ui, shown.clock.speed(), if is_roomy { 90.0 } else { 52.0 }, commands);

        for (tool, symbol, name) in Tool::ALL {
            let button =
                if tool == Tool::Why { named(symbol, name) } else { Button::icon_only(symbol, name) };
            button.chosen(shown.pointer.tool == tool).sends(ui, commands, EditCommand::Choose(tool));
        }
        divide(ui);
        named(icon::DICE_FIVE, "Random").sends(ui, commands, DocumentCommand::RandomSoup);
        named(icon::TRASH, "Clear").sends(ui, commands, DocumentCommand::Clear);
        Button::icon_only(icon::ARROW_U_UP_LEFT, "Undo").enabled(shown.editor.can_undo()).sends(
            ui,
            commands,
            DocumentCommand::Undo,
        );
        Button::icon_only(icon::ARROW_U_UP_RIGHT, "Redo").enabled(shown.editor.can_redo()).sends(
            ui,
            commands,
            DocumentCommand::Redo,
        );

        let rest = egui::vec2(ui.available_size_before_wrap().x.max(CONTROL_HEIGHT), CONTROL_HEIGHT);
        ui.allocate_ui_with_layout(rest, Layout::right_to_left(Align::Center), |ui| {
            // The File menu has it too.
            if rest.x > 2.0 * CONTROL_HEIGHT + 3.0 {
                Button::icon_only(icon::QUESTION, "Help").sends(ui, commands, ShellCommand::Help);
            }
            Button::icon_only(icon::INFO, "Inspector").pressed(panels.inspector).sends(
                ui,
                commands,
                PanelCommand::ToggleInspector,
            );
        });
    });
}

fn speed_slider(ui: &mut Ui, speed: Speed, width: f32, commands: &mut Commands) {
    let size = egui::vec2(width + 60.0, CONTROL_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_size(size);
        ui.spacing_mut().item_spacing.x = 8.0;
        let mut notch = speed.notch();
        let slider = widgets::slider(ui, "Speed", &mut notch, 0..=Speed::FASTEST.notch(), width);
        if slider.on_hover_text("Speed, in generations a second").changed() {
            commands.write_message(TimeCommand::SetSpeed(Speed::at_notch(notch)));
        }
        ui.label(egui::RichText::new(speed.label()).small());
    });
}
