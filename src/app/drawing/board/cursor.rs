//! The board's cursor: the square that the player is indicating by mouse, finger or arrow keys.

use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::{
    layout::BoardLayout,
    scene::{BoardScene, SCREENS, SetScene},
};
use crate::{
    app::{
        Phase, Screen,
        input::commands,
        ui::keys::{Binding, Chord, HasShortcuts},
    },
    tictactoe::Square,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<BoardCursor>().add_message::<SquareChosen>();
    commands::register::<CursorCommand, _>(app, SCREENS, apply_commands);
    commands::drop_on_change_of_screen::<SquareChosen>(app);
    app.add_systems(Update, follow_layout.in_set(FollowLayout).in_set(Phase::Present).after(SetScene));
    let forget = |mut cursor: ResMut<BoardCursor>| *cursor = BoardCursor::default();
    app.add_systems(Update, forget.before(Phase::Input).run_if(state_changed::<Screen>));
}

/// The system set that clears the cursor when the board changes shape. Afterwards it is on the board, if set.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct FollowLayout;

/// The player has asked to play this square. The screen decides whether the move is legal.
#[derive(Message, Clone, Copy)]
pub struct SquareChosen(pub Square);

#[derive(Message, Clone, Copy, PartialEq)]
pub enum CursorCommand {
    /// Moves the cursor by (rows down, columns right).
    Move(i8, i8),
    Choose,
    /// Moves a selection made by finger or keys to this square, so that the Play button follows a hint.
    Suggest(Square),
}

const fn arrow_key(chords: &'static [Chord], down: i8, right: i8) -> Binding<CursorCommand> {
    Binding::new("choose-a-square", chords, CursorCommand::Move(down, right), "Choose a square").repeating()
}

impl HasShortcuts for CursorCommand {
    const BINDINGS: &'static [Binding<Self>] = &[
        arrow_key(&[Chord::Key(Key::ArrowLeft)], 0, -1),
        arrow_key(&[Chord::Key(Key::ArrowRight)], 0, 1),
        arrow_key(&[Chord::Key(Key::ArrowUp)], -1, 0),
        arrow_key(&[Chord::Key(Key::ArrowDown)], 1, 0),
        Binding::new("play-it", &[Chord::Key(Key::Enter), Chord::Key(Key::Space)], Self::Choose, "Play it"),
    ];
}

/// The indicated square, according to whichever device was used last.
#[derive(Resource, Default, PartialEq)]
pub struct BoardCursor {
    pub square: Option<Square>,
    source: InputSource,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum InputSource {
    #[default]
    Mouse,
    Keys,
    Finger,
}

impl BoardCursor {
    pub(super) fn pointing_at(square: Option<Square>) -> Self {
        Self { square, source: InputSource::Mouse }
    }

    pub fn by_keys(square: Square) -> Self {
        Self { square: Some(square), source: InputSource::Keys }
    }

    pub(super) fn by_finger(square: Option<Square>) -> Self {
        Self { square, source: InputSource::Finger }
    }

    pub(super) fn follows_mouse(&self) -> bool {
        self.source == InputSource::Mouse
    }

    pub fn chosen_by_keys(&self) -> Option<Square> {
        self.square.filter(|_| self.source == InputSource::Keys)
    }

    pub(super) fn touched(&self) -> Option<Square> {
        self.square.filter(|_| self.source == InputSource::Finger)
    }

    /// Moves the cursor. If there is none yet, it appears in the middle of the board instead.
    fn step(&mut self, down: i8, right: i8, layout: BoardLayout) {
        *self = Self::by_keys(match self.square {
            Some(Square { row, col }) => Square::new(
                row.saturating_add_signed(down).min(layout.rows - 1),
                col.saturating_add_signed(right).min(layout.columns - 1),
            ),
            None => Square::new(layout.rows / 2, layout.columns / 2),
        });
    }
}

/// Clears the cursor when the layout changes, because its square may be off the new board.
fn follow_layout(scene: Res<BoardScene>, mut cursor: ResMut<BoardCursor>, mut layout: Local<BoardLayout>) {
    if std::mem::replace(&mut *layout, scene.layout) != scene.layout {
        *cursor = BoardCursor::default();
    }
    // Where marks fall, the cursor rides on top of its column.
    let (square, source) = (cursor.square.map(|square| scene.target(square)), cursor.source);
    cursor.set_if_neq(BoardCursor { square, source });
}

fn apply_commands(
    mut commands: MessageReader<CursorCommand>,
    mut cursor: ResMut<BoardCursor>,
    mut chosen: MessageWriter<SquareChosen>,
    scene: Res<BoardScene>,
) {
    for &command in commands.read() {
        match command {
            CursorCommand::Move(down, right) => cursor.step(down, right, scene.layout),
            CursorCommand::Suggest(square) => {
                if !cursor.follows_mouse() && scene.layout.squares().any(|other| other == square) {
                    cursor.square = cursor.square.and(Some(square));
                }
            }
            CursorCommand::Choose if cursor.touched().is_some() => {
                _ = chosen.write_batch(cursor.square.take().map(SquareChosen))
            }
            CursorCommand::Choose => {
                chosen.write_batch(cursor.square.map(SquareChosen));
                cursor.step(0, 0, scene.layout);
            }
        }
        cursor.square = cursor.square.map(|square| scene.target(square));
    }
}
