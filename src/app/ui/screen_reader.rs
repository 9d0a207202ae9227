//! Screen reader support, through AccessKit, beyond what egui's own widgets provide.

use bevy::{
    a11y::{AccessibilityRequested, ActionRequest},
    prelude::*,
};
use bevy_egui::{
    EguiInput,
    egui::{self, Response, Ui, accesskit},
};

use crate::app::{Phase, runtime::pace::FramePacer};

pub fn plugin(app: &mut App) {
    app.add_message::<ActionRequest>().add_systems(Update, pass_on_requests.in_set(Phase::Input));
}

/// Forwards a screen reader's actions to egui, and keeps polling for them while a reader is active.
/// `bevy_egui` 0.42 does not forward them, and Bevy does not wake the window for them. Remove this when
/// both do.
fn pass_on_requests(
    mut requests: MessageReader<ActionRequest>,
    mut input: Single<&mut EguiInput>,
    mut pace: ResMut<FramePacer>,
    is_listening: Res<AccessibilityRequested>,
) {
    if is_listening.get() {
        pace.request_slow_frames();
    }
    for request in requests.read() {
        input.events.push(egui::Event::AccessKitActionRequest(request.0.clone()));
        pace.request_frames();
    }
}

/// Makes `label` a live region, which a screen reader reads aloud whenever its text changes.
pub fn announce(label: &Response) {
    label.ctx.accesskit_node_builder(label.id, |node| node.set_live(accesskit::Live::Polite));
}

/// Adds an invisible live region, so that a screen reader reads `words` aloud whenever they change.
pub fn say(ui: &Ui, words: String) {
    ui.ctx().accesskit_node_builder(egui::Id::new("said"), |node| {
        node.set_role(accesskit::Role::Label);
        node.set_value(words);
        node.set_live(accesskit::Live::Polite);
    });
}

/// Exposes a board square, which egui does not draw, to screen readers. Returns whether one has clicked it.
pub fn square(ui: &Ui, id: egui::Id, rect: egui::Rect, name: impl FnOnce() -> String) -> bool {
    ui.ctx().accesskit_node_builder(id, |node| {
        node.set_role(accesskit::Role::Cell);
        node.set_label(name());
        let [left, top, right, bottom] =
            [rect.left(), rect.top(), rect.right(), rect.bottom()].map(f64::from);
        node.set_bounds(accesskit::Rect::new(left, top, right, bottom));
        node.add_action(accesskit::Action::Click);
    });
    ui.input(|input| input.has_accesskit_action_request(id, accesskit::Action::Click))
}
