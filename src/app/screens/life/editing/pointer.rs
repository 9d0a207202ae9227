//! Turns gestures of the mouse and fingers on the canvas into commands to edit, pan and zoom.

use std::time::Duration;

use bevy::prelude::*;

use super::{
    command::EditCommand,
    in_hand::InHand,
    tools::{Pan, Pencil, Tool},
};
use crate::{
    app::{
        Phase, Screen,
        input::{Contact, Gesture},
        screens::life::{document::Viewpoint, simulation::Clock, view::ViewCommand},
        ui::{Gui, Stage},
    },
    life::{Cell, paste::PasteMode, rule::Family, view::View},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<CanvasPointer>();
    app.add_systems(Update, read_pointer.in_set(Phase::Input));
    app.add_systems(OnExit(Screen::Life), |mut pointer: ResMut<CanvasPointer>| pointer.drag = None);
}

const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(450);
const DOUBLE_CLICK_DISTANCE: f32 = 5.0;
const DOUBLE_TAP_DISTANCE: f32 = 24.0;

/// The chosen tool and its options, and where on the canvas the player is pointing.
#[derive(Resource)]
pub struct CanvasPointer {
    pub tool: &'static dyn Tool,
    /// The state that was chosen to draw with. It applies only under the rule that it was chosen in.
    state: Option<(u8, Family)>,
    pub paste_mode: PasteMode,
    /// The top left corner of the last paste, from which the edit bar measures the next.
    pub last_place: Option<Cell>,
    /// The cell that the keyboard points at, until the mouse is used.
    pub cursor: Option<Cell>,
    /// The tool of the last press, if the pattern was running then and no cells were floating.
    pub used_while_running: Option<&'static dyn Tool>,
    pub left_button: LeftButton,
    /// The pointer's position in pixels from the middle of the stage, if it is on the canvas or dragging.
    offset: Option<Vec2>,
    /// The button or finger that went down on the canvas, and the tool that it uses until it comes up.
    drag: Option<(Contact, &'static dyn Tool)>,
    /// The time and place of the last press that could begin a double click.
    last_press: Option<(Duration, Vec2)>,
}

/// What the left button, or a finger, does on the canvas.
#[derive(Clone, Copy, PartialEq)]
pub enum LeftButton {
    UsesTool,
    /// A script has the cells, so they cannot be edited.
    Pans,
    /// A script is waiting for clicks.
    IsForScript,
}

impl Default for CanvasPointer {
    fn default() -> Self {
        Self {
            tool: &Pencil,
            state: None,
            paste_mode: default(),
            last_place: None,
            cursor: None,
            used_while_running: None,
            left_button: LeftButton::UsesTool,
            offset: None,
            drag: None,
            last_press: None,
        }
    }
}

impl CanvasPointer {
    pub fn pointed(&self, view: &View) -> Option<Cell> {
        self.cursor.or(self.offset.map(|offset| view.cell_at(offset)))
    }

    pub(super) fn choose_state(&mut self, state: u8, family: Family) {
        self.state = Some((state, family));
        self.tool = if self.tool.info().uses_state { self.tool } else { &Pencil };
    }

    /// Returns the state to draw with under a rule of `family`.
    pub fn state_under(&self, family: Family) -> u8 {
        self.state.filter(|&(_, chosen_under)| chosen_under == family).map_or(1, |(state, _)| state)
    }

    /// Returns the tool in effect, which is not always the chosen one. For example, dragging pans when the
    /// cells are smaller than a pixel.
    pub fn working_tool(&self, view: &View) -> &'static dyn Tool {
        match self.drag {
            Some((_, tool)) => tool,
            None if self.left_button == LeftButton::IsForScript => &Pencil,
            None if self.left_button == LeftButton::Pans => &Pan,
            None if view.scale() < 1.0 && !self.tool.info().selects => &Pan,
            None => self.tool,
        }
    }

    fn tool_for(&self, contact: Contact, in_hand: &InHand, view: &View) -> Option<&'static dyn Tool> {
        match contact {
            Contact::Mouse(MouseButton::Right | MouseButton::Middle) => Some(&Pan),
            _ if !contact.is_primary() || self.left_button == LeftButton::IsForScript => None,
            // Any tool that does not pan would do, since the press only puts the cells down.
            _ if in_hand.is_floating() => Some(&Pencil),
            _ if self.tool.info().inspects => Some(&Pan),
            _ => Some(self.working_tool(view)),
        }
    }

    fn is_second_click(&mut self, now: Duration, at: Vec2, contact: Contact) -> bool {
        let reach = if contact == Contact::Finger { DOUBLE_TAP_DISTANCE } else { DOUBLE_CLICK_DISTANCE };
        let is_near =
            |(then, there): (Duration, Vec2)| now < then + DOUBLE_CLICK_TIME && at.distance(there) < reach;
        let is_second = self.last_press.is_some_and(is_near);
        self.last_press = (!is_second).then_some((now, at));
        is_second
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }
}

#[expect(clippy::too_many_arguments, reason = "a system's parameters are its dependencies")]
fn read_pointer(
    mut gestures: MessageReader<Gesture>,
    mut edits: MessageWriter<EditCommand>,
    mut views: MessageWriter<ViewCommand>,
    mut pointer: ResMut<CanvasPointer>,
    mut position: Local<Option<Vec2>>,
    viewpoint: Res<Viewpoint>,
    screen: Res<State<Screen>>,
    stage: Res<Stage>,
    gui: Res<Gui>,
    in_hand: Res<InHand>,
    clock: Res<Clock>,
    time: Res<Time<Real>>,
) {
    let offset = |position: Vec2| position - stage.rect.center();
    let on_canvas = |position: Option<Vec2>| {
        position.filter(|&position| *screen == Screen::Life && stage.owns(&gui, position)).map(offset)
    };
    let cell_at = |offset: Vec2| viewpoint.view.cell_at(offset);
    for &gesture in gestures.read() {
        let (mut edit, is_panning) = (None, pointer.drag.is_some_and(|(_, tool)| tool.info().pans));
        match (gesture, pointer.drag) {
            (Gesture::Move(to), drag) => {
                let from = position.replace(to).unwrap_or(to);
                match drag {
                    Some(_) if is_panning => _ = views.write(ViewCommand::Pan(to - from)),
                    Some(_) => edit = Some(EditCommand::Move(cell_at(offset(to)))),
                    None if in_hand.is_floating() => {
                        edit = on_canvas(*position).map(cell_at).map(EditCommand::Move)
                    }
                    None => {}
                }
            }
            (Gesture::Leave, None) => *position = None,
            (Gesture::Press(contact), None) => {
                let tool = pointer.tool_for(contact, &in_hand, &viewpoint.view);
                let (Some(at), Some(tool)) = (on_canvas(*position), tool) else { continue };
                pointer.drag = Some((contact, tool));
                pointer.used_while_running = (!in_hand.is_floating() && clock.is_running()).then_some(tool);
                edit = match tool.info() {
                    info if info.pans => None,
                    // A finger cannot hover, so it carries floating cells until it is lifted.
                    _ if contact == Contact::Finger && in_hand.is_floating() => None,
                    info if info.selects && pointer.is_second_click(time.elapsed(), at, contact) => {
                        Some(EditCommand::SelectObject(cell_at(at)))
                    }
                    _ => Some(EditCommand::Press(tool, cell_at(at))),
                };
            }
            (Gesture::Release(released), Some((contact, tool))) if released == contact => {
                (pointer.drag, edit) = (None, Some(EditCommand::Release));
                if contact == Contact::Finger && in_hand.is_floating() {
                    edit = on_canvas(*position).map(|at| EditCommand::Press(tool, cell_at(at)));
                }
            }
            (Gesture::Cancel, Some((Contact::Finger, _))) => {
                (pointer.drag, *position) = (None, None);
                edit = (!is_panning && !in_hand.is_floating()).then_some(EditCommand::LetGo);
            }
            (Gesture::View { pan, zoom, at }, drag)
                if (drag.is_none() || is_panning)
                    && let Some(at) = on_canvas(Some(at)) =>
            {
                views.write_batch((pan != Vec2::ZERO).then_some(ViewCommand::Pan(pan)));
                views.write(ViewCommand::Zoom(zoom, at));
            }
            _ => {}
        }
        // Using the mouse hides the keyboard's cursor, and cancels any drag that was begun with that.
        if on_canvas(*position).is_some() && pointer.cursor.take().is_some() && in_hand.is_dragging() {
            edits.write(EditCommand::LetGo);
        }
        edits.write_batch(edit);
        // A lifted finger points at nothing, unless the tool is showing something about the tapped cell.
        position.take_if(|_| gesture == Gesture::Release(Contact::Finger) && !pointer.tool.info().inspects);
    }
    pointer.offset = if pointer.is_dragging() { position.map(offset) } else { on_canvas(*position) };
}
