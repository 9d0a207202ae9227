//! Runs the marks of a game of tic-tac-toe as Life cells. They replace the player's own pattern, and a banner
//! offers to bring that back.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{changes::Document, command::DocumentCommand, editor::Editor, queue::DeferringReader};
use crate::{
    app::{
        Phase, Screen,
        screens::{common::shell::ShellCommand, life::simulation::Speed},
        ui::{
            Gui, Stage, UiLayer,
            widgets::{Button, equal_width, icon},
        },
    },
    life::{Cell, Pattern},
    wording,
};

pub fn plugin(app: &mut App) {
    app.add_message::<Preview>().init_resource::<Previewing>();
    app.add_systems(Update, open_preview.in_set(Phase::Apply));
    app.add_systems(
        EguiPrimaryContextPass,
        offer_the_way_back.in_set(UiLayer::Overlay).run_if(Stage::is_laid_out_for(Screen::Life)),
    );
}

/// Switches to Life and runs these cells there.
#[derive(Message, Clone)]
pub struct Preview {
    pub name: &'static str,
    pub cells: Vec<Cell>,
}

/// The identities of the last preview and of the player's own pattern.
#[derive(Resource, Default)]
struct Previewing(Option<(u64, u64)>);

impl Previewing {
    /// Returns the identity of the pattern that the preview replaced, unless the preview has since been
    /// edited or replaced itself.
    fn replaced(&self, editor: &Editor) -> Option<u64> {
        self.0
            .filter(|&(preview, _)| preview == editor.identity() && !editor.is_unsaved())
            .map(|(_, own)| own)
    }
}

fn open_preview(
    mut queue: DeferringReader<Preview>,
    mut document: Document,
    mut previewing: ResMut<Previewing>,
    mut screen: ResMut<NextState<Screen>>,
) {
    while let Some(Preview { name, cells }) = queue.next(&mut document.editor) {
        let Ok(pattern) = Pattern::from_cells(cells) else { continue };
        let own = previewing.replaced(&document.editor).unwrap_or(document.editor.identity());
        document.open(Pattern { name: Some(name.to_owned()), ..pattern }, None);
        // Run slowly, since a handful of cells can be gone in a few generations.
        document.clock.set_speed(Speed::GENTLE);
        document.viewpoint.fit();
        previewing.0 = Some((document.editor.identity(), own));
        NextState::set_if_neq(&mut screen, Screen::Life);
    }
}

fn offer_the_way_back(
    gui: Res<Gui>,
    stage: Res<Stage>,
    editor: Res<Editor>,
    previewing: Res<Previewing>,
    mut commands: Commands,
) {
    let Some((own, before)) =
        previewing.replaced(&editor).and_then(|own| Some((own, editor.name_in_undo(own)?)))
    else {
        return;
    };
    // A sheet on a phone can leave too little of the canvas.
    let room = stage.rect.size() / gui.zoom_factor();
    if room.x < 240.0 || room.y < 100.0 {
        return;
    }
    let top = Vec2::new(stage.rect.center().x, stage.rect.min.y) / gui.zoom_factor() + Vec2::Y * 14.0;
    let name = format!("Bring back {:.40}", wording::one_line(before));
    let undo = DocumentCommand::UndoTo(own);
    let banner = egui::Area::new("way back".into()).pivot(egui::Align2::CENTER_TOP).fixed_pos(top.to_array());
    banner.show(&gui, |ui| {
        egui::Frame::popup(ui.style()).inner_margin(10).show(ui, |ui| {
            ui.set_width((room.x - 36.0).min(540.0));
            ui.label("Each mark is now a live cell. Will they last?");
            let width = equal_width(ui, if room.x < 440.0 { 1 } else { 2 }).floor();
            ui.horizontal_wrapped(|ui| {
                if Button::new(icon::HASH, "Back to tic-tac-toe").width(width).show(ui).clicked() {
                    commands.write_message(undo);
                    commands.write_message(ShellCommand::Show(Screen::TicTacToe));
                }
                Button::new(icon::ARROW_U_UP_LEFT, &name).width(width).show_and_send(ui, &mut commands, undo);
            });
        });
    });
}
