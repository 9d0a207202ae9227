//! The text formats that cells can be copied to the clipboard in.

use crate::{
    life::{Format, Pattern, analysis, format, limit::Memory},
    platform::page,
    progress::Progress,
};

/// X11 transfers less than 16 MiB at once, and other programs struggle with more.
const MAX_BYTES: u64 = 15 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CopyFormat {
    Rle,
    Plaintext,
    Apgcode,
    ForumPost,
    Html,
}

impl CopyFormat {
    /// Every format, with its name and description in the Copy as dialog.
    pub const ALL: [(Self, &str, &str); 5] = [
        (Self::Rle, "RLE", "The usual short text for a pattern, which every Life program can paste."),
        (Self::ForumPost, "Forum post", "The same text in a code block, for the ConwayLife forums."),
        (Self::Html, "Web page", "HTML that shows the pattern in a small player, on any page."),
        (Self::Plaintext, "Plaintext", "A picture in dots and Os."),
        (Self::Apgcode, "apgcode", "A one-word name that spells out a repeating pattern, as on Catagolue."),
    ];

    /// Returns the text to copy and a confirmation for the player, or else a clause that says what went
    /// wrong.
    pub fn write(self, pattern: Pattern, progress: &Progress) -> Result<(String, String), String> {
        let text = |pattern: &Pattern, format| {
            let mut text = Vec::new();
            format::write(pattern, &mut text, format, MAX_BYTES, Memory::default(), progress)
                .map_err(|error| error.to_string())?;
            Ok::<_, String>(String::from_utf8_lossy(&text).into_owned())
        };
        Ok(match self {
            Self::Rle => {
                (text(&pattern, Format::Rle)?, "Copied, as text that any Life program can paste.".to_owned())
            }
            Self::Plaintext => {
                let pattern = from_the_origin(pattern);
                let loss = Format::Plaintext.loss(&pattern).unwrap_or_default();
                (text(&pattern, Format::Plaintext)?, format!("Copied as plaintext. {loss}"))
            }
            Self::Apgcode => {
                let code = analysis::apgcode_of(&pattern).ok_or(
                    "only a small still life, oscillator or spaceship under a two-state or Generations rule has an apgcode",
                )?;
                let code = analysis::readable_apgcode(&code, pattern.rule);
                let sentence = format!("Copied {code:.60}.");
                (code, sentence)
            }
            Self::ForumPost => {
                // Break up any `[/code]` in the pattern's comments, which would end the block early.
                let rle = text(&from_the_origin(pattern), Format::Rle)?.replace("[/", "[ /");
                (format!("[code]\n{rle}[/code]\n"), "Copied as a forum post.".to_owned())
            }
            Self::Html => {
                let rle = text(&from_the_origin(pattern), Format::Rle)?;
                let script = as_html(&format!("{}viewer.js", site_folder()));
                let html = format!(
                    "<script src=\"{script}\" defer></script>\n<ninefold-viewer>\n{}</ninefold-viewer>\n",
                    as_html(&rle)
                );
                (html, "Copied as HTML, to paste into a web page.".to_owned())
            }
        })
    }
}

/// Escapes `text`, so that it stays text in an element or a quoted attribute.
fn as_html(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

/// Returns the address of the folder that has the site, which is empty if a desktop program knows of none.
fn site_folder() -> String {
    let mut address = page::link_to("");
    address.truncate(address.find(['?', '#']).unwrap_or(address.len()));
    address.truncate(address.rfind('/').map_or(0, |slash| slash + 1));
    address
}

/// Moves `pattern` to the origin and to generation 0, since its position and age mean nothing where it is
/// pasted. Under a rule whose background flashes, the generation keeps its parity.
pub fn from_the_origin(mut pattern: Pattern) -> Pattern {
    // On a bounded grid, moving the cells could push them over the edge.
    if let (None, Ok(Some(bounds))) = (pattern.rule.grid, pattern.cells.bounds()) {
        pattern.move_to_origin(bounds.top_left());
    }
    let flashes = pattern.rule.family.has_flashing_background();
    Pattern { generation: if flashes { pattern.generation % 2 } else { 0 }, ..pattern }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn copied(text: &str, format: CopyFormat) -> Result<String, String> {
        format.write(text.parse().unwrap(), &Progress::default()).map(|(text, _)| text)
    }

    #[test]
    fn each_format_can_be_pasted_back() {
        for (format, ..) in CopyFormat::ALL {
            let text = copied("#CXRLE Pos=7,9 Gen=5\nx = 3, y = 3\nbo$2bo$3o!", format).unwrap();
            assert_eq!(copied(&text, CopyFormat::Apgcode).unwrap(), "xq4_153", "{text}");
        }
        assert!(copied("b2o$2o$bo!", CopyFormat::Apgcode).is_err());
    }

    #[test]
    fn a_comment_stays_text_in_a_web_page() {
        let html = copied("#C </ninefold-viewer> &lt;\nx = 3, y = 1\n3o!", CopyFormat::Html).unwrap();
        assert!(html.contains("<ninefold-viewer>\n#C &lt;/ninefold-viewer> &amp;lt;\n"), "{html}");
    }

    #[test]
    fn a_comment_cannot_end_a_forum_posts_block() {
        let post =
            copied("#N Pair\n#C [/CODE] [b]\nx = 2, y = 1, rule = LifeHistory\nCF!", CopyFormat::ForumPost);
        assert_eq!(
            post.unwrap(),
            "[code]\n#N Pair\n#C [ /CODE] [b]\nx = 2, y = 1, rule = LifeHistory\nCF!\n[/code]\n"
        );
    }
}
