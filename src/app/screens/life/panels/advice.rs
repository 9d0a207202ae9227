//! The hint at the foot of the canvas, which says what to do next or introduces the pattern.
//! The chosen tool supplies most of the text.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, FontId, Ui, vec2};

use crate::app::{
    screens::life::{
        document::{Editor, Viewpoint, WAITING},
        editing::{CanvasPointer, EditCommand, InHand, Situation},
        files::{Loading, Restoring},
        simulation::{Clock, LiveCells},
    },
    ui::{Device, Palette, key_for},
};

/// For how many seconds of running an edit counts as just made.
const RECENT_SECONDS: u128 = 4;
/// For how many seconds of running a pattern's caption is shown.
const CAPTION_SECONDS: u128 = 12;

#[derive(SystemParam)]
pub struct Advice<'w> {
    cells: Res<'w, LiveCells>,
    clock: Res<'w, Clock>,
    editor: Res<'w, Editor>,
    in_hand: Res<'w, InHand>,
    loading: Res<'w, Loading>,
    pointer: Res<'w, CanvasPointer>,
    restoring: Res<'w, Restoring>,
    viewpoint: Res<'w, Viewpoint>,
}

pub fn show(ui: &Ui, canvas: egui::Rect, advice: &Advice) {
    let (device, palette) = (Device::of(ui), Palette::of(ui));
    let Some(text) = choose_text(advice, device.is_touched) else { return };
    let text =
        device.adapt(text).replace("Enter", key_for(ui, EditCommand::Enter).as_deref().unwrap_or("Enter"));
    let words = text.clone();
    let text = ui.painter().layout(
        text,
        FontId::proportional(15.5),
        palette.text,
        (canvas.width() - 48.0).min(900.0),
    );
    let centre = canvas.center_bottom() - vec2(0.0, 26.0 + text.size().y / 2.0);
    let pill = egui::Rect::from_center_size(centre, text.size() + vec2(32.0, 18.0));
    let label = ui.interact(pill, egui::Id::new("advice"), egui::Sense::hover());
    label.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, &words));
    ui.painter().rect(pill, 18, palette.panel, (1.0, palette.outline), egui::StrokeKind::Inside);
    ui.painter().galley(pill.center() - text.size() / 2.0, text, palette.text);
}

fn choose_text(advice: &Advice, is_touch_screen: bool) -> Option<&'static str> {
    let Advice { cells, clock, editor, in_hand, loading, pointer, restoring, viewpoint } = advice;
    if loading.is_busy() || pointer.is_dragging() || clock.seek().is_some() {
        return None;
    } else if restoring.is_busy() {
        return Some("Bringing back your pattern…");
    }
    let edited_at = *editor.history().span().start();
    let age = cells.generation().saturating_sub(editor.start().generation());
    let situation = Situation {
        has_keyboard_cursor: pointer.cursor.is_some(),
        is_mid_drag: in_hand.is_dragging(),
        is_pointing: pointer.pointed(&viewpoint.view).is_some(),
        is_touch_screen,
        is_zoomed_out: pointer.working_tool(&viewpoint.view) != pointer.tool,
        is_empty: cells.is_blank(),
        is_running: clock.is_running(),
        has_just_drawn: pointer.used_while_running == Some(pointer.tool)
            && clock.is_running()
            && edited_at > editor.start().generation()
            && cells.generation().saturating_sub(edited_at)
                < RECENT_SECONDS * clock.speed().generations_per_second(),
    };
    let must_zoom_in = situation.is_zoomed_out && (situation.is_pointing || is_touch_screen);
    let is_new =
        age < CAPTION_SECONDS * clock.speed().generations_per_second() * u128::from(clock.step_size());
    let is_waiting = age == 0 && !clock.is_running();
    let caption = editor.caption().filter(|&caption| is_new && (is_waiting || caption != WAITING));
    pointer.tool.advice(&situation).or(caption).or(must_zoom_in.then_some("Zoom in to draw"))
}
