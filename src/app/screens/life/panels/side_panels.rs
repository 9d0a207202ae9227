//! Which of the library and the inspector are open, and the systems that open and close them.

use bevy::prelude::*;
use bevy_egui::egui::Key;

use crate::app::{
    Phase, Screen,
    input::commands,
    screens::life::{
        analysis::ShowStudy,
        document::DocumentCommand,
        editing::{EditCommand, FloatPattern},
        files::{PatternSource, ShowFolder},
        hunt::{HaulFile, Hunt, HuntCommand, OpenSoup, ShowHaul},
    },
    ui::{
        Device, Gui,
        keys::{Binding, Chord, HasShortcuts},
    },
};

pub fn plugin(app: &mut App) {
    app.init_resource::<SidePanels>();
    commands::register::<PanelCommand, _>(app, &[Screen::Life], apply_commands);
    app.add_systems(Update, close_library_after_choice.in_set(Phase::Input));
    app.add_systems(Update, stop_hidden_hunt.in_set(Phase::Present));
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum PanelCommand {
    ToggleLibrary,
    SearchLibrary,
    ToggleInspector,
    ToggleMore,
}

impl HasShortcuts for PanelCommand {
    const BINDINGS: &'static [Binding<Self>] = &[
        Binding::new("library", &[Chord::Key(Key::L)], Self::ToggleLibrary, "Library"),
        Binding::new("search-the-library", &[Chord::Ctrl(Key::F)], Self::SearchLibrary, "Search the library"),
        Binding::new("inspector", &[Chord::Key(Key::I)], Self::ToggleInspector, "Inspector"),
    ];
}

#[derive(Resource, Default)]
#[expect(clippy::struct_excessive_bools, reason = "each stands alone")]
pub struct SidePanels {
    pub library: bool,
    pub inspector: bool,
    /// Whether the More sheet is open, with the controls that a small screen has no room for.
    pub more: bool,
    /// False in a narrow window, where the library and the inspector together would leave too little canvas.
    has_room_for_both: bool,
    /// Asks the library to clear its search field and focus it, the next time that it is drawn.
    pub starts_search: bool,
    pub section: Section,
}

/// A section of the library.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Section {
    #[default]
    Classics,
    Folder,
    Hunt,
}

impl SidePanels {
    /// Closes the library if a window of this `width` has no room for it beside the inspector.
    pub fn fit_to_width(&mut self, width: f32) {
        self.has_room_for_both = width >= 1000.0;
        self.library &= self.has_room_for_both || !self.inspector;
    }

    fn set_library(&mut self, is_open: bool) {
        (self.library, self.more) = (is_open, false);
        self.inspector &= self.has_room_for_both || !is_open;
    }

    fn set_inspector(&mut self, is_open: bool) {
        (self.inspector, self.more) = (is_open, false);
        self.library &= self.has_room_for_both || !is_open;
    }
}

fn apply_commands(
    mut reader: MessageReader<PanelCommand>,
    mut studies: MessageReader<ShowStudy>,
    mut folders: MessageReader<ShowFolder>,
    mut hunts: MessageReader<HuntCommand>,
    mut hauls: MessageReader<ShowHaul>,
    panels: ResMut<SidePanels>,
) {
    let panels = panels.into_inner();
    for command in reader.read() {
        match command {
            PanelCommand::ToggleLibrary => panels.set_library(!panels.library),
            PanelCommand::SearchLibrary => {
                panels.set_library(true);
                panels.starts_search = true;
                if panels.section == Section::Hunt {
                    panels.section = Section::Classics;
                }
            }
            PanelCommand::ToggleInspector => panels.set_inspector(!panels.inspector),
            PanelCommand::ToggleMore => {
                (panels.more, panels.library, panels.inspector) = (!panels.more, false, false)
            }
        }
    }
    if folders.read().count() > 0 {
        panels.set_library(true);
        panels.section = Section::Folder;
    }
    if hunts.read().last() == Some(&HuntCommand::Start) || hauls.read().count() > 0 {
        panels.set_library(true);
        panels.section = Section::Hunt;
    }
    if studies.read().count() > 0 {
        panels.set_inspector(true);
    }
}

/// A hunt keeps most of the processor busy, so it may run only while its gallery is in view.
fn stop_hidden_hunt(
    panels: Res<SidePanels>,
    hunt: Res<Hunt>,
    file: Res<HaulFile>,
    mut commands: MessageWriter<HuntCommand>,
) {
    if hunt.is_running() && !(panels.library && panels.section == Section::Hunt && file.shown.is_none()) {
        commands.write(HuntCommand::Stop);
    }
}

/// On a phone the library fills the window, and would hide the pattern that was chosen from it.
fn close_library_after_choice(
    mut opened: MessageReader<DocumentCommand>,
    mut stamped: MessageReader<EditCommand>,
    mut files: MessageReader<PatternSource>,
    mut soups: MessageReader<OpenSoup>,
    mut floats: MessageReader<FloatPattern>,
    mut panels: ResMut<SidePanels>,
    gui: Res<Gui>,
) {
    let choices =
        opened.read().filter(|command| matches!(command, DocumentCommand::OpenFromLibrary(_))).count()
            + stamped.read().filter(|command| matches!(command, EditCommand::Stamp(_))).count()
            + files.read().filter(|source| matches!(source, PatternSource::Listed { .. })).count()
            + soups.read().count()
            + floats.read().count();
    if choices > 0 && Device::of(&gui).is_small() {
        panels.library = false;
    }
}
