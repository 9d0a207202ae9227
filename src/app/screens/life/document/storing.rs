//! Converting tabs to and from the form in which they are stored between runs. `files::stored` encodes that
//! form. The serde field names here are part of the file format.

use serde::{Deserialize, Serialize};

use super::{
    changes::Document, drafts::TabDrafts, editor::Editor, tabs::Tab, undo::PatternFile, viewpoint::Viewpoint,
};
use crate::{
    app::screens::life::simulation::{Clock, Speed},
    life::{Pattern, view::View},
};

/// The view and the clock's settings.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Playback {
    /// `None` means that the view is to be fitted to the pattern.
    pub view: Option<View>,
    /// In steps per second.
    pub speed: u64,
    /// The step size in generations, where 0 stands for 1.
    #[serde(default)]
    pub step: u64,
    pub running: bool,
}

/// Everything that is stored about a tab except its patterns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Metadata {
    #[serde(flatten)]
    pub playback: Playback,
    pub file: Option<PatternFile>,
    /// Whether the pattern has changed since it was opened or saved.
    pub unsaved: bool,
    /// The generations of the start, the last edit and the cells on screen. Where two are equal, their
    /// pattern is stored once.
    pub generations: [u128; 3],
    /// Whether this tab is the one on screen.
    #[serde(default)]
    pub shown: bool,
    #[serde(default)]
    pub borrowed_notes: bool,
    /// `None` asks for new drafts of any unsaved work. Versions 1 and 2 of the file have none.
    pub drafts: Option<TabDrafts>,
}

/// One tab, as it is stored.
#[derive(Clone)]
pub struct StoredTab {
    pub metadata: Metadata,
    /// One pattern for each of [`Metadata::generations`]. The first has the name and notes.
    pub patterns: [Pattern; 3],
}

impl StoredTab {
    /// Whether the two have the same name and drafts, and their last edits the same rule, generation,
    /// population and bounds. Comparing the cells themselves could take longer than a frame.
    fn resembles(&self, other: &Self) -> bool {
        let outline = |Self { metadata, patterns: [start, edit, _] }: &Self| {
            let cells = (edit.rule, edit.generation, edit.population(), edit.cells.bounds().ok());
            (start.name.clone(), metadata.drafts, cells)
        };
        outline(self) == outline(other)
    }
}

/// A borrowed view of a tab, whether it is on screen or hidden.
pub struct OpenTab<'a> {
    pub editor: &'a Editor,
    pub cells: &'a Pattern,
    pub(super) viewpoint: &'a Viewpoint,
    clock: &'a Clock,
    is_shown: bool,
}

impl Document<'_> {
    pub fn shown_tab(&self) -> OpenTab<'_> {
        let Self { editor, live: cells, viewpoint, clock, .. } = self;
        OpenTab { editor, cells, viewpoint, clock, is_shown: true }
    }

    pub fn all_tabs(&self) -> Vec<OpenTab<'_>> {
        self.tabs.in_order(self.shown_tab(), |tab| {
            let Tab { editor, cells, viewpoint, clock } = tab;
            OpenTab { editor, cells, viewpoint, clock, is_shown: false }
        })
    }

    /// Opens stored tabs. The first replaces the pattern on screen.
    pub fn restore_tabs(&mut self, tabs: Vec<StoredTab>) {
        let shown = self.tabs.shown() + tabs.iter().position(|life| life.metadata.shown).unwrap_or(0);
        for (index, life) in tabs.into_iter().enumerate() {
            if index > 0 {
                self.add_tab();
            }
            self.restore(life);
        }
        self.show_tab(shown);
    }

    /// Appends tabs from a backup, even past the limit on tabs, and skips any that are already open. Returns
    /// how many were added.
    pub fn import_tabs(&mut self, mut tabs: Vec<StoredTab>) -> usize {
        let open: Vec<StoredTab> = self.all_tabs().iter().map(OpenTab::to_stored).collect();
        tabs.retain(|life| !open.iter().any(|open| open.resembles(life)));
        let (shown, count) = (self.tabs.shown(), tabs.len());
        self.show_tab(self.tabs.count() - 1);
        for mut life in tabs {
            // The path may be from another machine, so Save must not write to it here.
            life.metadata.file = None;
            self.add_tab();
            self.restore(life);
        }
        self.show_tab(shown);
        count
    }

    pub(super) fn restore(&mut self, StoredTab { metadata, patterns: [start, origin, now] }: StoredTab) {
        self.open(start, None);
        self.live.replace(&now);
        self.editor.revise(origin);
        self.editor.history.add_checkpoint(now);
        (self.editor.file, self.editor.is_unsaved) = (metadata.file, metadata.unsaved);
        self.editor.has_borrowed_notes = metadata.borrowed_notes;
        self.restore_drafts(metadata.drafts);
        self.set_playback(metadata.playback);
    }

    pub fn set_playback(&mut self, Playback { view, speed, step, running }: Playback) {
        self.editor.own_pace = None;
        self.clock.set_step_size(step);
        self.clock.set_speed(Speed::new(speed));
        self.clock.set_running(running);
        if let Some(view) = view {
            self.viewpoint.look_at(view);
        }
    }
}

impl OpenTab<'_> {
    pub fn playback(&self) -> Playback {
        Playback {
            view: self.viewpoint.settled_view(),
            speed: self.clock.speed().generations_per_second() as u64,
            step: self.clock.step_size(),
            running: self.clock.is_running(),
        }
    }

    /// Returns the tab in its stored form, leaving out any change that is still open.
    pub fn to_stored(&self) -> StoredTab {
        let origin = self.editor.history.origin();
        let now = self.editor.change.as_ref().map_or(self.cells, |change| &change.before.cells);
        // The tile engine can carry cells a little past the coordinate limit, where no format can hold them.
        let now = if now.cells.bounds().is_ok() { now } else { origin };
        let patterns = [&self.editor.start, origin, now].map(Pattern::clone);
        let generations = patterns.each_ref().map(Pattern::generation);
        StoredTab { metadata: Metadata { generations, ..self.metadata() }, patterns }
    }

    pub fn metadata(&self) -> Metadata {
        Metadata {
            playback: self.playback(),
            // JSON cannot hold a path that is not Unicode.
            file: self.editor.file.clone().filter(|file| file.path.to_str().is_some()),
            unsaved: self.editor.is_unsaved,
            generations: [&self.editor.start, self.editor.history.origin(), self.cells]
                .map(Pattern::generation),
            shown: self.is_shown,
            borrowed_notes: self.editor.has_borrowed_notes,
            drafts: Some(self.editor.drafts),
        }
    }
}
