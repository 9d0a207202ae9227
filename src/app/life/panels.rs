//! How the screen is shared out round the canvas, and the status line below it.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align, Layout, Panel, RichText, Ui, vec2},
};

use super::{
    LifeCommand, LiveCells, canvas::Viewpoint, clock::Clock, document::Editor, files::FileCommand, inspector,
    library_panel, loading::Loading, overlay, pointer::Hand, recent::RecentFiles, toolbar,
};
use crate::{
    app::{
        Screen,
        screen::{Dialog, ShellCommand},
        ui::{
            Gui, Layer, Stage,
            widgets::{self, Button, Look, bold, icon, panel_frame},
        },
    },
    wording::grouped,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Panels>();
    app.add_systems(OnEnter(Screen::Life), open_panels_that_fit.run_if(run_once));
    app.add_systems(EguiPrimaryContextPass, show_panels.in_set(Layer::Panels).run_if(in_state(Screen::Life)));
}

/// Which side panels are open.
#[derive(Resource, Default)]
pub struct Panels {
    pub library: bool,
    pub inspector: bool,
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
}

fn open_panels_that_fit(mut panels: ResMut<Panels>, window: Single<&Window>) {
    *panels = Panels { library: window.width() >= 1000.0, inspector: window.width() >= 1200.0 };
}

fn show_panels(
    gui: Res<Gui>,
    shown: Shown,
    panels: Res<Panels>,
    mut stage: ResMut<Stage>,
    mut life: MessageWriter<LifeCommand>,
    mut file: MessageWriter<FileCommand>,
    mut shell: MessageWriter<ShellCommand>,
) {
    let ui = &mut gui.root();
    Panel::top("toolbar")
        .frame(panel_frame(ui, 10, 9))
        .show(ui, |ui| toolbar::show(ui, &shown, &panels, &mut life, &mut file, &mut shell));
    Panel::bottom("status")
        .frame(panel_frame(ui, 10, 2))
        .show(ui, |ui| ui.horizontal(|ui| status_line(ui, &shown, &mut life, &mut shell)));
    let side = |panel: Panel, width: f32, frame| panel.resizable(false).exact_size(width).frame(frame);
    if panels.library {
        side(Panel::left("library"), 244.0, panel_frame(ui, 8, 4)).show(ui, |ui| {
            egui::ScrollArea::vertical()
                .show(ui, |ui| library_panel::show(ui, shown.editor.name(), &mut life));
        });
    }
    if panels.inspector {
        side(Panel::right("inspector"), 256.0, panel_frame(ui, 16, 14)).show(ui, |ui| {
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| inspector::show(ui, &shown));
        });
    }

    let canvas = ui.available_rect_before_wrap();
    stage.set_if_neq(Stage::new(&gui, canvas, Screen::Life));
    overlay::grid_edge(ui, canvas, &shown);
    overlay::advise(ui, canvas, &shown);
}

fn status_line(
    ui: &mut Ui,
    shown: &Shown,
    commands: &mut MessageWriter<LifeCommand>,
    shell: &mut MessageWriter<ShellCommand>,
) {
    let view = shown.viewpoint.view;
    let figure = |ui: &mut Ui, name: &str, value: u128| {
        // A width that changes only with the number of digits keeps what follows from shaking.
        let text = if value < 10_u128.pow(13) { grouped(value) } else { format!("{:.4e}", value as f64) };
        let size = vec2(86.0 + 10.0 * text.len().max(5) as f32, ui.available_height());
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_width(size.x);
            ui.label(RichText::new(name).small().weak());
            ui.label(RichText::new(text).font(bold(15.0)));
        });
    };
    Button::icon_only(icon::FLAG_CHECKERED, "Go to generation").sends(ui, commands, LifeCommand::AskWhereTo);
    egui::Sides::new().height(widgets::CONTROL_HEIGHT).shrink_left().truncate().show(
        ui,
        |ui| {
            figure(ui, "Generation", shown.cells.generation());
            figure(ui, "Population", shown.cells.len());
            if let Some(cell) = shown.hand.pointed(&view) {
                ui.label(
                    RichText::new(format!("x {}   y {}", grouped(cell.x), grouped(cell.y))).small().weak(),
                );
            }
        },
        |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let rule = shown.cells.rule().to_string();
            let short = if rule.len() > 18 { format!("{rule:.16}…") } else { rule };
            let button = Button::new(icon::SLIDERS_HORIZONTAL, &short).look(Look::Quiet).show(ui);
            if button.on_hover_text("Change the rule").clicked() {
                shell.write(ShellCommand::Toggle(Dialog::Rule));
            }
            Button::icon_only(icon::CORNERS_OUT, "Fit").sends(ui, commands, LifeCommand::Fit);
            Button::icon_only(icon::MAGNIFYING_GLASS_PLUS, "Zoom in").sends(
                ui,
                commands,
                LifeCommand::ZOOM_IN,
            );
            Button::icon_only(icon::MAGNIFYING_GLASS_MINUS, "Zoom out").sends(
                ui,
                commands,
                LifeCommand::ZOOM_OUT,
            );
            let zoom = if view.scale() >= 0.95 {
                format!("Zoom {:.0}:1", view.scale())
            } else {
                format!("Zoom 1:{}", grouped(view.scale().recip().round() as u64))
            };
            ui.add_space(4.0);
            ui.label(RichText::new(zoom).small().weak()).on_hover_text("Pixels to cells");
        },
    );
}
