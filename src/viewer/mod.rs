//! The engine of `<ninefold-viewer>`, the small player for web pages. `docs/viewer.md` is its manual.
//!
//! A [`Viewer`] lives in a web worker, so that no pattern can hold up the page. The element, in
//! `assets/web/viewer`, passes on what the reader does, calls [`Viewer::run`] for each frame, and shows the
//! pixels of [`Viewer::draw`]. `playback` keeps the time, and `camera` the view.
//!
//! Generations cross to JavaScript as text, because they can be too large for its numbers.

mod camera;
mod playback;
#[cfg(test)]
mod tests;

use glam::Vec2;
#[cfg(target_family = "wasm")]
use wasm_bindgen::prelude::wasm_bindgen;

use self::{camera::Camera, playback::Playback};
use crate::{
    count,
    life::{Format, Pattern, ViewerScript, colours::Colours},
    wording::{capitalised, grouped},
};

/// One pattern, with its clock and its view. Every error is a sentence for the reader.
#[cfg_attr(target_family = "wasm", wasm_bindgen)]
pub struct Viewer {
    script: ViewerScript,
    playback: Playback,
    camera: Camera,
    /// The generation of the last picture, and whether its colours were dark.
    drawn: Option<(u128, bool)>,
}

#[cfg_attr(target_family = "wasm", wasm_bindgen)]
impl Viewer {
    /// Reads the first pattern of `file`, which may be in any format.
    pub fn open(file: &[u8]) -> Result<Self, String> {
        let pattern =
            Pattern::read(file).map_err(|error| format!("This pattern cannot be read: {error}."))?;
        let script = pattern.viewer_script();
        let camera = Camera::new(&pattern, &script);
        Ok(Self { playback: Playback::new(pattern, &script)?, camera, script, drawn: None })
    }

    /// Returns the pattern's name, or else its rule's.
    pub fn name(&self) -> String {
        let start = self.playback.start();
        start.name().map_or_else(|| format!("Pattern in {}", start.rule()), str::to_owned)
    }

    /// Returns what was guessed or left out when the pattern was read.
    pub fn notices(&self) -> String {
        self.playback.start().notices().join(" ")
    }

    /// Returns the generation that is shown, with separators.
    pub fn generation(&self) -> String {
        grouped(self.playback.shown().generation())
    }

    /// Returns the number of live cells, with separators.
    pub fn population(&self) -> String {
        grouped(self.playback.shown().population())
    }

    /// Returns whether the pattern is playing.
    pub fn is_playing(&self) -> bool {
        self.playback.is_playing()
    }

    /// Returns whether [`Self::run`] has more to do.
    pub fn is_busy(&self) -> bool {
        self.playback.is_playing() || self.playback.is_behind()
    }

    /// Returns the steps in a second, and the generations in a step.
    pub fn pace(&self) -> Vec<f64> {
        vec![self.playback.steps_per_second as f64, self.playback.step as f64]
    }

    /// Sets the steps in a second, and the generations in a step.
    pub fn set_pace(&mut self, steps_per_second: f64, step: f64) {
        self.playback.set_pace(steps_per_second as u64, step as u64);
    }

    /// Makes the pace one notch faster, or slower.
    pub fn change_pace(&mut self, is_faster: bool) {
        self.playback.change_pace(is_faster);
    }

    /// Plays or pauses.
    pub fn play(&mut self, is_playing: bool) -> Result<(), String> {
        self.playback.play(is_playing)
    }

    /// Pauses, and goes one step forward or back.
    pub fn step(&mut self, is_forward: bool) -> Result<(), String> {
        self.playback.take_step(is_forward)
    }

    /// Pauses, and heads for a generation that is written as `1000`, `1,000`, `1e9` or `2^40`.
    pub fn go_to(&mut self, generation: &str) -> Result<(), String> {
        let generation = count::parse(generation.trim()).map_err(|help| format!("{}.", capitalised(help)))?;
        self.playback.go_to(generation)
    }

    /// Returns to the first generation and the first view.
    pub fn reset(&mut self) -> Result<(), String> {
        self.camera = Camera::new(self.playback.start(), &self.script);
        self.playback.go_to(0)
    }

    /// Lets `seconds` pass, and works towards the generation that is then due, for at most one slice of time.
    pub fn run(&mut self, seconds: f64) -> Result<(), String> {
        self.playback.run(seconds)
    }

    /// Moves the picture with a pointer that was dragged by these CSS pixels.
    pub fn pan(&mut self, right: f32, down: f32) {
        self.camera.steer(|view| view.pan(Vec2::new(right, down)));
    }

    /// Magnifies about a point, which is in CSS pixels from the middle.
    pub fn zoom(&mut self, factor: f64, right: f32, down: f32) {
        self.camera.steer(|view| view.zoom(factor, Vec2::new(right, down)));
    }

    /// Shows all the cells, and keeps them in view.
    pub fn fit(&mut self) {
        self.camera.fit();
    }

    /// Returns the view as a link has it: the centre cell's x and y, the position within it, and the scale.
    pub fn view(&self) -> Vec<f64> {
        self.camera.numbers().to_vec()
    }

    /// Takes the view of a link, whose sender had a stage of this size.
    pub fn set_view(&mut self, numbers: &[f64], width: f32, height: f32) {
        if let Ok(numbers) = numbers.try_into() {
            self.camera.adopt(numbers, Vec2::new(width, height), self.playback.shown());
        }
    }

    /// Returns the RGBA pixels of a canvas that has `density` of them to a CSS pixel, or `None` if they are the
    /// same as last time.
    pub fn draw(&mut self, width: u16, height: u16, density: f32, is_dark: bool) -> Option<Vec<u8>> {
        let shown = self.playback.shown();
        let has_moved = self.camera.aim(shown, [width, height], density);
        let drawn = Some((shown.generation(), is_dark));
        if std::mem::replace(&mut self.drawn, drawn) == drawn && !has_moved {
            return None;
        }
        let colours = if is_dark { Colours::USUAL } else { Colours::LIGHT };
        let palette = colours.palette(shown.rule()).map(|[red, green, blue]| [red, green, blue, 255]);
        let pixels: Vec<_> =
            self.camera.render(shown).into_iter().map(|value| palette[usize::from(value)]).collect();
        Some(pixels.into_flattened())
    }

    /// Returns the text of each label.
    pub fn labels(&self) -> Vec<String> {
        self.script.labels.iter().map(|label| label.text.clone()).collect()
    }

    /// Returns three numbers for each label, in CSS pixels: its offset right and down from the middle, and its
    /// height, which is 0 while it is hidden.
    pub fn label_places(&self) -> Vec<f32> {
        let time = self.playback.shown().generation() - self.playback.start().generation();
        self.script
            .labels
            .iter()
            .flat_map(|label| self.camera.place(label, time).unwrap_or_default())
            .collect()
    }

    /// Returns the generation that is shown, as a pattern file.
    pub fn shown_text(&self) -> Result<String, String> {
        text_of(&self.playback.shown().clone().with_notes_of(self.playback.start()))
    }

    /// Returns the first generation, as a pattern file.
    pub fn start_text(&self) -> Result<String, String> {
        text_of(self.playback.start())
    }

    /// Says what the pattern is or becomes. It can take long, so the element gives it a worker of its own.
    pub fn identify(&self) -> String {
        match self.playback.start().identify() {
            Ok(findings) => match &findings.apgcode {
                Some(code) => format!("{findings} Its apgcode, the name that catalogues use, is {code}."),
                None => findings.to_string(),
            },
            Err(unknown) => format!("{}.", capitalised(&unknown.to_string())),
        }
    }
}

/// Writes RLE, or macrocell for a pattern with so many cells that RLE would be long.
fn text_of(pattern: &Pattern) -> Result<String, String> {
    let format = if pattern.population() > 200_000 { Format::Macrocell } else { Format::Rle };
    let mut text = Vec::new();
    pattern.write(&mut text, format).map_err(|error| format!("This pattern cannot be written: {error}."))?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}
