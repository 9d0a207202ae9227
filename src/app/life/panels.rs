//! How the screen is shared out round the canvas.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Panel},
};

use super::{
    ClipboardCommand, LifeCommand, LiveCells, bench::Bench, canvas::Viewpoint, clock::Clock,
    document::Editor, edit_bar, files::FileCommand, following::Following, inspector, keeping::Keeping,
    library_panel, loading::Loading, overlay, plot::Populations, pointer::Hand, recent::RecentFiles, status,
    study::Study, toolbar, unsaved::UnsavedWork, why,
};
use crate::{
    app::{
        Screen,
        screen::ShellCommand,
        settings::Settings,
        ui::{
            Gui, Layer, Stage,
            widgets::{panel_frame, side_panel},
        },
    },
    life::Bounds,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Panels>();
    app.add_systems(OnEnter(Screen::Life), open_panels_that_fit.run_if(run_once));
    app.add_systems(EguiPrimaryContextPass, show_panels.in_set(Layer::Panels).run_if(in_state(Screen::Life)));
}

/// Which side panels are open.
#[derive(Resource, Default)]
#[expect(clippy::struct_excessive_bools, reason = "each stands alone")]
pub struct Panels {
    pub library: bool,
    pub inspector: bool,
    /// In a narrow window, the two would leave too little of the canvas.
    has_room_for_both: bool,
    starts_search: bool,
}

impl Panels {
    pub fn toggle_library(&mut self) {
        self.library ^= true;
        self.inspector &= self.has_room_for_both || !self.library;
    }

    pub fn search_library(&mut self) {
        if !self.library {
            self.toggle_library();
        }
        self.starts_search = true;
    }

    pub fn toggle_inspector(&mut self) {
        self.inspector ^= true;
        self.library &= self.has_room_for_both || !self.inspector;
    }

    pub fn show_inspector(&mut self) {
        if !self.inspector {
            self.toggle_inspector();
        }
    }
}

/// What the panels mirror.
#[derive(SystemParam)]
pub struct Shown<'w> {
    pub clock: Res<'w, Clock>,
    pub hand: Res<'w, Hand>,
    pub editor: Res<'w, Editor>,
    pub recent: Res<'w, RecentFiles>,
    pub cells: Res<'w, LiveCells>,
    pub viewpoint: Res<'w, Viewpoint>,
    pub loading: Res<'w, Loading>,
    pub bench: Res<'w, Bench>,
    pub keeping: Res<'w, Keeping>,
    pub unsaved: Res<'w, UnsavedWork>,
    pub study: Res<'w, Study>,
    pub following: Res<'w, Following>,
    pub populations: Res<'w, Populations>,
}

/// Where the panels' buttons write.
#[derive(SystemParam)]
pub struct Writers<'w> {
    pub life: MessageWriter<'w, LifeCommand>,
    pub file: MessageWriter<'w, FileCommand>,
    pub clipboard: MessageWriter<'w, ClipboardCommand>,
    pub shell: MessageWriter<'w, ShellCommand>,
}

impl Shown<'_> {
    pub fn selected_area(&self) -> Option<Bounds> {
        self.bench.selected_area(self.editor.revision(), self.cells.generation())
    }
}

fn open_panels_that_fit(mut panels: ResMut<Panels>, window: Single<&Window>) {
    *panels = Panels { library: window.width() >= 1000.0, inspector: window.width() >= 1200.0, ..default() };
}

fn show_panels(
    gui: Res<Gui>,
    shown: Shown,
    mut panels: ResMut<Panels>,
    mut stage: ResMut<Stage>,
    mut settings: ResMut<Settings>,
    mut browsing: Local<library_panel::Browsing>,
    mut commands: Writers,
) {
    let ui = &mut gui.root();
    panels.has_room_for_both = ui.available_width() >= 1000.0;
    panels.library &= panels.has_room_for_both || !panels.inspector;
    Panel::top("toolbar")
        .frame(panel_frame(ui, 10, 9))
        .show(ui, |ui| toolbar::show(ui, &shown, &panels, &mut commands));
    Panel::bottom("status").frame(panel_frame(ui, 10, 2)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.add_space(4.0);
        status::timeline(ui, &shown, &mut commands.life);
        ui.horizontal(|ui| status::line(ui, &shown, &mut commands.life, &mut commands.shell));
    });
    if panels.library {
        let starts_search = std::mem::take(&mut panels.starts_search);
        side_panel(Panel::left("library"), 280.0, panel_frame(ui, 8, 8)).show(ui, |ui| {
            library_panel::show(ui, &mut browsing, starts_search, shown.editor.name(), &mut commands.life)
        });
    }
    if panels.inspector {
        side_panel(Panel::right("inspector"), 256.0, panel_frame(ui, 14, 12)).show(ui, |ui| {
            let mut edited = *settings;
            egui::ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| inspector::show(ui, &shown, &mut edited, &mut commands.life));
            settings.set_if_neq(edited);
        });
    }

    let canvas = ui.available_rect_before_wrap();
    stage.set_if_neq(Stage::new(&gui, canvas, Screen::Life));
    overlay::grid_edge(ui, canvas, &shown);
    overlay::selection(ui, canvas, &shown);
    overlay::cursor(ui, &shown);
    why::show(ui, canvas, &shown);
    if !edit_bar::show(ui, canvas, &shown, &mut commands.life, &mut commands.clipboard) {
        overlay::advise(ui, canvas, &shown);
    }
}
