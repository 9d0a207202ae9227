//! The open pattern as a document: its name, file, timeline, Undo, drafts and tabs. Apart from time passing,
//! the cells change only through [`Document`].
//!
//! | Term | Meaning |
//! |---|---|
//! | start | The generation that Reset returns to. It carries the name, author and comments (the *notes*). |
//! | origin | The cells as of the last edit. The timeline goes back no further. |
//! | change | A transaction round one edit. While it is open, time and each [`DeferringReader`] wait. |
//! | draft | A copy of an edit's result, kept on disk until it is saved or deleted. See `drafts`. |
//!
//! The tab on screen lives in ordinary resources, such as [`Editor`] and [`Viewpoint`]. Changing tab swaps
//! their contents with a hidden set in [`Tabs`].

mod changes;
mod command;
mod counters;
mod drafting;
mod drafts;
mod editor;
mod go_to;
mod labels;
mod notes;
mod preview;
mod queue;
mod rewind;
mod rule_files;
mod rule_picker;
mod saving;
mod script_runs;
mod storing;
mod switching;
mod tab_command;
mod tabs;
mod undo;
mod viewer_script;
mod viewpoint;

use bevy::prelude::*;

pub use self::{
    changes::{Document, WAITING},
    command::DocumentCommand,
    drafts::{DraftChanges, DraftContents, DraftId, Drafts, EditKind},
    editor::{Edition, Editor, name_of},
    labels::AskLabel,
    preview::Preview,
    queue::DeferringReader,
    rule_files::{install_rule, rule_sources},
    rule_picker::{grid_in_words, rule_name},
    saving::SavePoint,
    storing::{Metadata, OpenTab, Playback, StoredTab},
    tab_command::TabCommand,
    tabs::{MAX_TABS, Tabs},
    viewer_script::OpenScript,
    viewpoint::Viewpoint,
};
use crate::app::{Phase, runtime::Notices};

pub fn plugin(app: &mut App) {
    app.init_resource::<Editor>()
        .init_resource::<Viewpoint>()
        .init_resource::<Tabs>()
        .init_resource::<Drafts>();
    app.add_plugins((
        command::plugin,
        tab_command::plugin,
        notes::plugin,
        labels::plugin,
        viewer_script::plugin,
        rewind::plugin,
        go_to::plugin,
        rule_picker::plugin,
        preview::plugin,
    ));
    let note_pattern =
        |editor: Res<Editor>, mut notices: ResMut<Notices>| notices.note_pattern(editor.identity());
    app.add_systems(Update, note_pattern.after(Phase::Present));
}
