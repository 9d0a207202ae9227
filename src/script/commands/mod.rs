//! Golly's commands, grouped much as in its manual, which says what each one does. The comments here are about
//! what the manual leaves out. A name that begins with `_` is for `golly.py` alone.

mod analysis;
mod control;
mod editing;
mod files;
mod layers;
mod lists;
mod preferences;
mod selection;
mod user;
mod viewing;

use super::{arguments::reply, session::Command};

/// Returns every command.
pub(super) fn all() -> impl Iterator<Item = Command> {
    const DIRECTORY: &[Command] = &[("_commands", |_, _| {
        reply(all().map(|(name, _)| name).filter(|name| !name.starts_with('_')).collect::<Vec<_>>())
    })];
    let groups = [
        DIRECTORY,
        analysis::COMMANDS,
        control::COMMANDS,
        editing::COMMANDS,
        files::COMMANDS,
        layers::COMMANDS,
        lists::COMMANDS,
        preferences::COMMANDS,
        selection::COMMANDS,
        user::COMMANDS,
        viewing::COMMANDS,
    ];
    groups.into_iter().flatten().copied()
}
