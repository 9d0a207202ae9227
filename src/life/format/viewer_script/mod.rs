//! The scripts of Chris Rowett's LifeViewer, with which forum posts say how a pattern is to be shown:
//!
//! ```text
//! #C [[ ZOOM 8 X 10 GPS 12 AUTOSTART LABEL 4 -3 8 "The eater" ]]
//! ```
//!
//! A script stays in the pattern's comments, as text, and is parsed when it is needed. That keeps the many
//! commands that mean nothing here. Its positions are relative to the rectangle in which the pattern was
//! written, which a [`ScriptFrame`] remembers, so writing a pattern whose bounds have changed rewrites them.
//!
//! `words` splits the text, `parser` reads the commands, and `pastes` carries out those that add cells.

mod parser;
pub(super) mod pastes;
#[cfg(test)]
mod tests;
mod words;

use std::ops::RangeInclusive;

pub(super) use self::words::has_script;
#[cfg(feature = "gui")]
pub(crate) use self::words::without_script;
use self::{parser::Parser, words::Place};
use crate::life::{Cell, Pattern, pattern::ScriptFrame};

/// How a pattern's author asked for it to be shown, in the `[[ ]]` commands of LifeViewer. Each field names
/// its command. Generations are counted from that of the pattern's file.
///
/// ```
/// use ninefold::life::{Cell, Pattern};
///
/// let pattern: Pattern = "#C [[ GPS 8 LABEL 1 -2 16 \"A blinker\" ]]\nx = 3, y = 1\n3o!".parse()?;
/// let script = pattern.viewer_script();
/// assert_eq!(script.steps_per_second, Some(8));
/// assert_eq!((script.labels[0].cell, &*script.labels[0].text), (Cell::new(1, -2), "A blinker"));
/// # Ok::<(), ninefold::life::ReadError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ViewerScript {
    /// `X` and `Y`: the cell to put in the middle of the view. `ZOOM` alone implies the pattern's middle.
    pub centre: Option<Cell>,
    /// `ZOOM` or `Z`, in pixels for each cell.
    pub zoom: Option<f64>,
    /// `GPS`, from 1 to 1,000.
    pub steps_per_second: Option<u64>,
    /// `STEP`: the generations in one step, from 1 to 2^48.
    pub step: Option<u64>,
    /// `AUTOSTART`: whether to run at once.
    pub starts: bool,
    /// `STOP`: the generation at which to pause.
    pub stops_at: Option<u64>,
    /// `LOOP` or `TRACKLOOP`: the generation at which to start again.
    pub loops_at: Option<u64>,
    /// `AUTOFIT` or `TRACKBOX`: whether to keep all the cells in view.
    pub keeps_fitting: bool,
    /// `TRACK` or `TRACKLOOP`: the cells that the view moves right and down in each generation.
    pub track: Option<(f64, f64)>,
    /// The first 1,000 labels.
    pub labels: Vec<Label>,
}

/// A `LABEL`: text that is shown over the cells.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Label {
    /// Plain text of at most 1,000 characters, which may have several lines.
    pub text: String,
    /// The cell under the middle of the text, when it first appears.
    pub cell: Cell,
    /// The zoom at which the text has its `size`. It grows and shrinks with the cells, and is hidden at four
    /// times this zoom or a quarter of it.
    pub zoom: f64,
    /// `LABELSIZE`: the height of the text, in pixels.
    pub size: f64,
    /// `LABELT`: the generations in which it is shown.
    pub generations: RangeInclusive<u64>,
    /// `LABELTRACK` and `TRACK`: the cells that it moves right and down in each generation.
    pub velocity: (f64, f64),
    /// The words of the command, for removing it.
    places: Vec<Place>,
}

impl Label {
    /// Returns where the middle of the text is after `time` generations, in cells right and down from the top
    /// left corner of [`Self::cell`], or `None` if the label is hidden then or at this `zoom`.
    pub fn place_at(&self, time: u128, zoom: f64) -> Option<[f64; 2]> {
        let time = u64::try_from(time).unwrap_or(u64::MAX);
        let elapsed = time.saturating_sub(*self.generations.start()) as f64;
        (self.generations.contains(&time) && (0.25..4.0).contains(&(zoom / self.zoom)))
            .then(|| [self.velocity.0, self.velocity.1].map(|speed| 0.5 + speed * elapsed))
    }
}

impl ViewerScript {
    /// The most generations in one step, here and wherever a pattern is played.
    pub(crate) const MAX_STEP: u64 = 1 << 48;
}

impl Pattern {
    /// Parses the LifeViewer script in the pattern's comments. Without one, every field has its default.
    pub fn viewer_script(&self) -> ViewerScript {
        Parser::run(&words::split(&self.comments), self.script_frame()).script
    }

    /// Returns the pattern with a label on `cell`, to be read at a `zoom` in pixels for each cell. It is kept
    /// in the comments, as a `LABEL` command. That cannot hold straight double quotes, so they become curly.
    #[must_use]
    pub fn with_label(mut self, cell: Cell, zoom: f64, text: &str) -> Self {
        let frame = *self.script_frame.insert(self.script_frame());
        let lines: Vec<String> = text.trim().lines().map(crate::wording::one_line).collect();
        let mut quotes = ['“', '”'].into_iter().cycle();
        let letters = lines.join("\\n");
        let letters =
            letters.chars().map(|letter| if letter == '"' { quotes.next().unwrap_or('”') } else { letter });
        let mut text: String = letters.take(parser::MAX_LABEL_LENGTH).collect();
        // A backslash would escape the closing quote.
        text.extend(text.ends_with('\\').then_some(' '));
        let [x, y] = cell.offset_from(frame.corner);
        let zoom = if zoom >= 1.0 { format!("{zoom:.0}") } else { format!("{:.0}", -zoom.recip()) };
        // Going before the rest of the script keeps the label clear of the styles that it sets.
        let index =
            self.comments.iter().position(|comment| comment.contains("[[")).unwrap_or(self.comments.len());
        self.comments.insert(index, format!("[[ LABEL {x} {y} {zoom} FIXED \"{text}\" ]]"));
        self
    }

    /// Returns the pattern without the label that has this `index` in its [script](Self::viewer_script).
    #[must_use]
    pub fn without_label(self, index: usize) -> Self {
        let places = self.viewer_script().labels.into_iter().nth(index).map(|label| label.places);
        let edits = places.into_iter().flatten().map(|place| (place, String::new())).collect();
        Self { comments: words::edited(&self.comments, edits), ..self }
    }

    /// Returns the rectangle and the generation that the script refers to.
    pub(crate) fn script_frame(&self) -> ScriptFrame {
        self.script_frame.unwrap_or_else(|| ScriptFrame::around(self))
    }

    /// Returns the pattern with its script rewritten to refer to its present bounds and generation, which is
    /// what a reader of its file will assume.
    pub(super) fn with_script_reframed(&self) -> Self {
        let Some(old) = self.script_frame.filter(|_| has_script(&self.comments)) else { return self.clone() };
        let (new, words) = (ScriptFrame::around(self), words::split(&self.comments));
        let elapsed = new.generation.wrapping_sub(old.generation) as i128 as f64;
        let parser = Parser::run(&words, old);
        let track = parser.script.track.unwrap_or_default();
        let edits = parser.coordinates.into_iter().filter_map(|coordinate| {
            let (from, to) =
                if coordinate.is_from_middle { (old.middle, new.middle) } else { (old.corner, new.corner) };
            let velocity = coordinate.motion.velocity(track);
            let shift = from.offset_from(to)[coordinate.axis]
                + ([velocity.0, velocity.1][coordinate.axis] * elapsed).round();
            (shift != 0.0).then(|| (coordinate.place, (coordinate.value + shift).to_string()))
        });
        Self {
            comments: words::edited(&self.comments, edits.collect()),
            script_frame: Some(new),
            ..self.clone()
        }
    }
}
