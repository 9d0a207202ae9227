//! The kinds of text that cells are copied as.

use crate::{
    life::{Format, Pattern, analysis, format, limit::Memory},
    progress::Progress,
};

/// X11 hands over less than 16 MiB at once, and other programs choke on more.
const MAX_BYTES: u64 = 15 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CopyFormat {
    Rle,
    Plaintext,
    Apgcode,
    ForumPost,
}

impl CopyFormat {
    /// Each with its name, and what it is for.
    pub const ALL: [(Self, &str, &str); 4] = [
        (Self::Rle, "RLE", "For Golly, LifeViewer and this program."),
        (Self::ForumPost, "Forum post", "RLE in a code block, for the ConwayLife forums."),
        (Self::Plaintext, "Plaintext", "A picture in dots and Os."),
        (Self::Apgcode, "apgcode", "Catagolue's name for a still life, oscillator or spaceship."),
    ];

    /// Gives the text and a sentence about it, or else a clause on why there is none.
    pub fn write(self, pattern: Pattern, progress: &Progress) -> Result<(String, String), String> {
        let text = |pattern: &Pattern, format| {
            let mut text = Vec::new();
            format::write(pattern, &mut text, format, MAX_BYTES, Memory::default(), progress)
                .map_err(|error| error.to_string())?;
            Ok::<_, String>(String::from_utf8_lossy(&text).into_owned())
        };
        Ok(match self {
            Self::Rle => (text(&pattern, Format::Rle)?, "Copied as RLE.".to_owned()),
            Self::Plaintext => {
                let pattern = from_the_origin(pattern);
                let loss = Format::Plaintext.loss(&pattern).unwrap_or_default();
                (text(&pattern, Format::Plaintext)?, format!("Copied as plaintext. {loss}"))
            }
            Self::Apgcode => {
                let code = analysis::apgcode_of(&pattern).ok_or(
                    "only a small still life, oscillator or spaceship with two states has an apgcode",
                )?;
                let sentence = format!("Copied {code:.60}.");
                (code, sentence)
            }
            Self::ForumPost => {
                // A comment must not be able to end the block.
                let rle = text(&from_the_origin(pattern), Format::Rle)?.replace("[/", "[ /");
                (format!("[code]\n{rle}[/code]\n"), "Copied as a forum post.".to_owned())
            }
        })
    }
}

/// The place and time of cells mean nothing where they are pasted, but for which way a background flashes.
pub fn from_the_origin(mut pattern: Pattern) -> Pattern {
    // On a grid, they would be pushed over the edge.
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
    fn a_comment_cannot_end_a_forum_posts_block() {
        let post =
            copied("#N Pair\n#C [/CODE] [b]\nx = 2, y = 1, rule = LifeHistory\nCF!", CopyFormat::ForumPost);
        assert_eq!(
            post.unwrap(),
            "[code]\n#N Pair\n#C [ /CODE] [b]\nx = 2, y = 1, rule = LifeHistory\nCF!\n[/code]\n"
        );
    }
}
