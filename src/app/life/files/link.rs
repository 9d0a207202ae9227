//! The pattern in a link: its view and speed as one line of JSON, and then a pattern file.

use bevy::prelude::*;

use super::{restore::Restoring, source::Source};
use crate::{
    app::{
        Phase, Screen,
        life::document::{Document, Playback},
        link::{self, LinkError, Links},
    },
    life::{Format, format, limit::Memory},
    progress::Progress,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, exchange_links.after(Phase::Apply).before(Phase::Present));
}

fn exchange_links(
    mut links: Links,
    mut waiting: Local<Option<Vec<u8>>>,
    mut sources: MessageWriter<Source>,
    document: Document,
    restoring: Res<Restoring>,
) {
    links.copy_if_asked(Screen::Life, || write(&document));
    *waiting = links.followed(Screen::Life).or(waiting.take());
    // The player's own pattern comes back first, so that it is kept when this one takes its place.
    match waiting.take_if(|_| !restoring.is_busy()).map(|state| read(&state)) {
        Some(Some(source)) => _ = sources.write(source),
        Some(None) => LinkError::Damaged.report(&mut links.notices),
        None => {}
    }
}

/// Macrocell is for what is too large as RLE.
fn write(document: &Document) -> Option<Vec<u8>> {
    let (pattern, most) = (document.pattern(), link::MOST_BYTES as u64 - 1000);
    [Format::Rle, Format::Macrocell].into_iter().find_map(|format| {
        let mut state = [serde_json::to_vec(&document.shown_tab().playback()).ok()?, vec![b'\n']].concat();
        format::write(&pattern, &mut state, format, most, Memory::default(), &Progress::default()).ok()?;
        Some(state)
    })
}

fn read(state: &[u8]) -> Option<Source> {
    let (playback, text) = str::from_utf8(state).ok()?.split_once('\n')?;
    Some(Source::Link(text.to_owned(), serde_json::from_str::<Playback>(playback).ok()?))
}
