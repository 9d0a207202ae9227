//! The mouse on the canvas.

use bevy::{prelude::*, window::WindowEvent};

use super::{
    attempt::{Attempt, SCREENS},
    canvas::view_of,
    command::{Cursor, ExerciseCommand},
};
use crate::app::{
    Phase, Screen,
    ui::{Gui, Stage},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, read_pointer.in_set(Phase::Input));
}

#[derive(Default)]
struct Mouse {
    position: Option<Vec2>,
    is_drawing: bool,
}

#[expect(clippy::too_many_arguments, reason = "a system's parameters are its dependencies")]
fn read_pointer(
    mut events: MessageReader<WindowEvent>,
    mut commands: MessageWriter<ExerciseCommand>,
    mut cursor: ResMut<Cursor>,
    mut mouse: Local<Mouse>,
    attempt: Res<Attempt>,
    screen: Res<State<Screen>>,
    stage: Res<Stage>,
    gui: Res<Gui>,
) {
    let cell_at = |position: Option<Vec2>| {
        let position =
            position.filter(|&position| SCREENS.contains(&screen) && stage.owns(&gui, position))?;
        Some(view_of(&attempt, &stage).cell_at(position - stage.rect.center()))
    };
    for event in events.read() {
        match event {
            WindowEvent::CursorMoved(moved) => {
                let from = cell_at(mouse.position.replace(moved.position));
                let to = cell_at(mouse.position);
                cursor.set_if_neq(Cursor(to));
                if let Some((from, to)) = from.zip(to).filter(|_| mouse.is_drawing) {
                    commands.write_batch(from.line_to(to).skip(1).map(ExerciseCommand::DragTo));
                }
            }
            WindowEvent::MouseButtonInput(input) if input.button == MouseButton::Left => {
                let pressed = cell_at(mouse.position).filter(|_| input.state.is_pressed());
                mouse.is_drawing = pressed.is_some();
                commands.write_batch(pressed.map(ExerciseCommand::Press));
            }
            // The button may come up in another window, where it is not seen.
            WindowEvent::WindowFocused(focus) if !focus.focused => mouse.is_drawing = false,
            _ => {}
        }
    }
}
