//! Finding what is wrong with the layout on the screen, from egui's own record of its widgets and text.
//!
//! A control that is out of view is no fault if it can be scrolled into view, which is tried as a screen
//! reader would do it.

use std::collections::{BTreeSet, HashMap};

use bevy::prelude::*;
use bevy_egui::{
    EguiFullOutput, EguiPostUpdateSet,
    egui::{
        self, Order,
        accesskit::{Action, NodeId, Role},
        epaint::TextShape,
    },
};

use super::harness::Player;
use crate::app::ui::{Device, Gui};

/// In points. Rounding to whole pixels moves things by less.
const TOLERANCE: f32 = 1.1;
/// In points. Text that has to shrink below this to fit cannot be read.
const MIN_TEXT_SIZE: f32 = 10.0;
/// A list may cut a long name or summary short, if it leaves this many letters.
const MIN_ELIDED_LENGTH: usize = 18;

/// Each text that the last frame drew, with its clip rectangle.
#[derive(Resource, Default)]
struct DrawnText(Vec<(TextShape, egui::Rect)>);

/// A control, a label or a square of the board.
struct Widget {
    node: NodeId,
    name: String,
    role: Role,
    rect: egui::Rect,
    /// What its panel and the window leave of `rect`.
    visible: egui::Rect,
    layer: egui::LayerId,
}

impl Widget {
    fn is_whole(&self) -> bool {
        let lost = self.rect.size() - self.visible.size();
        // A paragraph may be taller than the area that it scrolls in.
        let is_tall_text = matches!(self.role, Role::Label | Role::TextInput) && self.rect.height() > 30.0;
        lost.x <= TOLERANCE && (lost.y <= TOLERANCE || (is_tall_text && self.visible.height() >= 30.0))
    }

    fn overlaps(&self, other: egui::Rect) -> bool {
        self.visible.intersect(other).size().min_elem() > TOLERANCE
    }
}

fn record_text(output: Single<&EguiFullOutput>, mut drawn: ResMut<DrawnText>) {
    let shapes = output.iter().flat_map(|output| &output.shapes);
    drawn.0 = shapes
        .filter_map(|clipped| match &clipped.shape {
            egui::Shape::Text(text) => Some((text.clone(), clipped.clip_rect)),
            _ => None,
        })
        .collect();
}

impl Player {
    /// What is cut off, covered, broken or unreadable, in words.
    pub fn layout_faults(&mut self) -> BTreeSet<String> {
        if !self.app.world().contains_resource::<DrawnText>() {
            let record =
                record_text.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput);
            self.app.init_resource::<DrawnText>().add_systems(PostUpdate, record);
        }
        self.settle();
        let mut faults = BTreeSet::new();
        let mut unseen: Vec<NodeId> = self.reachable_widgets().iter().map(|widget| widget.node).collect();
        loop {
            let widgets = self.reachable_widgets();
            faults.extend(self.covered(&widgets).chain(self.faults_of_text()));
            unseen.retain(|&node| widgets.iter().any(|widget| widget.node == node && !widget.is_whole()));
            let Some(node) = unseen.pop() else { return faults };
            // A field with its own scroll area takes the request for itself, so its neighbour is tried too.
            let next =
                widgets.iter().skip_while(|widget| widget.node != node).nth(1).map(|widget| widget.node);
            let mut cut_off = None;
            for target in [node].into_iter().chain(next) {
                self.request_action(target, Action::ScrollIntoView);
                cut_off = self
                    .reachable_widgets()
                    .into_iter()
                    .find(|widget| widget.node == node && !widget.is_whole());
                if cut_off.is_none() {
                    break;
                }
            }
            faults
                .extend(cut_off.map(|widget| format!("{:?} is cut off, at {:?}", widget.name, widget.rect)));
        }
    }

    pub fn is_covered_by_dialog(&self) -> bool {
        self.resource::<Gui>().memory(|memory| memory.top_modal_layer().is_some())
    }

    /// All that are not behind a dialog or an open list, from the top left.
    fn reachable_widgets(&self) -> Vec<Widget> {
        let gui = self.resource::<Gui>();
        let placed: HashMap<NodeId, egui::WidgetRect> = gui.viewport(|viewport| {
            let all = viewport.prev_pass.widgets.layers().flat_map(|(_, widgets)| widgets);
            all.map(|widget| (widget.id.accesskit_id(), *widget)).collect()
        });
        let mut widgets: Vec<_> = (self.accesskit_update().nodes.iter())
            .filter(|(_, node)| node.role() != Role::TextRun)
            .filter_map(|(id, node)| {
                let (name, at) =
                    (node.label().or(node.value()).filter(|name| !name.is_empty())?, node.bounds()?);
                let rect =
                    egui::Rect::from_x_y_ranges(at.x0 as f32..=at.x1 as f32, at.y0 as f32..=at.y1 as f32);
                // The squares are sprites, so egui has not placed them.
                let (clipped, layer) = (placed.get(id))
                    .map_or((rect, egui::LayerId::background()), |widget| {
                        (widget.interact_rect, widget.layer_id)
                    });
                let visible = clipped.intersect(gui.content_rect());
                Some(Widget { node: *id, name: name.to_owned(), role: node.role(), rect, visible, layer })
            })
            .filter(|widget| widget.layer.order != Order::Tooltip)
            .filter(|widget| gui.memory(|memory| memory.is_above_modal_layer(widget.layer)))
            .collect();
        widgets.sort_by(|a, b| {
            a.rect.top().total_cmp(&b.rect.top()).then(a.rect.left().total_cmp(&b.rect.left()))
        });
        widgets
    }

    fn covered(&self, widgets: &[Widget]) -> impl Iterator<Item = String> + use<> {
        let gui = self.resource::<Gui>();
        let cards: Vec<(egui::LayerId, egui::Rect)> = gui.memory(|memory| {
            let layers = memory.layer_ids().filter(|layer| memory.areas().is_visible(layer));
            layers.filter_map(|layer| Some((layer, memory.area_rect(layer.id)?))).collect()
        });
        let mut faults = Vec::new();
        for (place, widget) in widgets.iter().enumerate() {
            // A notice may lie over words until it is closed, but not over a control or a square.
            let is_under_card = (cards.iter().filter(|(layer, _)| layer.order > widget.layer.order))
                .any(|&(layer, rect)| layer.order != Order::Tooltip && widget.overlaps(rect));
            if is_under_card && widget.role != Role::Label {
                faults.push(format!("{:?} is covered by a card", widget.name));
            }
            // The analysis and the review write on the squares, and a card of the menu shows its key.
            let is_caption = |other: &Widget| {
                [(widget, other), (other, widget)].iter().any(|(under, label)| {
                    label.role == Role::Label
                        && (under.role == Role::Cell || label.name.len() == 1)
                        && under.rect.expand(4.0).contains_rect(label.rect)
                })
            };
            let overlapping = widgets[place + 1..].iter().filter(|other| {
                other.layer == widget.layer && widget.overlaps(other.visible) && !is_caption(other)
            });
            faults.extend(overlapping.map(|other| format!("{:?} and {:?} overlap", widget.name, other.name)));
        }
        faults.into_iter()
    }

    fn faults_of_text(&self) -> Vec<String> {
        let gui = self.resource::<Gui>();
        let mut faults = Vec::new();
        for (shape, clip) in &self.resource::<DrawnText>().0 {
            let (galley, text) = (&shape.galley, shape.galley.text());
            let is_letter = |glyph: Option<&egui::epaint::text::Glyph>| {
                glyph.is_some_and(|glyph| glyph.chr.is_alphanumeric())
            };
            let is_broken = galley.rows.array_windows().any(|[row, next]| {
                !row.ends_with_newline && is_letter(row.glyphs.last()) && is_letter(next.glyphs.first())
            });
            // Text in a panel is checked with its widget. This is for what is painted straight on the window.
            let (ink, window) = (shape.visual_bounding_rect(), gui.content_rect().expand(TOLERANCE));
            let is_clipped =
                ink.is_positive() && clip.contains_rect(gui.content_rect()) && !window.contains_rect(ink);
            let is_tiny =
                galley.job.sections.iter().any(|section| section.format.font_id.size < MIN_TEXT_SIZE);
            let is_for_mouse = ["click", "point at", "point until", "hover"]
                .iter()
                .any(|words| text.to_lowercase().contains(words));
            faults.extend(
                [
                    (is_broken, "has a word broken across lines"),
                    (is_clipped, "runs out of the window"),
                    (
                        galley.elided
                            && galley.rows.iter().map(|row| row.glyphs.len()).sum::<usize>()
                                < MIN_ELIDED_LENGTH,
                        "is cut short",
                    ),
                    // The board's coordinates and ratings go by the size of a square.
                    (is_tiny && text.chars().count() > 4, "is too small to read"),
                    (is_for_mouse && Device::of(gui).is_touched, "tells a finger to use a mouse"),
                ]
                .into_iter()
                .filter(|&(is_so, _)| is_so)
                .map(|(_, fault)| format!("{text:?} {fault}")),
            );
        }
        faults
    }
}
