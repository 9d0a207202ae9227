//! Errors and news, in words, in the window.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{
    Gui, Layer, Palette, Stage, screen_reader,
    widgets::{self, Button, icon},
};
use crate::{
    app::{Screen, pace::Pace},
    wording,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Notices>();
    app.add_systems(OnExit(Screen::Life), |mut notices: ResMut<Notices>| notices.forget_explanation());
    app.add_systems(EguiPrimaryContextPass, show_notice.in_set(Layer::Overlay));
}

const GLANCE: Duration = Duration::from_millis(2500);

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Error,
    /// About what is stored. None takes the place of another.
    Warning,
    /// About the pattern, so it ends with Life's screen.
    Explanation,
    /// It goes away by itself, at this time once it has been shown.
    Confirmation(Option<Duration>),
}

#[derive(Resource, Default)]
pub struct Notices {
    /// The last one is showing.
    unread: Vec<(Kind, String)>,
    /// The button beside the explanation, and what it does.
    offer: Option<(String, Box<dyn FnOnce(&mut World) + Send + Sync>)>,
}

impl Notices {
    /// Something failed.
    pub fn report(&mut self, message: &str) {
        self.add(Kind::Error, message);
    }

    /// Something may not be there next time.
    pub fn warn(&mut self, message: &str) {
        let notice = (Kind::Warning, wording::one_line(message));
        self.unread.retain(|other| *other != notice);
        self.unread.push(notice);
    }

    /// Something worked, but not quite as might be expected. No sentences make no notice.
    pub fn explain(&mut self, sentences: &[String]) {
        if !sentences.is_empty() {
            self.add(Kind::Explanation, &sentences.join(" "));
            self.offer = None;
        }
    }

    /// Adds a button to the explanation just given.
    pub fn offer(&mut self, label: String, action: impl FnOnce(&mut World) + Send + Sync + 'static) {
        self.offer = Some((label, Box::new(action)));
    }

    /// Ends the explanation, if its button has this `label`.
    pub fn withdraw(&mut self, label: &str) {
        if self.offer.as_ref().is_some_and(|(offered, _)| offered == label) {
            self.forget_explanation();
        }
    }

    fn forget_explanation(&mut self) {
        self.unread.retain(|(kind, _)| *kind != Kind::Explanation);
        self.offer = None;
    }

    /// Something worked, and there is nothing else to show it.
    pub fn confirm(&mut self, message: &str) {
        self.add(Kind::Confirmation(None), message);
    }

    /// A notice takes the place of an older one of its kind, which would only seem to be about the same.
    fn add(&mut self, kind: Kind, message: &str) {
        self.unread.retain(|(other, _)| std::mem::discriminant(other) != std::mem::discriminant(&kind));
        self.unread.push((kind, wording::one_line(message)));
    }

    /// Tells whether there was one to dismiss.
    pub fn dismiss(&mut self) -> bool {
        let dismissed = self.unread.pop();
        self.offer.take_if(|_| matches!(dismissed, Some((Kind::Explanation, _))));
        dismissed.is_some()
    }
}

fn show_notice(
    gui: Res<Gui>,
    stage: Res<Stage>,
    screen: Res<State<Screen>>,
    mut notices: ResMut<Notices>,
    time: Res<Time<Real>>,
    mut pace: ResMut<Pace>,
    mut commands: Commands,
) {
    let Notices { unread, offer } = &mut *notices;
    let Some((kind, message)) = unread.last_mut() else { return };
    let palette = Palette::of_theme(gui.theme());
    let mut is_over = false;
    let (symbol, colour) = match kind {
        Kind::Error => (icon::WARNING, palette.error),
        Kind::Warning => (icon::WARNING, palette.newborn),
        Kind::Explanation => (icon::INFO, palette.faint_text),
        Kind::Confirmation(until) => {
            is_over = time.elapsed() > *until.get_or_insert(time.elapsed() + GLANCE);
            pace.request_slow_frames();
            (icon::CHECK, palette.accent)
        }
    };
    let top = (stage.rect.min.y / gui.zoom_factor() + 10.0).max(72.0);
    // It keeps clear of the side panels, if they leave it room.
    let window = gui.content_rect().x_range();
    let between = stage
        .rect_on(**screen)
        .map(|rect| egui::Rangef::new(rect.min.x / gui.zoom_factor(), rect.max.x / gui.zoom_factor()));
    let room = between.filter(|room| room.span() >= 400.0).unwrap_or(window);
    let area = egui::Area::new("notice".into())
        .anchor(egui::Align2::CENTER_TOP, [room.center() - window.center(), top]);
    area.order(egui::Order::Foreground).show(&gui, |ui| {
        egui::Frame::popup(ui.style()).stroke((1.5, colour)).inner_margin(12).show(ui, |ui| {
            let width = (room.span() - 136.0).clamp(1.0, 480.0);
            let text = ui.painter().layout(
                message.clone(),
                egui::TextStyle::Body.resolve(ui.style()),
                palette.text,
                width,
            );
            ui.spacing_mut().interact_size.y = text.size().y.max(widgets::control_height(ui));
            let row = ui.horizontal(|ui| {
                ui.label(egui::RichText::new(symbol).font(widgets::icons(24.0)).color(colour));
                screen_reader::announce(&ui.label(text));
                is_over |= Button::icon_only(icon::X, "Dismiss").show(ui).clicked();
            });
            ui.spacing_mut().interact_size.y = widgets::control_height(ui);
            let width = row.response.rect.width();
            if *kind == Kind::Explanation
                && let Some((_, action)) =
                    offer.take_if(|(label, _)| Button::new(icon::SWAP, label).width(width).show(ui).clicked())
            {
                commands.queue(action);
                is_over = true;
            }
        });
    });
    if is_over {
        notices.dismiss();
        pace.request_frames();
    }
}
