//! The row of controls above the canvas.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Align, Layout, Ui};

use super::{
    file_menu,
    side_panels::{PanelCommand, SidePanels},
};
use crate::app::{
    Screen,
    screens::{
        common::shell::ShellCommand,
        life::{
            document::{DocumentCommand, Editor},
            editing::{CanvasPointer, EditCommand, TOOLS},
            files::RecentFiles,
            simulation::{Clock, LiveCells, Speed, TimeCommand},
        },
    },
    ui::{
        Device, lists,
        widgets::{self, Button, ButtonStyle, control_height, icon},
    },
};

/// From this width there is room to name the buttons that a newcomer looks for.
const ROOMY_WIDTH: f32 = 1280.0;
const SLIDER_WIDTH: f32 = 114.0;

#[derive(SystemParam)]
pub struct Toolbar<'w> {
    pub clock: Res<'w, Clock>,
    cells: Res<'w, LiveCells>,
    editor: Res<'w, Editor>,
    pointer: Res<'w, CanvasPointer>,
    recent: Res<'w, RecentFiles>,
}

/// Returns the number of buttons in the row.
fn button_count() -> f32 {
    12.0 + TOOLS.iter().filter(|tool| !tool.info().is_extra).count() as f32
}

/// Returns the width at which the controls just fit in one row, with no gaps between their groups.
pub fn min_width(ui: &Ui) -> f32 {
    button_count() * control_height(ui) + SLIDER_WIDTH
}

fn is_roomy(ui: &Ui) -> bool {
    Device::of(ui).size.x >= ROOMY_WIDTH + button_count() * (control_height(ui) - 36.0)
}

/// Returns a button that shows its name if there is room, and otherwise only its icon.
fn named<'a>(ui: &Ui, icon: &'a str, name: &'a str) -> Button<'a> {
    if is_roomy(ui) {
        Button::new(icon, name).look(ButtonStyle::Quiet)
    } else {
        Button::icon_only(icon, name)
    }
}

pub fn show(ui: &mut Ui, bar: &Toolbar, panels: &SidePanels, commands: &mut Commands) {
    let height = control_height(ui);
    ui.spacing_mut().item_spacing.x = if is_roomy(ui) { 2.0 } else { 0.0 };
    ui.spacing_mut().interact_size.y = height;
    let gap = ((ui.available_width() - min_width(ui)) / 3.0).clamp(0.0, 10.0);

    ui.horizontal_wrapped(|ui| {
        files(ui, bar, panels, commands);
        ui.add_space(gap);
        play(ui, bar, commands);
        Button::icon_only(icon::SKIP_BACK, "Reset").show_and_send(ui, commands, DocumentCommand::Reset);
        let back = Button::icon_only(icon::CARET_LEFT, "Step back").enabled(can_step_back(bar));
        back.show_and_send(ui, commands, DocumentCommand::StepBack);
        Button::icon_only(icon::CARET_RIGHT, "Step").show_and_send(ui, commands, TimeCommand::Step);
        ui.add_space(gap);
        speed_slider(ui, bar.clock.speed(), if is_roomy(ui) { 90.0 } else { 52.0 }, commands);
        tools(ui, bar, commands);
        ui.add_space(gap);
        edits(ui, bar, commands);

        let rest = egui::vec2(ui.available_size_before_wrap().x.max(height), height);
        ui.allocate_ui_with_layout(rest, Layout::right_to_left(Align::Center), |ui| {
            // Help is the first button to go when room is short, since the File menu has it too.
            if rest.x > 2.0 * height + 3.0 {
                Button::icon_only(icon::QUESTION, "Help").show_and_send(ui, commands, ShellCommand::Help);
            }
            inspector(ui, panels, commands);
        });
    });
}

pub fn files(ui: &mut Ui, bar: &Toolbar, panels: &SidePanels, commands: &mut Commands) {
    Button::icon_only(icon::HOUSE, "Menu").show_and_send(ui, commands, ShellCommand::Show(Screen::Menu));
    let mut button = named(ui, icon::FOLDER_OPEN, "File").show(ui);
    if !is_roomy(ui) {
        button = button.on_hover_text("File");
    }
    lists::menu(&button, |ui| file_menu::show(ui, &bar.recent, commands));
    let library = named(ui, icon::BOOKS, "Library").pressed(panels.library);
    library.show_and_send(ui, commands, PanelCommand::ToggleLibrary);
}

pub fn play(ui: &mut Ui, bar: &Toolbar, commands: &mut Commands) {
    let (symbol, name) = if bar.clock.is_running() { (icon::PAUSE, "Pause") } else { (icon::PLAY, "Play") };
    let play = named(ui, symbol, name).width(if is_roomy(ui) { 92.0 } else { 0.0 });
    play.look(ButtonStyle::Main).show_and_send(ui, commands, TimeCommand::PlayOrPause);
}

pub fn can_step_back(bar: &Toolbar) -> bool {
    bar.cells.generation() > *bar.editor.history().span().start()
}

pub fn tools(ui: &mut Ui, bar: &Toolbar, commands: &mut Commands) {
    for (index, &tool) in TOOLS.iter().filter(|tool| !tool.info().is_extra).enumerate() {
        // The row has no room to grow, so an extra tool borrows the second button while it is chosen.
        let tool = if index == 1 && bar.pointer.tool.info().is_extra { bar.pointer.tool } else { tool };
        let (symbol, name) = tool.info().button;
        let button =
            if tool.info().shows_name { named(ui, symbol, name) } else { Button::icon_only(symbol, name) };
        button.chosen(bar.pointer.tool == tool).show_and_send(ui, commands, EditCommand::ChooseTool(tool));
    }
}

pub fn edits(ui: &mut Ui, Toolbar { editor, .. }: &Toolbar, commands: &mut Commands) {
    named(ui, icon::DICE_FIVE, "Random").show_and_send(ui, commands, DocumentCommand::RandomSoup);
    named(ui, icon::TRASH, "Clear").show_and_send(ui, commands, DocumentCommand::Clear);
    let undo = Button::icon_only(icon::ARROW_U_UP_LEFT, "Undo").enabled(editor.can_undo());
    undo.show_and_send(ui, commands, DocumentCommand::Undo);
    let redo = Button::icon_only(icon::ARROW_U_UP_RIGHT, "Redo").enabled(editor.can_redo());
    redo.show_and_send(ui, commands, DocumentCommand::Redo);
}

pub fn inspector(ui: &mut Ui, panels: &SidePanels, commands: &mut Commands) {
    let button = Button::icon_only(icon::INFO, "Inspector").pressed(panels.inspector);
    button.show_and_send(ui, commands, PanelCommand::ToggleInspector);
}

pub fn speed_slider(ui: &mut Ui, speed: Speed, width: f32, commands: &mut Commands) {
    let size = egui::vec2(width + 60.0, control_height(ui));
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_size(size);
        ui.spacing_mut().item_spacing.x = 8.0;
        let mut notch = speed.notch();
        let slider = widgets::slider(ui, "Speed", &mut notch, 0..=Speed::FASTEST.notch(), width);
        if slider.on_hover_text("Speed, in steps a second").changed() {
            commands.write_message(TimeCommand::SetSpeed(Speed::at_notch(notch)));
        }
        ui.label(egui::RichText::new(speed.label()).small());
    });
}
