//! The commands that work on every screen (navigation, `Esc`, help, settings and quitting), and the
//! window's title.

use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::{help::HelpDialog, settings_dialog::SettingsDialog};
use crate::{
    app::{
        Phase, Screen,
        input::{command_list::CommandListDialog, commands},
        runtime::{Notices, job::Jobs},
        ui::{
            Gui,
            dialog::{self, Dialog},
            keys::{Binding, Chord, HasShortcuts},
        },
    },
    platform::{OWNS_WINDOW, page},
    wording,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Subtitle>().init_resource::<ScreenUsesEscape>();
    commands::register::<ShellCommand, _>(app, &[], apply_commands);
    let release_escape = |mut uses_escape: ResMut<ScreenUsesEscape>| uses_escape.0 = false;
    app.add_systems(Update, release_escape.before(Phase::Input).run_if(state_changed::<Screen>));
    app.add_systems(Update, show_title.after(Phase::Present).run_if(resource_changed::<Subtitle>));
}

/// The text that follows the program's name in the window's title.
#[derive(Resource, Default, PartialEq)]
pub struct Subtitle(pub String);

/// Set by a screen while it has something for `Esc` to cancel, such as a selection. `Esc` then does not
/// leave the screen.
#[derive(Resource, Default, PartialEq)]
pub struct ScreenUsesEscape(pub bool);

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum ShellCommand {
    Show(Screen),
    /// Closes or cancels the topmost thing: a dialog, what the screen is in the middle of, a job, or a
    /// notice. If there is none, returns to the menu.
    Back,
    /// Opens the Help dialog, or closes it if it is open.
    Help,
    Settings,
    ListCommands,
    Quit,
}

const fn go_to(
    id: &'static str,
    chords: &'static [Chord],
    screen: Screen,
    label: &'static str,
) -> Binding<ShellCommand> {
    Binding::new(id, chords, ShellCommand::Show(screen), label)
}

impl HasShortcuts for ShellCommand {
    const BINDINGS: &'static [Binding<Self>] = &[
        go_to("go-to-life", &[Chord::Key(Key::Num1)], Screen::Life, "Go to Life"),
        go_to("go-to-tic-tac-toe", &[Chord::Key(Key::Num2)], Screen::TicTacToe, "Go to tic-tac-toe"),
        go_to("go-to-the-lessons", &[Chord::Key(Key::Num3)], Screen::Learn, "Go to the lessons"),
        go_to("go-to-the-challenges", &[Chord::Key(Key::Num4)], Screen::Challenges, "Go to the challenges"),
        go_to("go-to-the-puzzles", &[Chord::Key(Key::Num5)], Screen::Puzzles, "Go to the puzzles"),
        go_to("go-to-the-duel", &[Chord::Key(Key::Num6)], Screen::Duel, "Go to the duel"),
        go_to("go-to-friends", &[Chord::Key(Key::Num7)], Screen::Friends, "Go to games with friends"),
        Binding::new(
            "cancel-or-back-to-the-menu",
            &[Chord::Key(Key::Escape)],
            Self::Back,
            "Cancel, or back to the menu",
        )
        .fixed(),
        Binding::new("commands-and-keys", &[Chord::Ctrl(Key::K)], Self::ListCommands, "Commands and keys…"),
        Binding::new("help", &[Chord::Key(Key::F1), Chord::Key(Key::Questionmark)], Self::Help, "Help"),
        Binding::new("settings", &[Chord::Ctrl(Key::Comma)], Self::Settings, "Settings"),
        Binding::new("quit", &[Chord::Ctrl(Key::Q)], Self::Quit, "Quit").only_if(OWNS_WINDOW),
    ];

    fn keyboard_equivalent(self) -> Self {
        if self == Self::Show(Screen::Menu) { Self::Back } else { self }
    }
}

#[expect(clippy::too_many_arguments, reason = "a system's parameters are its dependencies")]
fn apply_commands(
    mut reader: MessageReader<ShellCommand>,
    mut commands: Commands,
    mut next_screen: ResMut<NextState<Screen>>,
    mut notices: ResMut<Notices>,
    open: Query<(Has<HelpDialog>, Has<SettingsDialog>), With<Dialog>>,
    mode_uses_escape: Res<ScreenUsesEscape>,
    gui: Res<Gui>,
    jobs: Res<Jobs>,
) {
    for &command in reader.read() {
        match (command, open.single().ok()) {
            (ShellCommand::Show(screen), _) => {
                dialog::close(&mut commands);
                NextState::set_if_neq(&mut next_screen, screen);
            }
            (ShellCommand::Back, Some(_))
            | (ShellCommand::Help, Some((true, _)))
            | (ShellCommand::Settings, Some((_, true))) => dialog::close(&mut commands),
            // The screen or egui sees the same key press, and does the cancelling itself.
            (ShellCommand::Back, _) if mode_uses_escape.0 || gui.has_popup_or_focus() => {}
            (ShellCommand::Back, _) if let Some(card) = jobs.card_for_escape() => card.progress.cancel(),
            (ShellCommand::Back, _) if notices.dismiss() => {}
            (ShellCommand::Back, _) => NextState::set_if_neq(&mut next_screen, Screen::Menu),
            (ShellCommand::Help, _) => dialog::open(&mut commands, HelpDialog),
            (ShellCommand::Settings, _) => dialog::open(&mut commands, SettingsDialog),
            (ShellCommand::ListCommands, _) => dialog::open(&mut commands, CommandListDialog::default()),
            (ShellCommand::Quit, _) => _ = commands.write_message(AppExit::Success),
        }
    }
}

fn show_title(subtitle: Res<Subtitle>, mut window: Single<&mut Window>) {
    window.title = match subtitle.0.as_str() {
        "" => "Ninefold".to_owned(),
        subtitle => format!("Ninefold - {:.200}", wording::one_line(subtitle)),
    };
    page::show_title(&window.title);
}
