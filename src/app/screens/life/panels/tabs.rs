//! The row of tabs, which appears once there are two.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Panel, Ui};

use crate::{
    app::{
        screens::life::{
            document::{DocumentCommand, Editor, TabCommand, Tabs, name_of},
            scripts::RunningScript,
        },
        ui::widgets::{self, Button, ButtonStyle, icon, panel_frame},
    },
    wording,
};

#[derive(SystemParam)]
pub struct TabBar<'w> {
    tabs: Res<'w, Tabs>,
    editor: Res<'w, Editor>,
    pub script: Res<'w, RunningScript>,
}

impl TabBar<'_> {
    /// Returns the names of the tabs, or of a running script's layers, and the index of the one on screen.
    fn names(&self) -> (Vec<&str>, usize) {
        match self.script.scene() {
            Some(scene) => (scene.tabs.iter().map(|tab| name_of(&tab.pattern)).collect(), scene.current),
            None => (self.tabs.names(&self.editor), self.tabs.shown()),
        }
    }
}

pub fn show(ui: &mut Ui, bar: &TabBar, commands: &mut Commands) {
    if bar.names().0.len() == 1 {
        return;
    }
    Panel::top("tabs").frame(panel_frame(ui, 10, 4)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().interact_size.y = widgets::control_height(ui);
        let sides = egui::Sides::new().height(widgets::control_height(ui)).shrink_left();
        let (picked, ()) = sides.show(
            ui,
            |ui| widgets::scrolling_row(ui, |ui| names(ui, bar)),
            |ui| {
                Button::icon_only(icon::X, "Close the tab").show_and_send(ui, commands, TabCommand::Close);
                let duplicate = Button::icon_only(icon::COPY, "Duplicate the tab");
                duplicate.show_and_send(ui, commands, TabCommand::Duplicate);
                Button::icon_only(icon::PLUS, "New tab").show_and_send(ui, commands, TabCommand::New);
            },
        );
        match picked {
            Some((_, true)) => _ = commands.write_message(DocumentCommand::AskNotes),
            Some((index, false)) => _ = commands.write_message(TabCommand::Show(index)),
            None => {}
        }
    });
}

/// Shows a button for each tab. Returns the index of any that was clicked, and whether that was a double
/// click on the current tab.
fn names(ui: &mut Ui, bar: &TabBar) -> Option<(usize, bool)> {
    const LONGEST: usize = 24;
    let (mut picked, identity) = (None, bar.editor.identity());
    let is_new =
        ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(ui.id(), 0), identity)) != identity;
    let (names, shown) = bar.names();
    for (index, name) in names.into_iter().enumerate() {
        let more = if name.chars().nth(LONGEST).is_some() { "…" } else { "" };
        let label = wording::one_line(&format!("{}  {name:.LONGEST$}{more}", index + 1));
        let is_shown = index == shown;
        let button = Button::new("", &label).look(ButtonStyle::Quiet).chosen(is_shown).show(ui);
        if is_shown && is_new {
            button.scroll_to_me(None);
        }
        picked = picked.or(button.clicked().then_some((index, is_shown && button.double_clicked())));
    }
    picked
}
