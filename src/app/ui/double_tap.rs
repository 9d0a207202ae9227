//! Ignores the second tap of a double tap or double click, if the first tap changed what is under the
//! pointer.
//!
//! Otherwise a double tap on a menu card would play a move on the board that opens, and one on Next would
//! press the Run button that takes its place. Two quick taps on the board, or on a control that stays, both
//! count.

use std::time::Duration;

use bevy::{diagnostic::FrameCount, picking::PickingSystems, prelude::*};
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};

use super::{Device, Gui};
use crate::app::Screen;

pub fn plugin(app: &mut App) {
    app.init_resource::<Taps>();
    app.add_systems(
        PreUpdate,
        filter_taps.after(EguiPreUpdateSet::ProcessInput).before(PickingSystems::Hover),
    );
}

/// The longest time from the end of the first tap to the start of the second.
const MAX_INTERVAL: Duration = Duration::from_millis(350);
/// The frames that it takes for the result of a tap to reach the screen. A second tap within them is part
/// of a double tap, however slow the frames are.
const FRAMES_TO_SHOW_RESULT: u32 = 2;
/// How far apart the two taps may be, in egui's points.
const MAX_FINGER_DISTANCE: f32 = 30.0;
const MAX_MOUSE_DISTANCE: f32 = 6.0;

/// What a tap lands on.
#[derive(Clone, Copy, PartialEq)]
struct TapTarget {
    screen: Screen,
    /// The widget under the pointer, or `None` on a board or a canvas.
    control: Option<egui::Id>,
    is_list_open: bool,
}

#[derive(Clone, Copy)]
struct Tap {
    target: TapTarget,
    position: egui::Pos2,
    time: Duration,
    frame: u32,
}

#[derive(Resource, Default)]
pub struct Taps {
    /// The press that is in progress.
    down: Option<Tap>,
    /// The last completed tap, with the time and frame of its release.
    last: Option<Tap>,
    is_ignoring: bool,
}

/// A flag in egui's memory: whether this frame contains any part of an ignored tap.
#[derive(Clone, Copy)]
struct IsIgnoring(bool);

/// The hash of a button's name, kept in egui's memory under the button's id.
#[derive(Clone, Copy)]
struct ButtonName(egui::Id);

pub(super) fn is_ignoring(gui: &egui::Context) -> bool {
    gui.data(|data| data.get_temp(egui::Id::NULL)).is_some_and(|IsIgnoring(is_ignoring)| is_ignoring)
}

/// Records a button's name. egui derives ids from position, so a button has the same id as the one that it
/// replaced, and only the names tell them apart.
pub(super) fn name_button(button: &egui::Response, name: &str) {
    button.ctx.data_mut(|data| data.insert_temp(button.id, ButtonName(egui::Id::new(name))));
}

fn control_at(gui: &egui::Context, position: egui::Pos2) -> Option<egui::Id> {
    let layer = gui.layer_id_at(position).unwrap_or_else(egui::LayerId::background);
    let id = gui.viewport(|viewport| {
        let widgets = viewport.prev_pass.widgets.get_layer(layer);
        let hits =
            widgets.filter(|widget| widget.sense.senses_click() && widget.interact_rect.contains(position));
        hits.last().map(|widget| widget.id)
    })?;
    Some(gui.data(|data| data.get_temp(id)).map_or(id, |ButtonName(name)| name))
}

impl Tap {
    /// Returns whether this tap is the unintended second half of a double tap that began with `first`.
    fn is_stray_after(self, first: Self, max_distance: f32) -> bool {
        let is_unseen = self.frame.wrapping_sub(first.frame) <= FRAMES_TO_SHOW_RESULT;
        let is_quick = is_unseen || self.time <= first.time + MAX_INTERVAL;
        // Until the first tap's result is laid out, it is not known whether its control will stay.
        let may_have_changed = self.target != first.target || (is_unseen && first.target.control.is_some());
        is_quick && may_have_changed && self.position.distance(first.position) <= max_distance
    }
}

/// Removes stray taps from egui's input events, in which the mouse and the first finger are one pointer.
fn filter_taps(
    mut taps: ResMut<Taps>,
    mut input: Single<&mut EguiInput>,
    gui: Res<Gui>,
    screen: Res<State<Screen>>,
    time: Res<Time<Real>>,
    frame: Res<FrameCount>,
) {
    let max_distance = if Device::of(&gui).is_touched { MAX_FINGER_DISTANCE } else { MAX_MOUSE_DISTANCE };
    let (time, frame, mut is_ignoring) = (time.elapsed(), frame.0, taps.is_ignoring);
    input.events.retain(|event| match *event {
        egui::Event::PointerButton { pos, button: egui::PointerButton::Primary, pressed: true, .. } => {
            let target =
                TapTarget { screen: **screen, control: control_at(&gui, pos), is_list_open: gui.has_popup() };
            let tap = Tap { target, position: pos, time, frame };
            is_ignoring = taps.last.is_some_and(|first| tap.is_stray_after(first, max_distance));
            (taps.is_ignoring, taps.down) = (is_ignoring, Some(tap).filter(|_| !is_ignoring));
            !is_ignoring
        }
        egui::Event::PointerButton { pos, button: egui::PointerButton::Primary, pressed: false, .. } => {
            if let Some(tap) = taps.down.take() {
                taps.last =
                    Some(Tap { time, frame, ..tap }).filter(|_| pos.distance(tap.position) <= max_distance);
            }
            !std::mem::take(&mut taps.is_ignoring)
        }
        egui::Event::Touch { phase: egui::TouchPhase::Cancel, .. } => {
            taps.is_ignoring = false;
            true
        }
        _ => true,
    });
    gui.data_mut(|data| data.insert_temp(egui::Id::NULL, IsIgnoring(is_ignoring)));
}
