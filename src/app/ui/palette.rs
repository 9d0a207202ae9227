//! The colours of the dark and light themes. The rest of the app takes its colours from here.

use bevy::color::Color;
use bevy_egui::egui::{self, Color32};

use crate::{
    life::{colours::Colours, rule::Family},
    tictactoe::Mark,
};

pub struct Palette {
    /// The background of the board and the cells.
    pub canvas: Color32,
    pub panel: Color32,
    /// The fill of buttons and cards.
    pub raised: Color32,
    pub hovered: Color32,
    /// Borders and grid lines.
    pub outline: Color32,
    pub text: Color32,
    pub faint_text: Color32,
    /// Live cells, the primary button, and whatever is selected.
    pub accent: Color32,
    pub on_accent: Color32,
    /// The tint of a cell that was just born.
    pub newborn: Color32,
    /// The trace that is left by a cell that just died.
    pub trail: Color32,
    /// A square of the tic-tac-toe board.
    pub square: Color32,
    /// A square in one of the small boards that may be played next in Ultimate.
    pub lit_square: Color32,
    pub error: Color32,
    /// X and O: sky blue and orange, which remain distinct under the common kinds of colour blindness.
    marks: [Color32; 2],
}

const fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

const fn from_array([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

#[expect(clippy::unreadable_literal, reason = "colours are known by their six digits")]
impl Palette {
    const DARK: Self = Self {
        canvas: from_array(Colours::USUAL.dead),
        panel: rgb(0x171e29),
        raised: rgb(0x242e3e),
        hovered: rgb(0x334158),
        outline: rgb(0x2c384b),
        text: rgb(0xe9eef5),
        faint_text: rgb(0x9aa8bc),
        accent: from_array(Colours::USUAL.live),
        on_accent: rgb(0x07231a),
        newborn: rgb(0xffe28a),
        trail: rgb(0x2f4f9e),
        square: rgb(0x222c3c),
        lit_square: rgb(0x2a5350),
        error: rgb(0xff8f87),
        marks: [rgb(0x56b4e9), rgb(0xf5a524)],
    };

    const LIGHT: Self = Self {
        canvas: from_array(Colours::LIGHT.dead),
        panel: rgb(0xfcfdfe),
        raised: rgb(0xe7ecf2),
        hovered: rgb(0xd5dde8),
        outline: rgb(0xc9d2de),
        text: rgb(0x18212f),
        faint_text: rgb(0x566478),
        accent: from_array(Colours::LIGHT.live),
        on_accent: rgb(0xffffff),
        newborn: rgb(0xd96c00),
        trail: rgb(0x9db4ea),
        square: rgb(0xffffff),
        lit_square: rgb(0xbfecdc),
        error: rgb(0xb3261e),
        marks: [rgb(0x1f8ad0), rgb(0xdb7400)],
    };

    pub fn of_theme(theme: egui::Theme) -> &'static Self {
        match theme {
            egui::Theme::Dark => &Self::DARK,
            egui::Theme::Light => &Self::LIGHT,
        }
    }

    pub fn of(ui: &egui::Ui) -> &'static Self {
        Self::of_theme(ui.ctx().theme())
    }

    pub fn mark(&self, mark: Mark) -> Color32 {
        self.marks[mark as usize]
    }

    /// Returns the colours of dead and live cells, in the form that `life` uses to draw a pattern.
    pub fn for_pictures(&self) -> Colours {
        let [dead, live] = [self.canvas, self.accent].map(|colour| [colour.r(), colour.g(), colour.b()]);
        Colours { dead, live }
    }

    /// Returns the colour of each cell state under a `family` of rules.
    pub fn state_palette(&self, family: Family) -> [Color32; 256] {
        self.for_pictures().state_palette(family).map(from_array)
    }

    /// Returns one of several contrasting colours, for telling categories apart.
    pub fn series(&self, index: usize) -> Color32 {
        let colours = [self.accent, self.marks[1], self.marks[0], self.error, self.text, self.trail];
        colours[index % colours.len()]
    }

    /// Returns the background of a control that is selected or switched on.
    pub fn chosen(&self) -> Color32 {
        self.panel.lerp_to_gamma(self.accent, 0.2)
    }
}

pub fn to_bevy(colour: Color32) -> Color {
    let [red, green, blue, alpha] = colour.to_srgba_unmultiplied();
    Color::srgba_u8(red, green, blue, alpha)
}
