//! Errors and news, in words, in the window.
//!
//! An error has no timer, since the player may be away when a long job fails. It ends when they close it or leave
//! its screen, when something later succeeds, or shortly after they go on to something else.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{
    Gesture, Gui, KeyPress, Layer, Palette, Stage,
    keys::Chord,
    screen_reader,
    widgets::{self, Button, icon},
};
use crate::{
    app::{Phase, Screen, job::Jobs, pace::Pace},
    wording,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Notices>();
    app.add_systems(OnExit(Screen::Life), |mut notices: ResMut<Notices>| notices.forget_explanation());
    app.add_systems(Update, (end_stale_error.in_set(Phase::Input), report_failed_job.after(Phase::Present)));
    app.add_systems(EguiPrimaryContextPass, show_notice.in_set(Layer::Overlay));
}

const GLANCE: Duration = Duration::from_millis(2500);
/// A player who is in the middle of drawing or typing still gets this long to notice an error.
const MIN_ERROR_TIME: Duration = Duration::from_millis(1500);

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Error {
        /// Where and when it appeared.
        shown: Option<(Screen, Duration)>,
        has_player_moved_on: bool,
    },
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
        self.add(Kind::Error { shown: None, has_player_moved_on: false }, message);
    }

    /// Something worked, so an error that the player has already been shown is out of date.
    pub fn note_success(&mut self) {
        self.unread.retain(|(kind, _)| !matches!(kind, Kind::Error { shown: Some(_), .. }));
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
        self.note_success();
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

fn end_stale_error(
    mut notices: ResMut<Notices>,
    mut gestures: MessageReader<Gesture>,
    mut keys: MessageReader<KeyPress>,
    mut pace: ResMut<Pace>,
    screen: Res<State<Screen>>,
    time: Res<Time<Real>>,
) {
    // `Esc` closes the notice itself, and would otherwise go on to leave the screen.
    let presses = keys.read().filter(|press| press.chord != Chord::Key(egui::Key::Escape)).count();
    let clicks = gestures.read().filter(|gesture| matches!(gesture, Gesture::Release(_))).count();
    notices.unread.retain_mut(|(kind, _)| {
        let Kind::Error { shown: Some((shown_on, since)), has_player_moved_on } = kind else { return true };
        *has_player_moved_on |= presses + clicks > 0;
        if *has_player_moved_on {
            pace.request_slow_frames();
        }
        *screen == *shown_on && !(*has_player_moved_on && time.elapsed() >= *since + MIN_ERROR_TIME)
    });
}

fn report_failed_job(jobs: Res<Jobs>, mut notices: ResMut<Notices>, mut pace: ResMut<Pace>) {
    if jobs.take_unreported_failure() {
        notices.report("That could not be finished, because the work on it failed. You can try it again.");
        pace.request_frames();
    }
}

#[expect(clippy::too_many_arguments, reason = "a system's parameters are its dependencies")]
fn show_notice(
    gui: Res<Gui>,
    stage: Res<Stage>,
    screen: Res<State<Screen>>,
    next_screen: Res<NextState<Screen>>,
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
        Kind::Error { shown, .. } => {
            // The error of a link belongs to the screen that the link is opening.
            if matches!(*next_screen, NextState::Unchanged) {
                shown.get_or_insert((**screen, time.elapsed()));
            }
            (icon::WARNING, palette.error)
        }
        Kind::Warning => (icon::WARNING, palette.newborn),
        Kind::Explanation => (icon::INFO, palette.faint_text),
        Kind::Confirmation(until) => {
            is_over = time.elapsed() > *until.get_or_insert(time.elapsed() + GLANCE);
            pace.request_slow_frames();
            (icon::CHECK, palette.accent)
        }
    };
    let (window, (room, top)) = (gui.content_rect().x_range(), place(&gui, &stage));
    let is_cramped = room.span() < 400.0;
    let area = egui::Area::new("notice".into())
        .anchor(egui::Align2::CENTER_TOP, [room.center() - window.center(), top]);
    area.order(egui::Order::Foreground).show(&gui, |ui| {
        egui::Frame::popup(ui.style())
            .stroke((1.5, colour))
            .inner_margin(if is_cramped { 6 } else { 12 })
            .show(ui, |ui| {
                let around_text = widgets::control_height(ui) + if is_cramped { 28.0 } else { 100.0 };
                let width = (room.span() - around_text).clamp(1.0, 640.0);
                let text = ui.painter().layout(
                    message.clone(),
                    if is_cramped { egui::TextStyle::Small } else { egui::TextStyle::Body }
                        .resolve(ui.style()),
                    palette.text,
                    width,
                );
                ui.spacing_mut().interact_size.y = text.size().y.max(widgets::control_height(ui));
                let row = ui.horizontal(|ui| {
                    if !is_cramped {
                        ui.label(egui::RichText::new(symbol).font(widgets::icons(24.0)).color(colour));
                    }
                    screen_reader::announce(&ui.label(text));
                    is_over |= Button::icon_only(icon::X, "Dismiss").show(ui).clicked();
                });
                ui.spacing_mut().interact_size.y = widgets::control_height(ui);
                let width = row.response.rect.width();
                if *kind == Kind::Explanation
                    && let Some((_, action)) = offer
                        .take_if(|(label, _)| Button::new(icon::SWAP, label).width(width).show(ui).clicked())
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

/// The range across the window that a notice may take, and its top.
fn place(gui: &Gui, stage: &Stage) -> (egui::Rangef, f32) {
    if let Some(area) = stage.notice_area {
        return (area.x_range(), area.top());
    }
    let (min, max) = (stage.rect.min / gui.zoom_factor(), stage.rect.max / gui.zoom_factor());
    // It keeps clear of the side panels, if they leave it room.
    let room = if max.x - min.x >= 400.0 { (min.x..=max.x).into() } else { gui.content_rect().x_range() };
    (room, min.y + 10.0)
}
