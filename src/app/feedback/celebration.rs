//! Celebrates success: confetti for a win, with a card for stars or a finished chapter. The reduced motion
//! setting leaves out the confetti.

use std::{f32::consts::TAU, time::Duration};

use bevy::{math::curve::EaseFunction, prelude::*};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, Pos2, RichText, Sense, Ui, vec2},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{cue::Cue, sound::STAR_INTERVAL};
use crate::{
    app::{
        Phase, Screen,
        runtime::pace::FramePacer,
        ui::{
            Gui, Palette, Settings, Stage, UiLayer, drawings,
            widgets::{self, bold, icon},
        },
    },
    tictactoe::Mark,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, begin.after(Phase::Present));
    app.add_systems(EguiPrimaryContextPass, show.in_set(UiLayer::Overlay));
}

/// The seconds that a piece of confetti takes to shrink to nothing.
const CONFETTI_TIME: f32 = 1.6;

#[derive(Component)]
struct Celebration {
    cue: Cue,
    began: Duration,
}

fn begin(
    mut cues: MessageReader<Cue>,
    mut commands: Commands,
    earlier: Query<Entity, With<Celebration>>,
    screen: Res<State<Screen>>,
    time: Res<Time<Real>>,
) {
    if let Some(&cue) =
        cues.read().filter(|cue| matches!(cue, Cue::Win | Cue::Stars(_) | Cue::Chapter(_))).last()
    {
        earlier.iter().for_each(|entity| commands.entity(entity).despawn());
        commands.spawn((Celebration { cue, began: time.elapsed() }, DespawnOnExit(**screen)));
    }
}

fn show(
    celebration: Single<(Entity, &Celebration)>,
    gui: Res<Gui>,
    stage: Res<Stage>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
    mut pace: ResMut<FramePacer>,
    mut commands: Commands,
) {
    let (entity, &Celebration { cue, began }) = *celebration;
    let age = time.elapsed().saturating_sub(began).as_secs_f32();
    let (pieces, length) = match cue {
        Cue::Chapter(_) => (160, 3.0),
        Cue::Stars(count) => (30 * (count - 1), 1.8),
        _ => (70, CONFETTI_TIME),
    };
    if age > length {
        return commands.entity(entity).try_despawn();
    }
    let rect = stage.egui_rect(&gui);
    if settings.reduced_motion {
        pace.request_slow_frames();
    } else {
        pace.request_frames();
        let painter = gui.layer_painter(egui::LayerId::new(egui::Order::Middle, "confetti".into()));
        confetti(&painter, settings.palette(), rect.center(), rect.size().min_elem(), pieces, age);
    }
    if cue == Cue::Win {
        return;
    }
    let area = egui::Area::new(format!("{cue:?}").into()).interactable(false).order(egui::Order::Foreground);
    // The card goes at the top, so that it does not hide the player's solution in the middle.
    let top = rect.center_top() + vec2(0.0, 8.0);
    area.pivot(Align2::CENTER_TOP).fixed_pos(top).show(&gui, |ui| {
        egui::Frame::window(ui.style()).inner_margin(14).show(ui, |ui| match cue {
            Cue::Chapter(title) => trophy(ui, title),
            Cue::Stars(count) => stars(ui, count, if settings.reduced_motion { length } else { age }),
            _ => {}
        });
    });
}

/// Paints square confetti as it is `age` seconds after being thrown from `origin`. The random seed is
/// fixed, so each piece follows the same path on every frame and needs no stored state.
fn confetti(painter: &egui::Painter, palette: &Palette, origin: Pos2, reach: f32, pieces: u8, age: f32) {
    let colours = [palette.accent, palette.newborn, palette.mark(Mark::X), palette.mark(Mark::O)];
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    for &colour in colours.iter().cycle().take(pieces.into()) {
        let velocity =
            egui::Vec2::angled(rng.random_range(0.0..TAU)) * rng.random_range(0.15..0.75) - vec2(0.0, 0.2);
        let at = origin + (velocity * (1.0 - (-4.0 * age).exp()) + vec2(0.0, 0.2 * age * age)) * reach;
        let side = rng.random_range(7.0..14.0) * (1.0 - (age / CONFETTI_TIME).powi(3));
        if side > 0.0 {
            painter.rect_filled(egui::Rect::from_center_size(at, vec2(side, side)), side * 0.22, colour);
        }
    }
}

fn stars(ui: &mut Ui, count: u8, age: f32) {
    let (rect, _) = ui.allocate_exact_size(vec2(216.0, 64.0), Sense::hover());
    for index in 0..3 {
        let centre = rect.center() + vec2(72.0 * (f32::from(index) - 1.0), 0.0);
        drawings::paint_star(ui, centre, 64.0, false);
        let grown = EaseFunction::BackOut.sample_clamped((age - f32::from(index) * STAR_INTERVAL) / 0.3);
        if index < count && grown > 0.0 {
            drawings::paint_star(ui, centre, 64.0 * grown, true);
        }
    }
}

fn trophy(ui: &mut Ui, title: &str) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(icon::TROPHY).font(widgets::icons(48.0)).color(Palette::of(ui).newborn));
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.add(egui::Label::new(RichText::new(title).font(bold(22.0))).extend());
            ui.label(RichText::new("Finished!").weak());
        });
    });
}
