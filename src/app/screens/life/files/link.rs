//! Puts the pattern in a shareable link, and opens such links. The payload is one line of JSON with the view
//! and the speed, followed by a pattern file.

use bevy::prelude::*;

use super::{restore::Restoring, shared_view::SharedView, source::PatternSource};
use crate::{
    app::{
        Phase, Screen,
        input::link::{self, LinkError, Links},
        screens::life::document::Document,
        ui::Stage,
    },
    life::{Format, Pattern, format, library, limit::Memory},
    progress::Progress,
};

pub fn plugin(app: &mut App) {
    app.add_message::<SharePattern>().add_systems(Update, share.after(Phase::Apply).before(Phase::Present));
    app.add_systems(Update, exchange_links.after(Phase::Apply).before(Phase::Present));
}

/// Asks for a link to be copied that plays this pattern at one generation a second. It holds the pattern's notes, and so
/// its script.
#[derive(Message)]
pub struct SharePattern(pub Pattern);

fn share(mut asked: MessageReader<SharePattern>, mut links: Links) {
    if let Some(SharePattern(pattern)) = asked.read().last() {
        links.copy(Screen::Life, write(pattern, SharedView::SLOWLY));
    }
}

fn exchange_links(
    mut links: Links,
    mut waiting: Local<Option<Vec<u8>>>,
    mut sources: MessageWriter<PatternSource>,
    document: Document,
    restoring: Res<Restoring>,
    stage: Res<Stage>,
) {
    links.copy_if_asked(Screen::Life, || {
        write(&without_private_notes(document.pattern()), SharedView::of(&document, stage.rect.size()))
    });
    *waiting = links.followed(Screen::Life).or(waiting.take());
    // Wait until the player's tabs are restored, so that their pattern is kept when this one replaces it.
    match waiting.take_if(|_| !restoring.is_busy()).map(|state| read(&state)) {
        Some(Some(source)) => _ = sources.write(source),
        Some(None) => LinkError::Damaged.report(&mut links.notices),
        None => {}
    }
}

/// Returns the payload as RLE, or as Macrocell if RLE is too large, or `None` if both are.
fn write(pattern: &Pattern, view: SharedView) -> Option<Vec<u8>> {
    let max_bytes = link::MAX_BYTES as u64 - 1000;
    [Format::Rle, Format::Macrocell].into_iter().find_map(|format| {
        let mut state = [serde_json::to_vec(&view).ok()?, vec![b'\n']].concat();
        format::write(pattern, &mut state, format, max_bytes, Memory::default(), &Progress::default())
            .ok()?;
        Some(state)
    })
}

/// Removes the notes but for the labels, unless they are the library's. The sender cannot see what a link holds, and a name may
/// be that of a private file.
fn without_private_notes(pattern: Pattern) -> Pattern {
    let is_public = library::entries().map(|entry| &entry.pattern).any(|known| {
        (&known.name, &known.author, &known.comments) == (&pattern.name, &pattern.author, &pattern.comments)
    });
    if is_public {
        return pattern;
    }
    let labels = pattern.viewer_script().labels;
    let bare = pattern.with_notes_of(&Pattern::default());
    labels
        .iter()
        .filter(|label| label.generations == (0..=u64::MAX))
        .fold(bare, |pattern, label| pattern.with_label(label.cell, label.zoom, &label.text))
}

fn read(state: &[u8]) -> Option<PatternSource> {
    let (view, text) = str::from_utf8(state).ok()?.split_once('\n')?;
    Some(PatternSource::Link(text.to_owned(), serde_json::from_str(view).ok()?))
}
