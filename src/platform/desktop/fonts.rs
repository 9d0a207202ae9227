//! Finds installed fonts, as fallbacks for characters that the built-in fonts lack.

use fontdb::{Database, Style, Weight};

use crate::platform::types::Font;

/// Returns a few installed fonts that together cover as many of `letters` as possible. This is slow, because
/// it reads the header of every installed font.
pub fn fonts_covering(mut letters: Vec<char>) -> Vec<Font> {
    let mut installed = Database::new();
    installed.load_system_fonts();
    let mut faces: Vec<_> = installed.faces().collect();
    // Prefer upright, regular, proportional, sans-serif faces.
    faces.sort_by_key(|face| {
        let is_sans = face.post_script_name.contains("Sans");
        (face.style != Style::Normal, face.weight.0.abs_diff(Weight::NORMAL.0), face.monospaced, !is_sans)
    });
    let mut fonts = Vec::new();
    for face in faces {
        let font = installed.with_face_data(face.id, |file, index| {
            let (glyphs, before) = (ttf_parser::Face::parse(file, index).ok()?, letters.len());
            // A glyph without an outline is a bitmap, which egui cannot draw.
            letters.retain(|&letter| {
                glyphs.glyph_index(letter).and_then(|id| glyphs.glyph_bounding_box(id)).is_none()
            });
            (letters.len() < before).then(|| Font {
                name: face.post_script_name.clone(),
                file: file.to_vec(),
                index,
            })
        });
        fonts.extend(font.flatten());
        if letters.is_empty() {
            break;
        }
    }
    fonts
}
