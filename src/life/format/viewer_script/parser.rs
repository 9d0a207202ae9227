//! Reads the commands of a script. A word that is not a known command is skipped, as are its arguments.

use super::{
    Label, ViewerScript,
    words::{Place, Word},
};
use crate::life::{COORDINATE_LIMIT, Cell, pattern::ScriptFrame};

pub(super) const MAX_LABELS: usize = 1000;
pub(super) const MAX_LABEL_LENGTH: usize = 1000;

/// Commands that would change the cells, and that are not carried out.
const UNSUPPORTED: [&str; 6] = ["KILLGLIDERS", "PASTEDELTA", "RANDOMIZE", "STARTFROM", "XOFFSET", "YOFFSET"];

/// How a label, an arrow or the view moves as generations pass.
#[derive(Clone, Copy, Default)]
pub(super) struct Drift {
    own: (f64, f64),
    /// Whether it also moves with the view's `TRACK`, which may come later in the script.
    is_tracked: bool,
}

impl Drift {
    pub fn velocity(self, track: (f64, f64)) -> (f64, f64) {
        if self.is_tracked { (self.own.0 + track.0, self.own.1 + track.1) } else { self.own }
    }
}

/// A number in the script that is a position.
pub(super) struct Coordinate {
    pub place: Place,
    pub value: f64,
    /// 0 for x, and 1 for y.
    pub axis: usize,
    /// The view is placed from the pattern's middle, and everything else from its top left corner.
    pub is_from_middle: bool,
    pub motion: Drift,
}

/// An `RLE` command, which defines a name for some cells, or a `PASTE`.
pub(super) struct CellCommand<'a> {
    pub defines: Option<&'a str>,
    /// Rows of RLE or a name, perhaps followed by a number of generations in square brackets.
    pub source: String,
    pub offset: (i64, i64),
    /// A word such as `FLIPX`, if one follows.
    pub transformation: Option<usize>,
    /// The argument of the last `PASTEMODE`.
    pub mode: &'a str,
    pub words: &'a [Word<'a>],
}

/// The names of the eight orientations, in the order of [`Orientation::numbered`](crate::life::Orientation).
const TRANSFORMATIONS: [&str; 8] =
    ["IDENTITY", "FLIPX", "FLIPY", "FLIP", "SWAPXY", "RCW", "RCCW", "SWAPXYFLIP"];

pub(super) struct Parser<'a> {
    pub script: ViewerScript,
    pub coordinates: Vec<Coordinate>,
    pub cell_commands: Vec<CellCommand<'a>>,
    /// The commands that would have changed the cells.
    pub unsupported: Vec<&'a str>,
    pub has_too_many_labels: bool,

    rest: &'a [Word<'a>],
    frame: ScriptFrame,
    /// Whether a waypoint or a point of interest has begun. Commands for the view then describe that.
    is_in_tour: bool,
    /// Whether `PASTET` has put off the pastes that follow to a later generation.
    are_pastes_later: bool,
    paste_mode: &'a str,
    /// The settings that the next label takes.
    next_label: Label,
    /// The velocities that the next arrow and the next polygon take.
    arrow_velocity: (f64, f64),
    polygon_velocity: (f64, f64),
    label_drifts: Vec<Drift>,
}

impl<'a> Parser<'a> {
    pub fn run(words: &'a [Word<'a>], frame: ScriptFrame) -> Self {
        let mut parser = Self {
            script: ViewerScript::default(),
            coordinates: Vec::new(),
            cell_commands: Vec::new(),
            unsupported: Vec::new(),
            has_too_many_labels: false,
            rest: words,
            frame,
            is_in_tour: false,
            are_pastes_later: false,
            paste_mode: "OR",
            next_label: Label {
                text: String::new(),
                cell: Cell::default(),
                zoom: 1.0,
                size: 18.0,
                generations: 0..=u64::MAX,
                velocity: (0.0, 0.0),
                places: Vec::new(),
            },
            arrow_velocity: (0.0, 0.0),
            polygon_velocity: (0.0, 0.0),
            label_drifts: Vec::new(),
        };
        while !parser.rest.is_empty() {
            parser.command();
        }
        let ViewerScript { labels, track, centre, zoom, .. } = &mut parser.script;
        for (label, drift) in labels.iter_mut().zip(&parser.label_drifts) {
            label.velocity = drift.velocity(track.unwrap_or_default());
        }
        *centre = centre.or(zoom.map(|_| frame.middle));
        parser
    }

    fn next_if(&mut self, accepts: impl Fn(&Word) -> bool) -> Option<&'a Word<'a>> {
        self.rest.first().filter(|word| accepts(word))?;
        self.rest.split_off_first()
    }

    /// Takes the next word if it is `keyword`.
    fn flag(&mut self, keyword: &str) -> bool {
        self.next_if(|word| word.text == keyword).is_some()
    }

    fn number(&mut self) -> Option<f64> {
        self.next_if(|word| word.number().is_some())?.number()
    }

    /// Takes all the numbers that come next.
    fn numbers(&mut self) -> &'a [Word<'a>] {
        let count = self.rest.iter().take_while(|word| word.number().is_some()).count();
        self.rest.split_off(..count).unwrap_or_default()
    }

    /// Takes a number of generations or of steps, and limits it to `max`.
    fn count(&mut self, max: u64) -> Option<u64> {
        Some((self.number()? as u64).min(max)).filter(|&count| count > 0)
    }

    /// Takes a velocity, limited to the fastest that any rule allows.
    fn velocity(&mut self) -> Option<(f64, f64)> {
        Some((self.number()?.clamp(-1000.0, 1000.0), self.number()?.clamp(-1000.0, 1000.0)))
    }

    /// Reads one command, giving up where its arguments are wrong.
    fn command(&mut self) -> Option<()> {
        let start = self.rest;
        let name = self.rest.split_off_first().filter(|word| !word.is_quoted)?.text;
        match name {
            // The next word names what is coloured, and can be that of a command, such as `LABEL`.
            "COLOR" | "COLOUR" => _ = self.rest.split_off_first(),
            "T" => self.is_in_tour |= self.number()? > 0.0,
            "PAUSE" | "POI" => self.is_in_tour = true,
            "X" | "Y" => self.view_coordinate(usize::from(name == "Y"))?,
            "AUTOSTART" => self.script.starts = !self.flag("OFF"),
            "STOP" => self.script.stops_at = self.count(u64::MAX),
            "LOOP" => self.script.loops_at = self.count(u64::MAX),
            "TRACK" => self.script.track = self.velocity(),
            "TRACKLOOP" => {
                (self.script.loops_at, self.script.track) = (self.count(u64::MAX), self.velocity())
            }
            "TRACKBOX" => self.script.keeps_fitting = true,
            "ZOOM" | "Z" | "GPS" | "STEP" | "AUTOFIT" if self.is_in_tour => {}
            "ZOOM" | "Z" => self.script.zoom = zoom(self.number()?),
            "GPS" => self.script.steps_per_second = self.count(1000),
            "STEP" => self.script.step = self.count(ViewerScript::MAX_STEP),
            "AUTOFIT" => self.script.keeps_fitting = !self.flag("OFF"),

            "LABEL" => self.label(start)?,
            "LABELSIZE" => self.next_label.size = self.number()?.clamp(4.0, 128.0),
            "LABELT" if self.flag("ALL") => self.next_label.generations = 0..=u64::MAX,
            "LABELT" => self.next_label.generations = self.number()? as u64..=self.number()? as u64,
            "LABELTRACK" => self.next_label.velocity = self.velocity().unwrap_or_default(),
            "ARROWTRACK" => self.arrow_velocity = self.velocity().unwrap_or_default(),
            "POLYTRACK" => self.polygon_velocity = self.velocity().unwrap_or_default(),
            "ARROW" => _ = self.annotation(self.arrow_velocity),
            "POLYLINE" | "POLYFILL" => _ = self.annotation(self.polygon_velocity),

            "RLE" => {
                let name = self.rest.split_off_first()?.text;
                self.cell_command(Some(name), start)?;
            }
            "PASTE" => self.cell_command(None, start)?,
            "PASTEMODE" => self.paste_mode = self.rest.split_off_first()?.text,
            "PASTET" => {
                self.are_pastes_later = !matches!(self.numbers(), [only] if only.number() == Some(0.0))
            }
            _ if UNSUPPORTED.contains(&name) => self.unsupported.push(name),
            _ => {}
        }
        Some(())
    }

    fn view_coordinate(&mut self, axis: usize) -> Option<()> {
        let (place, value) = (self.rest.first()?.place.clone(), self.number()?);
        let motion = Drift { is_tracked: true, ..Drift::default() };
        self.coordinates.push(Coordinate { place, value, axis, is_from_middle: true, motion });
        let middle = self.frame.middle;
        if !self.is_in_tour {
            let centre = self.script.centre.get_or_insert(middle);
            *[&mut centre.x, &mut centre.y][axis] = along([middle.x, middle.y][axis], value);
        }
        Some(())
    }

    /// Records pairs of `numbers` as positions.
    fn note_positions(&mut self, numbers: &[Word], motion: Drift) {
        for (index, word) in numbers[..numbers.len() / 2 * 2].iter().enumerate() {
            let (place, value) = (word.place.clone(), word.number().unwrap_or_default());
            self.coordinates.push(Coordinate {
                place,
                value,
                axis: index % 2,
                is_from_middle: false,
                motion,
            });
        }
    }

    /// Reads what labels, arrows and polygons share: pairs of coordinates, a zoom, and perhaps `FIXED`.
    fn annotation(&mut self, velocity: (f64, f64)) -> (&'a [Word<'a>], Drift) {
        let numbers = self.numbers();
        let motion = Drift { own: velocity, is_tracked: !self.flag("FIXED") };
        self.note_positions(&numbers[..numbers.len().saturating_sub(1)], motion);
        (numbers, motion)
    }

    fn label(&mut self, start: &'a [Word<'a>]) -> Option<()> {
        let ([x, y, magnification], drift) = self.annotation(self.next_label.velocity) else { return None };
        let mut quoted = Vec::new();
        while let Some(word) = self.next_if(|word| word.is_quoted) {
            quoted.push(word.text);
            if word.text.ends_with('"') && !word.text.ends_with("\\\"") && quoted != ["\""] {
                break;
            }
        }
        let text = quoted.join(" ");
        let text =
            text.strip_prefix('"')?.strip_suffix('"')?.trim().replace("\\n", "\n").replace("\\\"", "\"");
        self.has_too_many_labels |= self.script.labels.len() == MAX_LABELS;
        if !self.has_too_many_labels {
            let corner = self.frame.corner;
            self.script.labels.push(Label {
                text: text.chars().take(MAX_LABEL_LENGTH).collect(),
                cell: Cell::new(along(corner.x, x.number()?), along(corner.y, y.number()?)),
                zoom: zoom(magnification.number()?)?,
                places: self.read_since(start).iter().map(|word| word.place.clone()).collect(),
                ..self.next_label.clone()
            });
            self.label_drifts.push(drift);
        }
        Some(())
    }

    /// Reads the arguments of `RLE` or `PASTE`: some cells, and optionally a position and a transformation.
    fn cell_command(&mut self, defines: Option<&'a str>, start: &'a [Word<'a>]) -> Option<()> {
        let is_rows = |text: &str| {
            text.contains(['$', '!'])
                && text.chars().all(|c| c.is_ascii_alphanumeric() || "$!.[]".contains(c))
        };
        let mut source = self.rest.split_off_first()?.text.to_owned();
        // Long rows are wrapped, and so come as several words.
        let mut goes_on = is_rows(&source) && !source.contains('!');
        while goes_on && let Some(word) = self.next_if(|word| is_rows(word.text)) {
            source.push_str(word.text);
            goes_on = !word.text.contains('!');
        }
        let numbers = self.numbers();
        let [x, y] =
            [0, 1].map(|axis| along(0, numbers.get(axis).and_then(Word::number).unwrap_or_default()));
        let transformation = TRANSFORMATIONS.iter().position(|name| self.flag(name));
        if defines.is_none() {
            self.note_positions(numbers, Drift::default());
        }
        if defines.is_none() && self.are_pastes_later {
            self.unsupported.push("PASTET");
        } else {
            let (mode, words) = (self.paste_mode, self.read_since(start));
            self.cell_commands.push(CellCommand {
                defines,
                source,
                offset: (x, y),
                transformation,
                mode,
                words,
            });
        }
        Some(())
    }

    fn read_since(&self, start: &'a [Word<'a>]) -> &'a [Word<'a>] {
        &start[..start.len() - self.rest.len()]
    }
}

/// Converts a zoom to pixels for each cell. A negative one is in cells for each pixel.
fn zoom(number: f64) -> Option<f64> {
    (number != 0.0).then(|| if number < 0.0 { -number.recip() } else { number }.clamp(1e-16, 96.0))
}

/// Returns the coordinate that is `offset` from `origin`, or the nearest one within the limit.
fn along(origin: i64, offset: f64) -> i64 {
    origin.saturating_add(offset.round() as i64).clamp(-COORDINATE_LIMIT, COORDINATE_LIMIT)
}
