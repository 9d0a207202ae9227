//! Turning the names that people give patterns, such as `c/2 ship` and `gun v1.2`, into names of files.

use std::path::{Path, PathBuf};

use crate::life::Format;

/// Returns a file name, without an extension, for the pattern `name`. The result cannot lead out of a folder.
pub fn file_stem_for(name: &str) -> String {
    // A pattern with no name of its own is named after its file, so strip any pattern extensions.
    let mut stem = name;
    while let Some((rest, extension)) = stem.rsplit_once('.')
        && Format::EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension))
    {
        stem = rest;
    }
    let is_safe = |c: char| c.is_alphanumeric() || " -_'.,".contains(c);
    let safe = format!("{:.40}", stem.replace(|c| !is_safe(c), "_"));
    // A dot at the start would hide the file, and Windows drops dots and spaces at the end.
    Some(safe.trim_matches(['.', ' '])).filter(|stem| !stem.is_empty()).unwrap_or("pattern").to_owned()
}

/// Treats the slashes in `path` that follow no existing folder as part of the file's name, and writes them as
/// `_`.
pub fn with_slashes_in_name(path: &Path) -> PathBuf {
    let folder = path.ancestors().skip(1).find(|folder| folder.is_dir()).unwrap_or(Path::new(""));
    match path.strip_prefix(folder) {
        // An absolute path whose very first folder does not exist is a mistake, and is left to fail.
        Ok(rest) if rest.iter().count() > 1 && !(folder.has_root() && folder.parent().is_none()) => {
            folder.join(rest.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("_"))
        }
        _ => path.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stem_keeps_its_dots_and_loses_only_a_pattern_extension() {
        let names = ["gun v1.2", "c/2 ship", "glider.RLE.gz", "../../x", "...", "p46.rle, edited"];
        let stems = ["gun v1.2", "c_2 ship", "glider", "_.._x", "pattern", "p46.rle, edited"];
        assert_eq!(names.map(file_stem_for), stems);
    }
}
