//! Cells from another mode, which take over the canvas until the player wants their own back.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{
    LifeCommand,
    bench::Bench,
    document::{Document, Editor},
    speed::Speed,
};
use crate::{
    app::{
        Phase, Screen,
        ui::{
            Gui, Layer, Stage,
            widgets::{Button, Look, icon},
        },
    },
    life::{Cell, Pattern},
    wording,
};

pub fn plugin(app: &mut App) {
    app.add_message::<Guest>().init_resource::<Visiting>();
    app.add_systems(Update, welcome.in_set(Phase::Apply).run_if(on_message::<Guest>));
    app.add_systems(
        EguiPrimaryContextPass,
        offer_the_way_back.in_set(Layer::Overlay).run_if(Stage::is_set_for(Screen::Life)),
    );
}

/// Switches to Life and runs these cells there.
#[derive(Message)]
pub struct Guest {
    pub name: &'static str,
    pub cells: Vec<Cell>,
}

/// The identities of the last guest and of the player's own pattern.
#[derive(Resource, Default)]
struct Visiting(Option<(u64, u64)>);

impl Visiting {
    /// Nothing once the guest has been changed or replaced.
    fn host(&self, editor: &Editor) -> Option<u64> {
        self.0.filter(|&(guest, _)| guest == editor.identity() && !editor.is_unsaved()).map(|(_, host)| host)
    }
}

fn welcome(
    mut guests: MessageReader<Guest>,
    mut document: Document,
    mut bench: ResMut<Bench>,
    mut visiting: ResMut<Visiting>,
    mut screen: ResMut<NextState<Screen>>,
) {
    for guest in guests.read() {
        bench.clear(&mut document);
        let host = visiting.host(&document.editor).unwrap_or(document.editor.identity());
        let pattern = Pattern::from_cells(guest.cells.iter().copied());
        if pattern
            .and_then(|pattern| document.open(Pattern { name: Some(guest.name.to_owned()), ..pattern }))
            .is_ok()
        {
            // A handful of cells can be gone in a few generations.
            document.clock.speed = Speed::GENTLE;
            document.viewpoint.fit();
            visiting.0 = Some((document.editor.identity(), host));
            NextState::set_if_neq(&mut screen, Screen::Life);
        }
    }
}

fn offer_the_way_back(
    gui: Res<Gui>,
    stage: Res<Stage>,
    editor: Res<Editor>,
    visiting: Res<Visiting>,
    mut commands: MessageWriter<LifeCommand>,
) {
    let Some((host, before)) =
        visiting.host(&editor).and_then(|host| Some((host, editor.name_in_undo(host)?)))
    else {
        return;
    };
    let top = Vec2::new(stage.rect.center().x, stage.rect.min.y) / gui.zoom_factor() + Vec2::Y * 14.0;
    egui::Area::new("way back".into()).pivot(egui::Align2::CENTER_TOP).fixed_pos(top.to_array()).show(
        &gui,
        |ui| {
            let name = format!("Bring back {:.40}", wording::one_line(before));
            Button::new(icon::ARROW_U_UP_LEFT, &name).look(Look::Floating).sends(
                ui,
                &mut commands,
                LifeCommand::UndoTo(host),
            );
        },
    );
}
