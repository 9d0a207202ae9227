//! The commands for tabs.

use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::{changes::Document, queue::DeferringReader, switching::TooManyTabs};
use crate::app::{
    Screen,
    input::commands,
    runtime::Notices,
    ui::keys::{Binding, Chord, HasShortcuts},
};

pub fn plugin(app: &mut App) {
    commands::register::<TabCommand, _>(app, &[Screen::Life], apply_commands);
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum TabCommand {
    New,
    Duplicate,
    Close,
    Reopen,
    Show(usize),
    Next,
    Previous,
}

impl HasShortcuts for TabCommand {
    const BINDINGS: &'static [Binding<Self>] = &[
        Binding::new("new-tab", &[Chord::Ctrl(Key::T), Chord::Shift(Key::T)], Self::New, "New tab"),
        Binding::new("duplicate-the-tab", &[Chord::Ctrl(Key::D)], Self::Duplicate, "Duplicate the tab"),
        Binding::new(
            "close-the-tab",
            &[Chord::Ctrl(Key::W), Chord::Shift(Key::W)],
            Self::Close,
            "Close the tab",
        ),
        Binding::new("reopen-a-closed-tab", &[Chord::Shift(Key::R)], Self::Reopen, "Reopen a closed tab"),
        Binding::new("next-tab", &[Chord::Key(Key::PageDown)], Self::Next, "Next tab"),
        Binding::new("previous-tab", &[Chord::Key(Key::PageUp)], Self::Previous, "Previous tab"),
    ];
}

fn apply_commands(
    mut queue: DeferringReader<TabCommand>,
    mut document: Document,
    mut notices: ResMut<Notices>,
) {
    while let Some(command) = queue.next(&mut document.editor) {
        if let Err(error) = apply(command, &mut document, &mut notices) {
            notices.report(&error.to_string());
        }
    }
}

fn apply(command: TabCommand, document: &mut Document, notices: &mut Notices) -> Result<(), TooManyTabs> {
    let (shown, count) = (document.tabs.shown(), document.tabs.count());
    match command {
        TabCommand::New => document.new_tab()?,
        TabCommand::Duplicate => {
            let mut copy = document.shown_tab().to_stored();
            // The copy must not overwrite the original's file or supersede its drafts.
            (copy.metadata.file, copy.metadata.drafts) = (None, None);
            copy.metadata.unsaved = document.editor.has_unsaved_work();
            document.new_tab()?;
            document.restore(copy);
        }
        TabCommand::Close => {
            let name = document.editor.name().to_owned();
            if document.close_tab() {
                notices.explain(&[format!("“{name:.60}” is kept under File, Unsaved work.")]);
                notices
                    .offer("Reopen its tab".to_owned(), |world| _ = world.write_message(TabCommand::Reopen));
            }
        }
        TabCommand::Reopen => document.reopen_tab()?,
        TabCommand::Show(index) => document.show_tab(index),
        TabCommand::Next => document.show_tab((shown + 1) % count),
        TabCommand::Previous => document.show_tab((shown + count - 1) % count),
    }
    Ok(())
}
