//! Screen reader support, through AccessKit, beyond what egui's own widgets provide. AccessKit has no adapter
//! for browsers, so there the tree is passed to the page, which mirrors it in hidden HTML.

use bevy::{
    a11y::{AccessibilityRequested, ActionRequest},
    prelude::*,
};
use bevy_egui::{
    EguiInput, EguiOutput,
    egui::{self, Response, Ui, accesskit},
};

use serde::Serialize;

use crate::{
    app::{Phase, runtime::pace::FramePacer},
    platform::page,
};

pub fn plugin(app: &mut App) {
    app.add_message::<ActionRequest>().add_systems(Update, pass_on_requests.in_set(Phase::Input));
    app.add_systems(Last, mirror_in_page.run_if(page::has_screen_reader));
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

/// A control or a piece of text, as `assets/web/scripts/outline.js` takes it.
#[derive(Serialize)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent attributes")]
struct OutlineItem<'a> {
    /// The node's id, as text because it is too large for JavaScript's numbers.
    id: String,
    text: &'a str,
    is_button: bool,
    is_square: bool,
    is_disabled: bool,
    is_on: Option<bool>,
    is_live: bool,
}

/// Sends the page the nodes of the last frame that have a name, in reading order.
fn mirror_in_page(output: Single<&EguiOutput>) {
    let Some(update) = &output.platform_output.accesskit_update else { return };
    let nodes: hashbrown::HashMap<_, _> = update.nodes.iter().map(|(id, node)| (*id, node)).collect();
    let (mut waiting, mut items): (Vec<_>, Vec<_>) =
        (update.tree.iter().map(|tree| tree.root).collect(), Vec::new());
    while let Some(id) = waiting.pop() {
        // A label's text is repeated in a child for each of its lines.
        let Some(node) = nodes.get(&id).filter(|node| node.role() != accesskit::Role::TextRun) else {
            continue;
        };
        waiting.extend(node.children().iter().rev());
        items.extend(node.label().or(node.value()).filter(|text| !text.is_empty()).map(|text| OutlineItem {
            id: id.0.to_string(),
            text,
            is_button: node.supports_action(accesskit::Action::Click)
                && node.role() != accesskit::Role::Label,
            is_square: node.role() == accesskit::Role::Cell,
            is_disabled: node.is_disabled(),
            is_on: node.toggled().map(|state| state == accesskit::Toggled::True),
            is_live: node.live().is_some(),
        }));
    }
    page::show_outline(&serde_json::to_string(&items).unwrap_or_default());
}

/// Returns the request that a screen reader makes to press the node with this `id`.
pub fn click_on(id: u64) -> ActionRequest {
    let (target_tree, target_node) = (accesskit::TreeId::ROOT, accesskit::NodeId(id));
    ActionRequest(accesskit::ActionRequest {
        action: accesskit::Action::Click,
        target_tree,
        target_node,
        data: None,
    })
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
