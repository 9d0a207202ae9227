//! What Save means to the document: which file it may overwrite, and which work is then safe.

use std::path::Path;

use super::{changes::Document, drafts::DraftId, editor::Edition, undo::PatternFile};
use crate::{life::Format, wording};

/// Records which version of the pattern a Save is writing, since the player may edit it or change tabs before
/// the write is over.
#[derive(Clone, Copy)]
pub struct SavePoint {
    edition: Edition,
    pub generation: u128,
    /// Whether the cells are those of the last edit, and not a later generation of them.
    is_last_edit: bool,
    /// The draft that has the same cells.
    pub(super) draft: Option<DraftId>,
}

impl Document<'_> {
    pub fn save_point(&self) -> SavePoint {
        let generation = self.live.generation;
        let is_last_edit = generation == self.editor.history.origin().generation;
        let draft = self.editor.drafts.last_edit.filter(|_| is_last_edit).map(|draft| draft.id);
        SavePoint { edition: self.editor.edition(), generation, is_last_edit, draft }
    }

    /// Returns the file that Save may overwrite without asking. A file that was only opened, or that holds a
    /// drawing as it was drawn, is never overwritten with another generation: Life cannot be run backwards,
    /// so its cells would be lost.
    pub fn file_to_overwrite(&self) -> Option<&Path> {
        let path = &self.editor.file.as_ref()?.path;
        (!self.differs_from_protected_file() && Format::of_path(path).is_ok()).then_some(path)
    }

    /// Whether the pattern's file holds a protected generation other than the one on screen.
    pub fn differs_from_protected_file(&self) -> bool {
        let kept = self.editor.file.as_ref().and_then(|file| file.protected_generation);
        kept.is_some_and(|generation| generation != self.live.generation)
    }

    /// Records that `point` was written to `path`. `is_safe` means that the format left nothing out and the
    /// file is known to exist. Returns the generation of any drawing in that tab that is still unsaved.
    pub fn note_save(&mut self, path: &Path, point: SavePoint, is_safe: bool) -> Option<u128> {
        if let Some(draft) = point.draft.filter(|_| is_safe) {
            self.discard_draft(draft);
        }
        let editor = self.editors().find(|editor| editor.identity == point.edition.identity)?;
        let protected_generation = point.is_last_edit.then_some(point.generation);
        editor.file = Some(PatternFile { path: path.to_owned(), protected_generation });
        // An unnamed pattern takes its file's name, as it would if it were opened from there.
        editor.start.name.get_or_insert_with(|| wording::file_name(path));
        if point.edition != editor.edition() {
            return None;
        }
        editor.is_unsaved &= !is_safe;
        let start = editor.drafts.start.map(|_| editor.start.generation);
        start.or(editor.drafts.last_edit.map(|_| editor.history.origin().generation))
    }
}
