//! The command palette: a dialog for searching and running the current screen's commands, and for changing
//! their keys.

use bevy::{ecs::message::MessageCursor, prelude::*};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Key, Ui},
};

use super::{
    KeyPress, ReadKeyboard, golly_keys,
    shortcuts::{Shortcut, Shortcuts},
};
use crate::app::{
    Phase, Screen,
    ui::{
        Device, Gui, Keymap, UiLayer, dialog,
        keys::Chord,
        widgets::{self, Button, ButtonStyle},
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, take_new_key.after(ReadKeyboard).before(Phase::Input));
    app.add_systems(EguiPrimaryContextPass, show_list.in_set(UiLayer::Overlay));
}

#[derive(Component, Default)]
pub struct CommandListDialog {
    search: String,
    /// The index of the highlighted row, which `Enter` runs.
    highlighted: usize,
    /// The id and the label of the command that is waiting for a new key.
    rebinding: Option<(String, String)>,
    /// A message about the last change of key.
    last_change: String,
}

/// While a command is waiting for a new key, binds the next key press to it.
fn take_new_key(
    mut list: Single<&mut CommandListDialog>,
    mut presses: ResMut<Messages<KeyPress>>,
    mut cursor: Local<MessageCursor<KeyPress>>,
    mut keymap: ResMut<Keymap>,
    mut input: Single<&mut bevy_egui::EguiInput>,
    shortcuts: Res<Shortcuts>,
) {
    let latest = cursor.read(&presses).last().map(|press| press.chord);
    let Some(((id, label), chord)) = list.rebinding.clone().zip(latest) else { return };
    // Consume the key, so that it neither triggers a command nor reaches egui.
    presses.clear();
    input
        .events
        .retain(|event| !matches!(event, egui::Event::Text(_) | egui::Event::Key { pressed: true, .. }));
    list.rebinding = None;
    list.last_change = match chord {
        Chord::Key(Key::Escape) => String::new(),
        _ if !shortcuts.can_bind(&id, chord) => format!("{chord} has a use that cannot be changed."),
        _ => match shortcuts.bind(&mut keymap, &id, &[chord]).first() {
            Some(displaced) => format!("{chord} is now for “{label}”, and no longer for “{displaced}”."),
            None => format!("{chord} is now for “{label}”."),
        },
    };
}

fn show_list(
    gui: Res<Gui>,
    screen: Res<State<Screen>>,
    shortcuts: Res<Shortcuts>,
    mut keymap: ResMut<Keymap>,
    mut list: Single<&mut CommandListDialog>,
    mut commands: Commands,
) {
    let mut edited = keymap.clone();
    let chosen = dialog::ask(&gui, &mut commands, "Commands and keys", 520.0, |ui| {
        if let Some((id, label)) = list.rebinding.clone() {
            ui.label(format!("Press the new key for “{label}”, or Esc to leave it."));
            if Button::new("", "No key").width(ui.available_width()).show(ui).clicked() {
                shortcuts.bind(&mut edited, &id, &[]);
                list.rebinding = None;
            }
            return None;
        }
        let chosen = list.search_and_list(ui, &shortcuts, **screen, &edited);
        if !Device::of(ui).is_touched {
            let status =
                if list.last_change.is_empty() { "Click a key to change it." } else { &list.last_change };
            ui.add(egui::Label::new(widgets::detail(status).weak()).truncate());
            let (own, golly) = (Keymap::default(), golly_keys::keymap(&shortcuts));
            widgets::choice(ui, &mut edited, &[(own, "Ninefold's keys"), (golly, "Golly's keys")]);
        }
        chosen
    });
    keymap.set_if_neq(edited);
    if let Some(send) = chosen.and_then(|shortcut| shortcut.send.as_ref()) {
        send(&mut commands);
    }
}

impl CommandListDialog {
    /// Shows the search field and the matching commands. Returns the command that the player chose to run,
    /// if any.
    fn search_and_list<'a>(
        &mut self,
        ui: &mut Ui,
        shortcuts: &'a Shortcuts,
        screen: Screen,
        keymap: &Keymap,
    ) -> Option<&'a Shortcut> {
        let arrows = ui.input_mut(|input| {
            let mut count = |key| input.count_and_consume_key(egui::Modifiers::NONE, key) as isize;
            count(Key::ArrowDown) - count(Key::ArrowUp)
        });
        let before = self.search.clone();
        let highlighted = self.highlighted;
        let entered = dialog::entry(ui, "Search the commands", "Run", &mut self.search, |search| {
            matching(shortcuts, screen, search).get(if search == before { highlighted } else { 0 }).copied()
        });
        let found = matching(shortcuts, screen, &self.search);
        self.highlighted = if self.search == before {
            highlighted.saturating_add_signed(arrows).min(found.len().saturating_sub(1))
        } else {
            0
        };

        let mut clicked = None;
        // The list keeps its height as the search narrows, so that the search field does not move.
        let height = (ui.ctx().content_rect().height() - 330.0).clamp(100.0, 380.0);
        widgets::short_scroll_area(height).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for (place, &shortcut) in found.iter().enumerate() {
                let is_highlighted = place == self.highlighted;
                let sides = egui::Sides::new().height(widgets::control_height(ui)).shrink_left();
                let (name, is_key_clicked) = sides.show(
                    ui,
                    |ui| widgets::list_row(ui, "", &Device::of(ui).adapt(&shortcut.label), is_highlighted),
                    |ui| !Device::of(ui).is_touched && key_button(ui, shortcut, keymap),
                );
                if is_highlighted && (self.highlighted != highlighted || self.search != before) {
                    name.scroll_to_me(None);
                }
                clicked = clicked.or(name.clicked().then_some(shortcut));
                if is_key_clicked {
                    self.rebinding = Some((shortcut.id.clone(), shortcut.label.clone()));
                }
            }
            if found.is_empty() {
                ui.weak("No command here has those words.");
            }
        });
        entered.or(clicked)
    }
}

/// Returns the commands whose labels contain every word of `search`. An exact match comes first, and then
/// labels that begin with the search.
fn matching<'a>(shortcuts: &'a Shortcuts, screen: Screen, search: &str) -> Vec<&'a Shortcut> {
    let search = search.trim().to_lowercase();
    let has_words = |name: String| search.split_whitespace().all(|word| name.contains(word));
    let mut found: Vec<_> = (shortcuts.of(Some(screen)).chain(shortcuts.of(None)))
        .filter(|shortcut| !shortcut.is_fixed() && has_words(shortcut.label.to_lowercase()))
        .collect();
    found.sort_by_cached_key(|shortcut| {
        let name = shortcut.label.to_lowercase();
        (name != search, !name.starts_with(&search))
    });
    found
}

/// Shows a button with the command's key on it, and returns whether it was clicked.
fn key_button(ui: &mut Ui, shortcut: &Shortcut, keymap: &Keymap) -> bool {
    let key = shortcut.key_names(keymap).into_iter().next();
    let look = if key.is_some() { ButtonStyle::Plain } else { ButtonStyle::Faint };
    let button = Button::new("", key.as_deref().unwrap_or("No key")).look(look).width(124.0).show(ui);
    let label = || format!("Change the key for {}", shortcut.label);
    button.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, label()));
    button.clicked()
}
