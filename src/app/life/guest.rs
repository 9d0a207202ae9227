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
            widgets::{Button, icon},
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

/// The name of the last guest.
#[derive(Resource, Default)]
struct Visiting(&'static str);

fn welcome(
    mut guests: MessageReader<Guest>,
    mut document: Document,
    mut bench: ResMut<Bench>,
    mut visiting: ResMut<Visiting>,
    mut screen: ResMut<NextState<Screen>>,
) {
    for guest in guests.read() {
        bench.let_go(&mut document).ok();
        let pattern = Pattern::from_cells(guest.cells.iter().copied());
        if pattern
            .and_then(|pattern| document.open(Pattern { name: Some(guest.name.to_owned()), ..pattern }))
            .is_ok()
        {
            // A handful of cells can be gone in a few generations.
            document.clock.speed = Speed::GENTLE;
            document.viewpoint.fit();
            visiting.0 = guest.name;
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
    let Some(before) =
        editor.name_before().filter(|&before| editor.name() == visiting.0 && before != visiting.0)
    else {
        return;
    };
    let top = Vec2::new(stage.rect.center().x, stage.rect.min.y) / gui.zoom_factor() + Vec2::Y * 14.0;
    egui::Area::new("way back".into()).pivot(egui::Align2::CENTER_TOP).fixed_pos(top.to_array()).show(
        &gui,
        |ui| {
            let name = format!("Bring back {:.40}", wording::one_line(before));
            Button::new(icon::ARROW_U_UP_LEFT, &name).sends(ui, &mut commands, LifeCommand::Undo);
        },
    );
}
