//! What surrounds the canvas: the library, the inspector and the status line, under the toolbar.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align, Align2, CursorIcon, FontId, Layout, Panel, RichText, Sense, Ui, vec2},
};

use super::{
    LifeCommand, LiveCells,
    canvas::Viewpoint,
    clock::Clock,
    document::Editor,
    loading::Loading,
    pointer::{Hand, Tool},
    toolbar,
};
use crate::{
    app::{
        Screen,
        screen::ShellCommand,
        ui::{
            Gui, Layer, Palette, Stage,
            widgets::{self, Button, bold, icon, panel_frame},
        },
    },
    life::{self, Pattern, library},
    wording::{self, grouped},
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
    cells: Res<'w, LiveCells>,
    viewpoint: Res<'w, Viewpoint>,
    loading: Res<'w, Loading>,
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
    mut shell: MessageWriter<ShellCommand>,
) {
    let ui = &mut gui.root();
    Panel::top("toolbar")
        .frame(panel_frame(ui, 10, 9))
        .show(ui, |ui| toolbar::show(ui, &shown, &panels, &mut life, &mut shell));
    Panel::bottom("status").frame(panel_frame(ui, 12, 2)).show(ui, |ui| status_line(ui, &shown, &mut life));
    let side = |panel: Panel, width: f32, frame| panel.resizable(false).exact_size(width).frame(frame);
    if panels.library {
        side(Panel::left("library"), 244.0, panel_frame(ui, 8, 4)).show(ui, |ui| {
            egui::ScrollArea::vertical().show(ui, |ui| library_list(ui, shown.editor.name(), &mut life));
        });
    }
    if panels.inspector {
        side(Panel::right("inspector"), 256.0, panel_frame(ui, 16, 14)).show(ui, |ui| {
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| inspector(ui, &shown));
        });
    }

    let canvas = ui.available_rect_before_wrap();
    stage.set_if_neq(Stage::new(&gui, canvas, Screen::Life));
    advise(ui, canvas, &shown);
}

fn status_line(ui: &mut Ui, shown: &Shown, commands: &mut MessageWriter<LifeCommand>) {
    let view = shown.viewpoint.view;
    let figure = |ui: &mut Ui, name: &str, value: u128| {
        // A width that changes only with the number of digits keeps what follows from shaking.
        let text = grouped(value);
        let size = vec2(86.0 + 10.0 * text.len().max(5) as f32, ui.available_height());
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_width(size.x);
            ui.label(RichText::new(name).small().weak());
            ui.label(RichText::new(text).font(bold(15.0)));
        });
    };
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
            ui.label(RichText::new(life::RULE).small().weak()).on_hover_text("Conway's rule");
            ui.add_space(10.0);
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

fn library_list(ui: &mut Ui, current: &str, commands: &mut MessageWriter<LifeCommand>) {
    ui.spacing_mut().item_spacing.y = 2.0;
    for shelf in library::SHELVES.iter() {
        egui::Frame::new()
            .inner_margin(egui::Margin::symmetric(6, 4))
            .show(ui, |ui| widgets::caption(ui, shelf.title));
        for pattern in &shelf.patterns {
            let name = pattern.name().unwrap_or_default();
            if library_entry(ui, pattern, name, name == current).clicked() {
                commands.write(LifeCommand::OpenFromLibrary(name));
            }
        }
    }
}

fn library_entry(ui: &mut Ui, pattern: &Pattern, name: &str, is_current: bool) -> egui::Response {
    let palette = Palette::of(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 44.0), Sense::click());
    response.widget_info(|| egui::WidgetInfo::selected(egui::WidgetType::Button, true, is_current, name));
    if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, widgets::RADIUS, palette.hovered);
    } else if is_current {
        ui.painter().rect_filled(rect, widgets::RADIUS, palette.chosen());
    }
    let picture = egui::Rect::from_min_size(rect.min + vec2(4.0, 4.0), vec2(44.0, 36.0));
    ui.painter().rect_filled(picture, 6, palette.canvas);
    widgets::paint_pattern(ui, pattern, picture.shrink(4.0), 6.0);
    let font = if is_current { bold(14.5) } else { FontId::proportional(14.5) };
    ui.painter().text(picture.right_center() + vec2(9.0, 0.0), Align2::LEFT_CENTER, name, font, palette.text);
    response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(pattern.comments.join(" "))
}

fn inspector(ui: &mut Ui, shown: &Shown) {
    // Laying out a file's whole text on every frame could take longer than the frame.
    const MOST_SHOWN: usize = 6000;
    let start = shown.editor.start();
    ui.label(RichText::new(format!("{:.200}", wording::one_line(shown.editor.name()))).font(bold(19.0)));
    if let Some(author) = &start.author {
        ui.label(RichText::new(format!("{:.200}", wording::one_line(author))).small().weak());
    }
    let mut notes = start.comments.iter().flat_map(|line| line.chars().chain(['\n']));
    let text: String = notes.by_ref().take(MOST_SHOWN).collect();
    if !text.trim().is_empty() {
        ui.label(RichText::new(format!("{}{}", text.trim(), notes.next().map_or("", |_| "…"))).size(14.5));
    }

    if let Some(bounds) = shown.cells.bounds() {
        widgets::caption(ui, "Size");
        ui.label(format!("{} × {} cells", grouped(bounds.width), grouped(bounds.height)));
    }
    widgets::caption(ui, "The rules");
    for rule in [
        "A live cell with fewer than two live neighbours dies.",
        "With two or three, it lives on.",
        "With more than three, it dies.",
        "A dead cell with exactly three comes to life.",
    ] {
        ui.label(RichText::new(rule).size(14.5));
    }
}

/// Says what to do when the canvas alone does not, and shows the tool in the cursor.
fn advise(ui: &Ui, canvas: egui::Rect, shown: &Shown) {
    let view = shown.viewpoint.view;
    let tool = shown.hand.working_tool(&view);
    let is_pointing = shown.hand.pointed(&view).is_some();
    if is_pointing {
        ui.ctx().set_cursor_icon(match tool {
            Tool::Pan if shown.hand.is_dragging() => CursorIcon::Grabbing,
            Tool::Pan => CursorIcon::Grab,
            Tool::Pencil | Tool::Eraser => CursorIcon::Crosshair,
        });
    }

    let advice = if let Some(name) = shown.loading.name() {
        format!("Opening {:.60}…", wording::one_line(name))
    } else if shown.cells.is_empty() {
        "Draw some cells, then press Play".to_owned()
    } else if is_pointing && tool != shown.hand.tool && !shown.hand.is_dragging() {
        "Zoom in to draw".to_owned()
    } else {
        return;
    };
    let palette = Palette::of(ui);
    let text = ui.painter().layout_no_wrap(advice, FontId::proportional(15.5), palette.text);
    let pill = egui::Rect::from_center_size(
        canvas.center_bottom() - vec2(0.0, 36.0),
        text.size() + vec2(32.0, 18.0),
    );
    ui.painter().rect(pill, 18, palette.panel, (1.0, palette.outline), egui::StrokeKind::Inside);
    ui.painter().galley(pill.center() - text.size() / 2.0, text, palette.text);
}
