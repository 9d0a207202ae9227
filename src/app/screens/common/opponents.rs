//! The list of opponents beside a board, and what other screens ask of the Friends screen.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::{
    app::ui::{lists, widgets},
    online::game::GameKind,
};

/// A request to open one of the Friends screen's dialogs. It is a message because that screen is built from
/// the others, so they cannot call it.
#[derive(Message, Clone, Copy)]
pub enum FriendRequest {
    NewGame(GameKind),
    ChooseServer,
}

/// Shows a drop-down list of `opponents`, and returns the one that was just picked. The list ends with a friend
/// who is elsewhere, which offers to start a game of this `kind` on the Friends screen.
pub fn picker<T: Copy + PartialEq>(
    ui: &mut Ui,
    commands: &mut Commands,
    kind: GameKind,
    current: T,
    opponents: impl Iterator<Item = T>,
    name: impl Fn(T) -> &'static str,
) -> Option<T> {
    widgets::caption(ui, "Opponent");
    let options = opponents.map(|opponent| (Some(opponent), name(opponent).to_owned()));
    let options = options.chain([(None, "A friend elsewhere…".to_owned())]);
    let picked = lists::drop_down(ui, "Choose the opponent", name(current), &Some(current), options)?;
    if picked.is_none() {
        commands.write_message(FriendRequest::NewGame(kind));
    }
    picked
}
