//! The commands of the lessons and challenges, their keys, and the system that applies them.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::attempt::{Attempt, AttemptState, SCREENS};
use crate::{
    app::{
        Screen,
        feedback::{achievements::Achievements, cue::Cue},
        input::commands,
        runtime::{job::Jobs, pace::FramePacer},
        screens::common::course::{CourseCommand, CurrentItems, ItemOpened, Track},
        ui::keys::{Binding, Chord, HasShortcuts},
    },
    life::{Bounds, Cell, exercise::Cells},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<ExerciseCursor>();
    commands::register::<ExerciseCommand, _>(
        app,
        SCREENS,
        (open_current_item, apply_commands, store_marks.run_if(on_message::<ExerciseCommand>)).chain(),
    );
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum ExerciseCommand {
    /// Starts a stroke, by toggling the mark on a cell.
    Press(Cell),
    /// Continues the stroke: marks the cell if the press added a mark, and unmarks it if the press removed
    /// one.
    DragTo(Cell),
    CancelStroke,
    PressAtCursor,
    /// Moves the cursor this many cells to the right and down.
    MoveCursor(i8, i8),
    /// Does what the primary button says: Run, Skip, Try again or Next.
    Proceed,
    TryAgain,
    Clear,
    Hint,
}

const fn arrow_key(chords: &'static [Chord], right: i8, down: i8) -> Binding<ExerciseCommand> {
    Binding::new("choose-a-cell", chords, ExerciseCommand::MoveCursor(right, down), "Choose a cell")
        .repeating()
}

impl HasShortcuts for ExerciseCommand {
    const BINDINGS: &'static [Binding<Self>] = &[
        arrow_key(&[Chord::Key(Key::ArrowLeft)], -1, 0),
        arrow_key(&[Chord::Key(Key::ArrowRight)], 1, 0),
        arrow_key(&[Chord::Key(Key::ArrowUp)], 0, -1),
        arrow_key(&[Chord::Key(Key::ArrowDown)], 0, 1),
        Binding::new("click-it", &[Chord::Key(Key::Enter)], Self::PressAtCursor, "Click it"),
        Binding::new("run-or-go-on", &[Chord::Key(Key::Space)], Self::Proceed, "Run, or go on"),
        Binding::new("try-again", &[Chord::Key(Key::R)], Self::TryAgain, "Try again"),
        Binding::new("clear", &[Chord::Key(Key::C)], Self::Clear, "Clear"),
        Binding::new("hint", &[Chord::Key(Key::H)], Self::Hint, "Hint"),
    ];
}

/// The cell under the pointer, or the one that the arrow keys have moved to since.
#[derive(Resource, Default, PartialEq)]
pub struct ExerciseCursor(pub Option<Cell>);

fn open_current_item(
    mut opened: MessageReader<ItemOpened>,
    mut attempt: ResMut<Attempt>,
    mut cursor: ResMut<ExerciseCursor>,
    current_items: Res<CurrentItems>,
    achievements: Res<Achievements>,
    screen: Res<State<Screen>>,
) {
    let is_opened = opened.read().count() > 0;
    if let Some(track) = Track::on(**screen).filter(|_| SCREENS.contains(&screen))
        && (is_opened || track != attempt.track)
    {
        attempt.open(track, current_items.of(track), &achievements);
        cursor.0 = None;
    }
}

#[expect(clippy::too_many_arguments, reason = "a system's parameters are its dependencies")]
fn apply_commands(
    mut reader: MessageReader<ExerciseCommand>,
    mut attempt: ResMut<Attempt>,
    mut cursor: ResMut<ExerciseCursor>,
    mut stroke_adds_marks: Local<Option<bool>>,
    mut before_stroke: Local<Cells>,
    mut course: MessageWriter<CourseCommand>,
    mut cues: MessageWriter<Cue>,
    mut pace: ResMut<FramePacer>,
    jobs: Res<Jobs>,
) {
    for &command in reader.read() {
        pace.request_frames();
        let exercise = attempt.exercise();
        let (is_passed, mut drawn) = (attempt.stars() > 0, None);
        if let ExerciseCommand::Press(_) = command {
            before_stroke.clone_from(&attempt.marks);
        }
        match (command, &mut attempt.state) {
            (ExerciseCommand::CancelStroke, _) => {
                attempt.marks.clone_from(&before_stroke);
                attempt.rewind(None);
            }
            (ExerciseCommand::Press(cell), AttemptState::Marking(_)) => {
                *stroke_adds_marks = Some(!attempt.marks.contains(&cell));
                drawn = Some(cell);
            }
            (ExerciseCommand::PressAtCursor, AttemptState::Marking(_)) => {
                *stroke_adds_marks = cursor.0.map(|cell| !attempt.marks.contains(&cell));
                drawn = cursor.0;
                cursor.0 = step(cursor.0, (0, 0), &attempt);
            }
            (ExerciseCommand::DragTo(cell), AttemptState::Marking(_)) => drawn = Some(cell),
            (ExerciseCommand::DragTo(_), _) | (ExerciseCommand::Proceed, AttemptState::Judging(_)) => {}
            (ExerciseCommand::MoveCursor(right, down), _) => {
                cursor.0 = step(cursor.0, (right, down), &attempt)
            }
            (ExerciseCommand::Proceed, AttemptState::Marking(_)) => attempt.judge(&jobs),
            (ExerciseCommand::Proceed, AttemptState::Running { watched, .. }) => {
                *watched += Duration::from_mins(1)
            }
            (ExerciseCommand::Proceed | ExerciseCommand::PressAtCursor, _) if is_passed => {
                course.write(CourseCommand::Next);
            }
            (ExerciseCommand::Clear, _) => {
                attempt.marks.clear();
                attempt.rewind(None);
            }
            (ExerciseCommand::Hint, _) => {
                attempt.hints = (attempt.hints + 1).min(exercise.scene.solution.len() + 1);
                attempt.rewind(None);
            }
            _ => {
                *stroke_adds_marks = None;
                attempt.rewind(None);
            }
        }
        if drawn.zip(*stroke_adds_marks).is_some_and(|(cell, is_marked)| attempt.set_mark(cell, is_marked)) {
            cues.write(Cue::Drawing);
        }
    }
}

fn store_marks(attempt: Res<Attempt>, mut achievements: ResMut<Achievements>) {
    attempt.store_marks(&mut achievements);
}

/// Returns the cursor moved by one step, within the bounds of the editable area. A hidden cursor appears at
/// the centre instead of moving.
fn step(from: Option<Cell>, (right, down): (i8, i8), attempt: &Attempt) -> Option<Cell> {
    let area = Bounds::around(attempt.exercise().scene.area.iter().copied())?;
    let (to, last) =
        (from.map_or(area.centre(), |cell| cell.moved(right.into(), down.into())), area.bottom_right());
    Some(Cell::new(to.x.clamp(area.x, last.x), to.y.clamp(area.y, last.y)))
}
