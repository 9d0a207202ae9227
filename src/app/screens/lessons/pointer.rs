//! Turns gestures on an exercise's canvas into commands, and into panning and zooming.

use bevy::prelude::*;

use super::{
    attempt::{Attempt, SCREENS},
    canvas::{view_of, whole_view},
    command::{ExerciseCommand, ExerciseCursor},
};
use crate::app::{
    Phase, Screen,
    input::{Contact, Gesture},
    ui::{Gui, Stage},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, read_pointer.in_set(Phase::Input));
}

#[derive(Default)]
struct Pointer {
    position: Option<Vec2>,
    is_drawing: bool,
}

#[expect(clippy::too_many_arguments, reason = "a system's parameters are its dependencies")]
fn read_pointer(
    mut gestures: MessageReader<Gesture>,
    mut commands: MessageWriter<ExerciseCommand>,
    mut cursor: ResMut<ExerciseCursor>,
    mut pointer: Local<Pointer>,
    mut attempt: ResMut<Attempt>,
    screen: Res<State<Screen>>,
    stage: Res<Stage>,
    gui: Res<Gui>,
) {
    let on_canvas = |position: Option<Vec2>| {
        let position =
            position.filter(|&position| SCREENS.contains(&screen) && stage.owns(&gui, position))?;
        Some(position - stage.rect.center())
    };
    for &gesture in gestures.read() {
        let mut view = view_of(&attempt, &stage);
        let cell_at = |position| on_canvas(position).map(|offset| view.cell_at(offset));
        match gesture {
            Gesture::Move(position) => {
                let (from, to) = (cell_at(pointer.position.replace(position)), cell_at(Some(position)));
                cursor.set_if_neq(ExerciseCursor(to));
                if let Some((from, to)) = from.zip(to).filter(|_| pointer.is_drawing) {
                    commands.write_batch(view.tiling.line(from, to).skip(1).map(ExerciseCommand::DragTo));
                }
            }
            Gesture::Press(contact) if contact.is_primary() => {
                let pressed = cell_at(pointer.position);
                pointer.is_drawing = pressed.is_some();
                commands.write_batch(pressed.map(ExerciseCommand::Press));
            }
            Gesture::Release(contact) if contact.is_primary() => {
                pointer.is_drawing = false;
                cursor.0.take_if(|_| contact == Contact::Finger);
            }
            Gesture::Cancel if std::mem::take(&mut pointer.is_drawing) => {
                commands.write(ExerciseCommand::CancelStroke);
                cursor.0 = None;
            }
            Gesture::View { pan, zoom, at } if let Some(offset) = on_canvas(Some(at)) => {
                view.pan(pan);
                view.zoom(zoom, offset);
                // Keep the exercise in sight: the view's centre stays within it, and the view cannot zoom
                // out past it.
                let is_closer = view.scale() > whole_view(&attempt, &stage).scale();
                if !is_closer || attempt.exercise().scene.bounds.contains(view.cell_at(Vec2::ZERO)) {
                    attempt.zoomed_view = is_closer.then_some(view);
                }
            }
            _ => {}
        }
    }
}
