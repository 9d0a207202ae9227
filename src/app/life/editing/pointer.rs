//! The mouse on the canvas.

use std::time::Duration;

use bevy::{input::mouse::MouseScrollUnit, prelude::*, window::WindowEvent};

use super::{command::EditCommand, in_hand::InHand, tool::Tool};
use crate::{
    app::{
        Phase, Screen,
        cells::View,
        life::{document::Viewpoint, simulation::Clock, view::ViewCommand},
        ui::{Gui, Stage},
    },
    life::Cell,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Pointer>();
    app.add_systems(Update, read_pointer.in_set(Phase::Input));
    app.add_systems(OnExit(Screen::Life), |mut pointer: ResMut<Pointer>| pointer.drag = None);
}

/// How much one notch of the wheel magnifies.
const ZOOM_A_NOTCH: f64 = 1.3;

const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(450);
const DOUBLE_CLICK_DISTANCE: f32 = 5.0;

#[derive(Resource, Default)]
pub struct Pointer {
    pub tool: Tool,
    /// The cell that the keyboard points at, until the mouse is used.
    pub cursor: Option<Cell>,
    /// Whether the pattern was running when the button last went down to draw.
    pub drew_while_running: bool,
    /// Where the pointer is, from the middle of the stage, if the canvas has it.
    offset: Option<Vec2>,
    /// The button that went down on the canvas, and what it is doing until it comes up.
    drag: Option<(MouseButton, Tool)>,
    /// When and where the button last went down to select.
    last_press: Option<(Duration, Vec2)>,
}

impl Pointer {
    pub fn pointed(&self, view: &View) -> Option<Cell> {
        self.cursor.or(self.offset.map(|offset| view.cell_at(offset)))
    }

    /// The tool in use. Cells too small to be pointed at are not drawn on: dragging pans instead.
    pub fn working_tool(&self, view: &View) -> Tool {
        match self.drag {
            Some((_, tool)) => tool,
            None if view.scale() < 1.0 && self.tool != Tool::Select => Tool::Pan,
            None => self.tool,
        }
    }

    fn is_second_click(&mut self, now: Duration, at: Vec2) -> bool {
        let is_near = |(then, there): (Duration, Vec2)| {
            now < then + DOUBLE_CLICK_TIME && at.distance(there) < DOUBLE_CLICK_DISTANCE
        };
        let is_second = self.last_press.is_some_and(is_near);
        self.last_press = (!is_second).then_some((now, at));
        is_second
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }
}

/// Reads every event in order, since a fast stroke can bend, or begin and end, within one frame.
#[expect(clippy::too_many_arguments, reason = "a system's parameters are its dependencies")]
fn read_pointer(
    mut events: MessageReader<WindowEvent>,
    mut edits: MessageWriter<EditCommand>,
    mut views: MessageWriter<ViewCommand>,
    mut pointer: ResMut<Pointer>,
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
    for event in events.read() {
        let (mut edit, mut view) = (None, None);
        match (event, pointer.drag) {
            (WindowEvent::CursorMoved(moved), drag) => {
                let from = position.replace(moved.position).unwrap_or(moved.position);
                match drag {
                    Some((_, Tool::Pan)) => view = Some(ViewCommand::Pan(moved.position - from)),
                    Some(_) => edit = Some(EditCommand::Move(cell_at(offset(moved.position)))),
                    None if in_hand.is_floating() => {
                        edit = on_canvas(*position).map(cell_at).map(EditCommand::Move)
                    }
                    None => {}
                }
            }
            (WindowEvent::CursorLeft(_), None) => *position = None,
            (WindowEvent::MouseButtonInput(input), None) if input.state.is_pressed() => {
                let tool = match input.button {
                    MouseButton::Left if in_hand.is_floating() => Tool::Pencil,
                    MouseButton::Left if pointer.tool != Tool::Why => pointer.working_tool(&viewpoint.view),
                    MouseButton::Left | MouseButton::Right | MouseButton::Middle => Tool::Pan,
                    _ => continue,
                };
                let Some(at) = on_canvas(*position) else { continue };
                pointer.drag = Some((input.button, tool));
                pointer.drew_while_running =
                    tool == Tool::Pencil && !in_hand.is_floating() && clock.is_running();
                edit = match tool {
                    Tool::Pan => None,
                    Tool::Select if pointer.is_second_click(time.elapsed(), at) => {
                        Some(EditCommand::SelectObject(cell_at(at)))
                    }
                    _ => Some(EditCommand::Press(tool, cell_at(at))),
                };
            }
            (WindowEvent::MouseButtonInput(input), Some((button, _))) if input.button == button => {
                (pointer.drag, edit) = (None, Some(EditCommand::Release));
            }
            // The button may come up in another window, where it is not seen.
            (WindowEvent::WindowFocused(focus), Some(_)) if !focus.focused => {
                (pointer.drag, edit) = (None, Some(EditCommand::Release));
            }
            (WindowEvent::MouseWheel(wheel), None | Some((_, Tool::Pan))) => {
                let notches = match wheel.unit {
                    MouseScrollUnit::Line => wheel.y,
                    MouseScrollUnit::Pixel => wheel.y / 50.0,
                };
                view =
                    on_canvas(*position).map(|at| ViewCommand::Zoom(ZOOM_A_NOTCH.powf(notches.into()), at));
            }
            (WindowEvent::PinchGesture(pinch), None) => {
                view = on_canvas(*position).map(|at| ViewCommand::Zoom(f64::from(pinch.0).exp(), at));
            }
            _ => {}
        }
        let is_mouse = matches!(
            event,
            WindowEvent::CursorMoved(_) | WindowEvent::MouseButtonInput(_) | WindowEvent::MouseWheel(_)
        );
        // A line or a rectangle that the keyboard began goes with its cursor.
        if is_mouse
            && on_canvas(*position).is_some()
            && pointer.cursor.take().is_some()
            && in_hand.is_dragging()
        {
            edits.write(EditCommand::LetGo);
        }
        edits.write_batch(edit);
        views.write_batch(view);
    }
    pointer.offset = if pointer.is_dragging() { position.map(offset) } else { on_canvas(*position) };
}
