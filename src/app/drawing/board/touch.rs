//! Playing by touch. If the squares are smaller than a finger, or the screen previews moves, a first tap
//! only selects a square, and a second tap on it plays.

use bevy::prelude::*;

use super::{
    cursor::{BoardCursor, SquareChosen},
    scene::{BoardScene, SCREENS},
};
use crate::app::{
    Phase, Screen,
    input::{Contact, Gesture},
    ui::{Gui, MIN_TOUCH_SIZE, Stage},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, follow_finger.in_set(Phase::Input));
}

/// Bevy's picking misses a tap that is over within one frame, so the square is found from the layout.
#[expect(clippy::too_many_arguments, reason = "a system's parameters are its dependencies")]
fn follow_finger(
    mut gestures: MessageReader<Gesture>,
    mut chosen: MessageWriter<SquareChosen>,
    mut cursor: ResMut<BoardCursor>,
    mut position: Local<Vec2>,
    // `Some` while a finger is down on the board, and true if it has stayed on the square already selected.
    mut is_confirming: Local<Option<bool>>,
    scene: Res<BoardScene>,
    screen: Res<State<Screen>>,
    stage: Res<Stage>,
    gui: Res<Gui>,
) {
    let side = scene.layout.scale_in(stage.rect.size());
    let square_at = |position: Vec2| {
        let place = (position - stage.rect.center()) / side * Vec2::new(1.0, -1.0);
        let square = scene.layout.square_at(place).map(|square| scene.target(square));
        square.filter(|_| SCREENS.contains(&screen) && stage.owns(&gui, position))
    };
    for &gesture in gestures.read() {
        if let Gesture::Move(to) = gesture {
            *position = to;
        }
        let square = square_at(*position);
        match (gesture, *is_confirming) {
            (Gesture::Press(Contact::Finger), _) if square.is_some() => {
                *is_confirming = Some(cursor.touched() == square);
                *cursor = BoardCursor::by_finger(square);
            }
            (Gesture::Move(_), Some(_)) if cursor.square != square => {
                (*is_confirming, *cursor) = (Some(false), BoardCursor::by_finger(square));
            }
            (Gesture::Release(Contact::Finger), Some(is_confirmed)) => {
                if is_confirmed || (side >= MIN_TOUCH_SIZE && !scene.previews_moves) {
                    chosen.write_batch(square.map(SquareChosen));
                    *cursor = BoardCursor::by_finger(None);
                }
                *is_confirming = None;
            }
            (Gesture::Cancel, Some(_)) => (*is_confirming, *cursor) = (None, BoardCursor::by_finger(None)),
            _ => {}
        }
    }
}
