//! Drop-down lists and menus that can also be operated from the keyboard.

use bevy::prelude::Commands;
use bevy_egui::egui::{self, FocusDirection, Key, Response, Ui, WidgetInfo, WidgetType};

use super::{
    keymap::key_for,
    keys::HasShortcuts,
    widgets::{scroll_to_focus, short_scroll_area},
    workarounds::MIN_SCROLL_BAR_LENGTH,
};

/// Shows a drop-down list as wide as its panel, and returns the option that was just picked, if any.
/// It shows `text` while closed, and `name` labels it for screen readers.
pub fn drop_down<T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    text: &str,
    current: &T,
    options: impl IntoIterator<Item = (T, String)>,
) -> Option<T> {
    let mut picked = None;
    let list = egui::ComboBox::from_id_salt(name).width(ui.available_width()).truncate().selected_text(text);
    let list = list.height(max_height(ui).min(400.0)).show_ui(ui, |ui| {
        let has_no_focus = ui.memory(|memory| memory.focused().is_none());
        trap_focus(ui);
        tighten_rows(ui);
        for (option, label) in options {
            let response = ui.selectable_label(option == *current, label);
            if has_no_focus && option == *current {
                response.request_focus();
            }
            if is_picked(ui, &response) {
                picked = Some(option);
            }
        }
    });
    list.response.widget_info(|| WidgetInfo {
        current_text_value: Some(text.to_owned()),
        ..WidgetInfo::labeled(WidgetType::ComboBox, true, name)
    });
    picked
}

/// Shows the menu that `button` opens. The menu scrolls if the window is too short for it.
pub fn menu(button: &Response, items: impl FnOnce(&mut Ui)) {
    egui::Popup::menu(button).show(|ui| {
        trap_focus(ui);
        ui.set_width((ui.content_rect().width() - 24.0).clamp(1.0, 290.0));
        tighten_rows(ui);
        short_scroll_area(max_height(ui)).show(ui, items);
    });
}

fn tighten_rows(ui: &mut Ui) {
    ui.spacing_mut().button_padding = egui::vec2(10.0, 5.0);
    ui.spacing_mut().item_spacing.y = 2.0;
}

/// Returns the greatest height of an open list: that of the window, less room for a toolbar.
fn max_height(ui: &Ui) -> f32 {
    (ui.content_rect().height() - 80.0).max(MIN_SCROLL_BAR_LENGTH)
}

/// Shows a menu item that writes `command`, with the label and key from its binding. Shows nothing if the
/// command has no binding on this platform.
pub fn item(ui: &mut Ui, commands: &mut Commands, command: impl HasShortcuts) {
    let Some(binding) = command.binding() else { return };
    let response =
        ui.add(egui::Button::new(binding.label).shortcut_text(key_for(ui, command).unwrap_or_default()));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, binding.label));
    if is_picked(ui, &response) {
        commands.write_message(command);
    }
}

/// Traps focus in the open list. Otherwise `Tab` and the arrow keys would reach the controls beneath it.
fn trap_focus(ui: &Ui) {
    let directions = [
        (Key::ArrowDown, FocusDirection::Next),
        (Key::ArrowUp, FocusDirection::Previous),
        (Key::ArrowLeft, FocusDirection::None),
        (Key::ArrowRight, FocusDirection::None),
    ];
    let pressed = ui.input(|input| directions.into_iter().find(|&(key, _)| input.key_pressed(key)));
    ui.memory_mut(|memory| {
        memory.set_modal_layer(ui.layer_id());
        if let Some((_, direction)) = pressed {
            memory.move_focus(direction);
        }
    });
}

/// Returns whether `item` was activated by a click or a key, and if so closes its list.
pub fn is_picked(ui: &Ui, item: &Response) -> bool {
    scroll_to_focus(item);
    if item.clicked() {
        item.surrender_focus();
        ui.close();
    }
    item.clicked()
}
