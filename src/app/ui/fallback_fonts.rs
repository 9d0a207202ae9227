//! Loads system fonts on demand for characters that the embedded fonts lack, such as Chinese in a file
//! name.

use bevy::{platform::collections::HashSet, prelude::*};
use bevy_egui::{
    EguiFullOutput, EguiPostUpdateSet,
    egui::{
        self, FontData, FontFamily, FontId,
        epaint::text::{FontInsert, FontPriority, InsertFontFamily},
    },
};

use super::{Gui, style::bold};
use crate::{
    app::runtime::job::{Job, Jobs},
    platform::{Font, fonts},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        add_fonts.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput),
    );
}

/// Scans the text that egui has just drawn for missing glyphs, and starts a job to find fonts that have
/// them. Installs those fonts when the job is over.
fn add_fonts(
    output: Single<&EguiFullOutput>,
    mut seen: Local<HashSet<char>>,
    mut search: Local<Option<Job<Vec<Font>>>>,
    gui: Res<Gui>,
    jobs: Res<Jobs>,
) {
    if search.is_some() {
        for Font { name, file, index } in Job::collect(&mut search).unwrap_or_default() {
            let families = [FontFamily::Proportional, bold(0.0).family]
                .map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
            let data = FontData { index, ..FontData::from_owned(file) };
            gui.add_font(FontInsert::new(&name, data, families.into()));
        }
        return;
    }
    let texts = output.iter().flat_map(|output| &output.shapes).filter_map(|clipped| match &clipped.shape {
        egui::Shape::Text(text) => Some(text.galley.text()).filter(|text| !text.is_ascii()),
        _ => None,
    });
    let is_icon = |letter: char| ('\u{e000}'..='\u{f8ff}').contains(&letter);
    let missing: Vec<char> = (texts.flat_map(str::chars))
        .filter(|&letter| !letter.is_ascii() && !is_icon(letter) && seen.insert(letter))
        .filter(|&letter| !gui.fonts_mut(|fonts| fonts.has_glyph(&FontId::default(), letter)))
        .collect();
    if !missing.is_empty() {
        *search = Some(jobs.start(async move |_| fonts::fonts_covering(missing)));
    }
}
