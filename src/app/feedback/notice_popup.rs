//! The popup that shows the newest of the [`Notices`].

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use crate::app::{
    Phase, Screen,
    input::{Gesture, KeyPress},
    runtime::{
        job::Jobs,
        notices::{NoticeKind, Notices},
        pace::FramePacer,
    },
    ui::{
        Gui, Palette, Stage, UiLayer,
        keys::Chord,
        screen_reader,
        widgets::{self, Button, icon},
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(OnExit(Screen::Life), |mut notices: ResMut<Notices>| notices.forget_explanation());
    app.add_systems(Update, (end_stale_error.in_set(Phase::Input), report_failed_job.after(Phase::Present)));
    app.add_systems(EguiPrimaryContextPass, show_notice.in_set(UiLayer::Overlay));
}

fn end_stale_error(
    mut notices: ResMut<Notices>,
    mut gestures: MessageReader<Gesture>,
    mut keys: MessageReader<KeyPress>,
    mut pace: ResMut<FramePacer>,
    screen: Res<State<Screen>>,
    time: Res<Time<Real>>,
) {
    // `Esc` does not count as moving on, because it dismisses the notice itself. If the notice had already
    // gone, the same key would leave the screen.
    let presses = keys.read().filter(|press| press.chord != Chord::Key(egui::Key::Escape)).count();
    let clicks = gestures.read().filter(|gesture| matches!(gesture, Gesture::Release(_))).count();
    if notices.expire_errors(**screen, time.elapsed(), presses + clicks > 0) {
        pace.request_slow_frames();
    }
}

fn report_failed_job(jobs: Res<Jobs>, mut notices: ResMut<Notices>, mut pace: ResMut<FramePacer>) {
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
    mut pace: ResMut<FramePacer>,
    mut commands: Commands,
) {
    let Notices { unread, offer, .. } = &mut *notices;
    let Some((kind, message)) = unread.last_mut() else { return };
    let palette = Palette::of_theme(gui.theme());
    let settled_screen = matches!(*next_screen, NextState::Unchanged).then_some(**screen);
    let mut is_over = kind.note_shown(settled_screen, time.elapsed());
    let (symbol, colour) = match kind {
        NoticeKind::Error { .. } => (icon::WARNING, palette.error),
        NoticeKind::Warning => (icon::WARNING, palette.newborn),
        NoticeKind::Explanation => (icon::INFO, palette.faint_text),
        NoticeKind::Confirmation(_) => {
            pace.request_slow_frames();
            (icon::CHECK, palette.accent)
        }
    };
    let (window, (room, top)) = (gui.content_rect().x_range(), place(&gui, &stage));
    let is_cramped = room.span() < 400.0;
    let area = egui::Area::new("notice".into())
        .anchor(egui::Align2::CENTER_TOP, [room.center() - window.center(), top]);
    area.order(egui::Order::Foreground).show(&gui, |ui| {
        let frame = egui::Frame::popup(ui.style()).stroke((1.5, colour));
        frame.inner_margin(if is_cramped { 6 } else { 12 }).show(ui, |ui| {
            let around_text = widgets::control_height(ui) + if is_cramped { 28.0 } else { 100.0 };
            let width = (room.span() - around_text).clamp(1.0, 640.0);
            let style = if is_cramped { egui::TextStyle::Small } else { egui::TextStyle::Body };
            let text = ui.painter().layout(message.clone(), style.resolve(ui.style()), palette.text, width);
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
            if *kind == NoticeKind::Explanation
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

/// Returns the horizontal range that a notice may occupy, and the position of its top edge.
fn place(gui: &Gui, stage: &Stage) -> (egui::Rangef, f32) {
    if let Some(area) = stage.notice_area {
        return (area.x_range(), area.top());
    }
    let egui::Rect { min, max } = stage.egui_rect(gui);
    // Stay clear of the side panels, if they leave enough room.
    let room = if max.x - min.x >= 400.0 { (min.x..=max.x).into() } else { gui.content_rect().x_range() };
    (room, min.y + 10.0)
}
