//! Brings the answer that was chosen in a search's dialog into the document.

use bevy::prelude::*;

use crate::{
    app::{
        Phase,
        runtime::Notices,
        screens::life::{
            document::{DeferringReader, Document, EditKind},
            editing::InHand,
        },
        ui::Stage,
    },
    life::{Pattern, view::View},
};

pub fn plugin(app: &mut App) {
    app.add_message::<ChosenAnswer>().add_systems(Update, place.after(Phase::Input).before(Phase::Apply));
}

/// Asks for the live cells to become `base` with `replaced` taken away and `cells` added, as one edit, and with `plays`
/// to run from there.
#[derive(Message, Clone)]
pub struct ChosenAnswer {
    pub base: Pattern,
    pub replaced: Pattern,
    pub cells: Pattern,
    pub plays: bool,
}

fn place(
    mut queue: DeferringReader<ChosenAnswer>,
    mut document: Document,
    mut in_hand: ResMut<InHand>,
    mut notices: ResMut<Notices>,
    stage: Res<Stage>,
) {
    while let Some(ChosenAnswer { base, replaced, cells, plays }) = queue.next(&mut document.editor) {
        let whole = base.difference(&replaced).and_then(|kept| {
            let added = cells.cells().filter(|&cell| !kept.contains(cell));
            kept.with_states(added.map(|cell| (cell, cells.cells.state(cell))))
        });
        match whole.and_then(|whole| document.set_cells(whole.cells)) {
            Ok(sentences) => {
                notices.explain(&sentences);
                document.end_change(EditKind::Amend);
                document.clock.set_running(plays);
                *in_hand = InHand::Nothing;
                bring_into_view(&cells, &mut document, stage.rect.size());
            }
            Err(error) => notices.report(&format!("Could not put it in: {error}.")),
        }
    }
}

/// Widens the view if some of the `cells` are outside it, as an eater that is further down a stream may be.
fn bring_into_view(cells: &Pattern, document: &mut Document, stage: Vec2) {
    let seen = document.viewpoint.view.area(stage);
    let wanted = cells.bounds().map_or(seen, |bounds| bounds.union(seen));
    if wanted != seen {
        document.viewpoint.look_at(View::fitting(wanted, cells.rule.tiling(), stage, 16.0));
    }
}
