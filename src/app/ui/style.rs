//! Sets up egui's fonts, spacing and colours.

use bevy_egui::egui::{
    self, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, RichText, Stroke, TextStyle,
    epaint::text::VariationCoords,
};

use super::{Device, Palette, icons::phosphor};

/// The Inter font, cut down by `assets/fonts/subset` to Latin, Greek, Cyrillic and common symbols, in
/// weights from 430 to 650.
static INTER: &[u8] = include_bytes!("../../../assets/fonts/Inter.ttf");

/// The corner radius of buttons and other controls.
pub const RADIUS: u8 = 8;

/// The size of secondary text, which is a little smaller than body text.
pub const DETAIL_SIZE: f32 = 14.5;

pub fn control_height(gui: &egui::Context) -> f32 {
    Device::of(gui).target(36.0)
}

pub fn detail(text: impl Into<String>) -> RichText {
    RichText::new(text).size(DETAIL_SIZE)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

/// Returns the font for icons. It is a separate family, because the text font has other glyphs at the same
/// code points.
pub fn icons(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("icons".into()))
}

pub fn install(ctx: &egui::Context) {
    ctx.set_fonts(fonts());
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    for theme in [egui::Theme::Dark, egui::Theme::Light] {
        ctx.style_mut_of(theme, |style| {
            set_sizes(style);
            set_colours(&mut style.visuals, Palette::of_theme(theme));
        });
    }
}

fn fonts() -> FontDefinitions {
    let inter = |weight: f32| {
        let mut font = FontData::from_static(INTER);
        font.tweak.coords = VariationCoords::new([(b"wght", weight)]);
        font
    };
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    for (name, family, font) in [
        ("text", FontFamily::Proportional, inter(430.0)),
        ("bold", bold(0.0).family, inter(650.0)),
        ("icons", icons(0.0).family, FontData::from_static(&phosphor::regular::FONT)),
    ] {
        fonts.font_data.insert(name.to_owned(), font.into());
        fonts.families.insert(family, [&[name.to_owned()], &fallbacks[..]].concat());
    }
    fonts
}

fn set_sizes(style: &mut egui::Style) {
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(13.5)),
        (TextStyle::Body, FontId::proportional(15.5)),
        (TextStyle::Button, FontId::proportional(15.5)),
        (TextStyle::Heading, bold(21.0)),
    ]);
    style.spacing.item_spacing = egui::vec2(8.0, 8.0);
    style.spacing.button_padding = egui::vec2(12.0, 7.0);
    style.spacing.menu_margin = egui::Margin::same(8);
    style.spacing.slider_rail_height = 6.0;
    style.spacing.combo_height = 400.0;
    style.spacing.tooltip_width = 320.0;
    // A scroll bar is the only sign that a list goes on, so its handle takes a share of the text's colour even at rest.
    style.spacing.scroll = egui::style::ScrollStyle {
        foreground_color: true,
        floating_width: 3.0,
        dormant_handle_opacity: 0.25,
        active_handle_opacity: 0.25,
        interact_handle_opacity: 0.5,
        ..egui::style::ScrollStyle::thin()
    };
    // Turn off the fade at the ends of a scroll area, which looks like a grey smudge on a light panel.
    style.spacing.scroll.fade.strength = 0.0;
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.3;
}

fn set_colours(visuals: &mut egui::Visuals, palette: &Palette) {
    // Use the dark theme's text rendering in both themes. Bevy blends in linear light, which makes dark
    // letters thinner than egui expects.
    visuals.text_options = egui::Visuals::dark().text_options;
    visuals.panel_fill = palette.panel;
    visuals.window_fill = palette.panel;
    visuals.window_stroke = Stroke::new(1.0, palette.outline);
    visuals.window_corner_radius = CornerRadius::same(2 * RADIUS);
    visuals.menu_corner_radius = CornerRadius::same(RADIUS);
    visuals.extreme_bg_color = palette.canvas;
    visuals.weak_text_color = Some(palette.faint_text);
    visuals.error_fg_color = palette.error;
    visuals.selection.bg_fill = palette.chosen();
    visuals.selection.stroke = Stroke::new(1.0, palette.accent);
    // A blinking cursor would stop the window from sleeping.
    visuals.text_cursor.blink = false;
    visuals.handle_shape = egui::style::HandleShape::Circle;
    visuals.interact_cursor = Some(egui::CursorIcon::PointingHand);
    // A disabled button fades its own colours instead, because transparency looks grey on a light panel.
    visuals.disabled_alpha = 1.0;

    let widgets = &mut visuals.widgets;
    for (widget, fill, border) in [
        (&mut widgets.noninteractive, palette.panel, Stroke::new(1.0, palette.outline)),
        (&mut widgets.inactive, palette.raised, Stroke::NONE),
        (&mut widgets.hovered, palette.hovered, Stroke::NONE),
        (&mut widgets.open, palette.hovered, Stroke::NONE),
        // egui also uses the `active` style for the widget that has keyboard focus.
        (&mut widgets.active, palette.hovered, Stroke::new(2.0, palette.text)),
    ] {
        *widget = egui::style::WidgetVisuals {
            bg_fill: fill,
            weak_bg_fill: fill,
            bg_stroke: border,
            corner_radius: CornerRadius::same(RADIUS),
            fg_stroke: Stroke::new(1.5, palette.text),
            expansion: 0.0,
        };
    }
}
