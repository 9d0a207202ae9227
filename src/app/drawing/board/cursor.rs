//! Which square the player means, by mouse, finger or arrow keys.

use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::{
    layout::Layout,
    scene::{SCREENS, Scene, SetScene},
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
    app.init_resource::<Cursor>().add_message::<SquareChosen>();
    commands::register::<CursorCommand, _>(app, SCREENS, apply_commands);
    commands::drop_on_change_of_screen::<SquareChosen>(app);
    app.add_systems(Update, follow_layout.in_set(FollowLayout).in_set(Phase::Present).after(SetScene));
    let forget = |mut cursor: ResMut<Cursor>| *cursor = Cursor::default();
    app.add_systems(Update, forget.before(Phase::Input).run_if(state_changed::<Screen>));
}

/// After this the cursor is on the scene's board.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct FollowLayout;

/// By a click, or by Enter.
#[derive(Message, Clone, Copy)]
pub struct SquareChosen(pub Square);

#[derive(Message, Clone, Copy, PartialEq)]
pub enum CursorCommand {
    /// Down and to the right.
    Move(i8, i8),
    Choose,
    /// Moves a square that was chosen by finger or keys to this one, so that Play follows a hint.
    Suggest(Square),
}

impl HasShortcuts for CursorCommand {
    const BINDINGS: &'static [Binding<Self>] = &[
        Binding::new("choose-a-square", &[Chord::Key(Key::ArrowLeft)], Self::Move(0, -1), "Choose a square")
            .repeating(),
        Binding::new("choose-a-square", &[Chord::Key(Key::ArrowRight)], Self::Move(0, 1), "Choose a square")
            .repeating(),
        Binding::new("choose-a-square", &[Chord::Key(Key::ArrowUp)], Self::Move(-1, 0), "Choose a square")
            .repeating(),
        Binding::new("choose-a-square", &[Chord::Key(Key::ArrowDown)], Self::Move(1, 0), "Choose a square")
            .repeating(),
        Binding::new("play-it", &[Chord::Key(Key::Enter), Chord::Key(Key::Space)], Self::Choose, "Play it"),
    ];
}

/// The square in question, by whichever means was used last.
#[derive(Resource, Default, PartialEq)]
pub struct Cursor {
    pub square: Option<Square>,
    source: Source,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Source {
    #[default]
    Mouse,
    Keys,
    Finger,
}

impl Cursor {
    pub(super) fn pointing_at(square: Option<Square>) -> Self {
        Self { square, source: Source::Mouse }
    }

    pub fn by_keys(square: Square) -> Self {
        Self { square: Some(square), source: Source::Keys }
    }

    pub(super) fn by_finger(square: Option<Square>) -> Self {
        Self { square, source: Source::Finger }
    }

    pub(super) fn follows_mouse(&self) -> bool {
        self.source == Source::Mouse
    }

    pub fn chosen_by_keys(&self) -> Option<Square> {
        self.square.filter(|_| self.source == Source::Keys)
    }

    pub(super) fn touched(&self) -> Option<Square> {
        self.square.filter(|_| self.source == Source::Finger)
    }

    /// The first key only shows the cursor, in the middle.
    fn step(&mut self, down: i8, right: i8, layout: Layout) {
        *self = Self::by_keys(match self.square {
            Some(Square { row, col }) => Square::new(
                row.saturating_add_signed(down).min(layout.rows - 1),
                col.saturating_add_signed(right).min(layout.columns - 1),
            ),
            None => Square::new(layout.rows / 2, layout.columns / 2),
        });
    }
}

/// A square of one board may lie outside the next.
fn follow_layout(scene: Res<Scene>, mut cursor: ResMut<Cursor>, mut layout: Local<Layout>) {
    if std::mem::replace(&mut *layout, scene.layout) != scene.layout {
        *cursor = Cursor::default();
    }
}

fn apply_commands(
    mut commands: MessageReader<CursorCommand>,
    mut cursor: ResMut<Cursor>,
    mut chosen: MessageWriter<SquareChosen>,
    scene: Res<Scene>,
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
    }
}
