//! One of Golly's *layers*: a pattern with its selection, its view, and its settings for running.

use std::{collections::BTreeMap, path::PathBuf};

use super::{
    cells::Cells,
    error::{Error, Result},
    host::{Camera, Changes, Tab},
};
use crate::life::{Bounds, Limits, Pattern, Rule};

pub(super) struct Layer {
    pub cells: Cells,
    pub settings: Settings,
    pub camera: Camera,
    /// See [`Tab::source`].
    pub source: Option<usize>,
    /// The layers that have the same number here are clones: they share their cells, and their settings but for the name.
    pub clone_group: Option<u64>,
}

/// What a duplicate copies and clones share, besides the cells.
#[derive(Clone)]
pub(super) struct Settings {
    /// An empty pattern, which holds the name, author and comments.
    pub notes: Pattern,
    pub path: Option<PathBuf>,
    pub selection: Option<Bounds>,
    pub step: Step,
    /// The colours that the script has given to states.
    pub colours: BTreeMap<u8, [u8; 3]>,
    /// Present once the pattern has run.
    pub start: Option<Start>,
    pub is_replaced: bool,
}

/// What `reset` returns to.
#[derive(Clone)]
pub(super) struct Start {
    pub pattern: Pattern,
    selection: Option<Bounds>,
    step: Step,
    camera: Camera,
    /// Whether the script made it.
    is_new: bool,
}

/// The names of Golly's algorithms. Scripts choose among them and test them, but here the engine chooses itself.
pub(super) const ALGORITHMS: [&str; 7] =
    ["QuickLife", "HashLife", "Generations", "Larger than Life", "JvN", "Super", "RuleLoader"];

/// Golly's algorithm, and its step of `base^exponent` generations.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub algorithm: &'static str,
    pub base: i64,
    pub exponent: i64,
}

impl Step {
    /// Returns the step that Golly starts with under `algorithm`.
    pub fn of(algorithm: &'static str) -> Self {
        let base = if matches!(algorithm, "QuickLife" | "Larger than Life") { 10 } else { 8 };
        Self { algorithm, base, exponent: 0 }
    }

    /// Returns `self` if Golly's algorithm could run `rule`, and otherwise the step of the first that could.
    pub fn for_rule(self, rule: Rule) -> Self {
        let text = rule.to_string();
        let name = text.split(':').next().unwrap_or_default();
        let is_notation = name.contains('/') || name.starts_with("MAP");
        let is_wolfram = name.strip_prefix('W').is_some_and(|number| number.parse::<u8>().is_ok());
        let able: &[_] = match name {
            "B3/S23" => &["QuickLife", "HashLife", "RuleLoader"],
            "JvN29" | "Nobili32" | "Hutton32" => &["JvN"],
            _ if name.contains(',') => &["Larger than Life"],
            _ if ["History", "Super", "Investigator"].iter().any(|end| name.ends_with(end)) => &["Super"],
            _ if is_notation && rule.state_count() > 2 => &["Generations"],
            _ if is_notation || is_wolfram => &["QuickLife", "HashLife"],
            _ => &["RuleLoader"],
        };
        if able.contains(&self.algorithm) { self } else { Self::of(able[0]) }
    }
}

impl Layer {
    pub fn from_tab(Tab { pattern, start, path, selection, camera, source, .. }: Tab) -> Self {
        let step = Step::of(ALGORITHMS[0]).for_rule(pattern.rule());
        let start = start.map(|pattern| Start { pattern, selection, step, camera, is_new: false });
        let (notes, colours) = (Pattern::default().with_notes_of(&pattern), BTreeMap::new());
        let settings = Settings { notes, path, selection, step, colours, start, is_replaced: false };
        Self { cells: Cells::new(pattern, false), settings, camera, source, clone_group: None }
    }

    pub fn snapshot(&mut self) -> Result<Tab> {
        let Settings { notes, path, selection, start, is_replaced, .. } = self.settings.clone();
        let has_new_start = start.as_ref().is_some_and(|start| start.is_new);
        Ok(Tab {
            pattern: self.cells.pattern()?.clone().with_notes_of(&notes),
            start: start.map(|start| start.pattern.with_notes_of(&notes)),
            path,
            selection,
            camera: self.camera,
            source: self.source,
            changes: Changes { is_replaced, has_new_start, is_edited: self.cells.is_edited },
        })
    }

    /// Returns a new layer with the same cells, settings and view.
    pub fn duplicate(&mut self) -> Result<Self> {
        let cells = Cells::new(self.cells.pattern()?.clone(), true);
        Ok(Self {
            cells,
            settings: self.settings.clone(),
            camera: self.camera,
            source: None,
            clone_group: None,
        })
    }

    /// Puts another pattern in this layer. One without a name keeps the layer's.
    pub fn replace(&mut self, pattern: Pattern, path: Option<PathBuf>) {
        let notes = Pattern::default().with_notes_of(&pattern);
        let notes = if notes.name().is_some() { notes } else { notes.with_name(self.name()) };
        let step = Step::of(self.settings.step.algorithm);
        let step = if pattern.rule() == self.cells.rule() { step } else { step.for_rule(pattern.rule()) };
        let (colours, is_edited) = (BTreeMap::new(), path.is_none());
        self.settings =
            Settings { notes, path, selection: None, step, colours, start: None, is_replaced: true };
        (self.cells, self.camera) = (Cells::new(pattern, is_edited), Camera::default());
    }

    pub fn name(&self) -> &str {
        self.settings.notes.name().unwrap_or("untitled")
    }

    pub fn rename(&mut self, name: &str) {
        self.settings.notes = self.settings.notes.clone().with_name(name);
    }

    pub fn selection(&self) -> Result<Bounds> {
        self.settings.selection.ok_or_else(|| Error::refused("nothing is selected"))
    }

    /// Advances the pattern. As in Golly, time does not pass for an empty one.
    pub fn run(&mut self, generations: u128, limits: &Limits) -> Result<()> {
        if generations == 0 || self.cells.count()? == 0 {
            return Ok(());
        }
        if self.settings.start.is_none() {
            let Settings { selection, step, .. } = self.settings;
            let (pattern, is_new) =
                (self.cells.pattern()?.clone(), std::mem::take(&mut self.cells.is_edited));
            self.settings.start = Some(Start { pattern, selection, step, camera: self.camera, is_new });
        }
        self.cells.run(generations, limits)
    }

    pub fn reset(&mut self) {
        if let Some(Start { pattern, selection, step, camera, .. }) = self.settings.start.take() {
            (self.cells, self.camera) = (Cells::new(pattern, true), camera);
            (self.settings.selection, self.settings.step) = (selection, step);
        }
    }
}
