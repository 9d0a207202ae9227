//! Moving between the menu and the two modes, and what all three share.

use bevy::prelude::*;
use bevy_egui::{
    EguiInput,
    egui::{self, Key},
};

use super::{
    Phase,
    ui::{
        Gui, Notices,
        keys::{self, Binding, Bound, Chord},
    },
};
use crate::wording;

pub fn plugin(app: &mut App) {
    app.add_message::<ShellCommand>().init_resource::<Subtitle>().init_resource::<Dialog>();
    app.init_resource::<InHand>();
    app.add_systems(
        Update,
        (
            keys::translate::<ShellCommand>.in_set(Phase::Input),
            apply_commands.in_set(Phase::Apply),
            swallow_opening_key.after(Phase::Apply).run_if(resource_changed::<Dialog>),
            show_title.after(Phase::Present).run_if(resource_changed::<Subtitle>),
        ),
    );
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Menu,
    Life,
    TicTacToe,
}

/// The dialog that is open over the screen.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialog {
    #[default]
    None,
    Help,
    Settings,
    CustomBoard,
    Rule,
    GoTo,
    Fill,
    Export,
    /// For a file to open or save.
    Browser,
}

impl Dialog {
    /// What is being edited in the dialog `own`, if that is the open one. It starts anew each time.
    pub fn draft<T>(self, own: Self, draft: &mut Option<T>, first: impl FnOnce() -> T) -> Option<&mut T> {
        draft.take_if(|_| self != own);
        (self == own).then(|| draft.get_or_insert_with(first))
    }
}

/// What follows the program's name in the window's title.
#[derive(Resource, Default, PartialEq)]
pub struct Subtitle(pub String);

/// Whether the mode is in the middle of something that `Esc` should cancel, rather than leave it.
#[derive(Resource, Default, PartialEq)]
pub struct InHand(pub bool);

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum ShellCommand {
    Show(Screen),
    /// Closes whatever is on top, or else returns to the menu.
    Back,
    Toggle(Dialog),
    Quit,
}

impl Bound for ShellCommand {
    const BINDINGS: &'static [Binding<Self>] = &[
        Binding::new(&[Chord::Key(Key::Num1)], Self::Show(Screen::Life), "Go to Life"),
        Binding::new(&[Chord::Key(Key::Num2)], Self::Show(Screen::TicTacToe), "Go to tic-tac-toe"),
        Binding::new(&[Chord::Key(Key::Escape)], Self::Back, "Cancel, or back to the menu"),
        Binding::new(
            &[Chord::Key(Key::F1), Chord::Key(Key::Questionmark)],
            Self::Toggle(Dialog::Help),
            "Help",
        ),
        Binding::new(&[Chord::Ctrl(Key::Comma)], Self::Toggle(Dialog::Settings), "Settings"),
        Binding::new(&[Chord::Ctrl(Key::Q)], Self::Quit, "Quit"),
    ];
    const WORKS_IN_DIALOGS: bool = true;

    fn by_key(self) -> Self {
        if self == Self::Show(Screen::Menu) { Self::Back } else { self }
    }
}

fn apply_commands(
    mut commands: MessageReader<ShellCommand>,
    mut next_screen: ResMut<NextState<Screen>>,
    mut dialog: ResMut<Dialog>,
    mut notices: ResMut<Notices>,
    in_hand: Res<InHand>,
    gui: Res<Gui>,
    mut exit: MessageWriter<AppExit>,
) {
    for &command in commands.read() {
        match command {
            ShellCommand::Show(screen) => {
                *dialog = Dialog::None;
                NextState::set_if_neq(&mut next_screen, screen);
            }
            ShellCommand::Back if *dialog != Dialog::None => *dialog = Dialog::None,
            // The mode, or egui, sees the same key and lets go.
            ShellCommand::Back if in_hand.0 || gui.holds_something() => {}
            ShellCommand::Back if notices.dismiss() => {}
            ShellCommand::Back => NextState::set_if_neq(&mut next_screen, Screen::Menu),
            ShellCommand::Toggle(wanted) => *dialog = if *dialog == wanted { Dialog::None } else { wanted },
            ShellCommand::Quit => {
                exit.write(AppExit::Success);
            }
        }
    }
}

/// The key that opened a dialog must not also be typed into it.
fn swallow_opening_key(mut input: Single<&mut EguiInput>) {
    input.events.retain(|event| !matches!(event, egui::Event::Text(_)));
}

fn show_title(subtitle: Res<Subtitle>, mut window: Single<&mut Window>) {
    window.title = match subtitle.0.as_str() {
        "" => "Ninefold".to_owned(),
        subtitle => format!("Ninefold - {:.200}", wording::one_line(subtitle)),
    };
}
