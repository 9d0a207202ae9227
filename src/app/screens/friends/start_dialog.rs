//! The dialog that starts a game with a friend: live on a server, hosted by this program, or by message.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Ui};

use super::{
    games::FriendGames,
    hosting::{self, Host},
    server_dialog::ServerDialog,
};
use crate::{
    app::{
        Phase, Screen,
        runtime::{Notices, storage::Storage},
        screens::common::{opponents::FriendRequest, shell::ShellCommand},
        ui::{
            Gui, UiLayer, dialog,
            widgets::{self, Button, ButtonStyle, icon},
        },
    },
    online::{
        address::ServerAddress,
        client::{FriendGame, LiveGame, MessageGame},
        game::{GameId, GameKind, SharedGame},
    },
    platform::CAN_LISTEN,
    tictactoe::Rules,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, open_dialogs.in_set(Phase::Apply));
    app.add_systems(EguiPrimaryContextPass, start_game.in_set(UiLayer::Overlay));
}

#[derive(Component)]
struct StartDialog {
    kind: GameKind,
    /// Whether the list of games is showing in place of the ways to play. It is no drop-down list, because egui
    /// can put one of those behind its dialog.
    is_listing: bool,
}

enum Choice {
    Live(ServerAddress),
    Host,
    ByMessage,
    NameServer,
    EarlierGames,
}

fn open_dialogs(mut requests: MessageReader<FriendRequest>, games: Res<FriendGames>, mut commands: Commands) {
    match requests.read().last() {
        Some(&FriendRequest::NewGame(kind)) => {
            dialog::open(&mut commands, StartDialog { kind, is_listing: false })
        }
        Some(FriendRequest::ChooseServer) => dialog::open(&mut commands, ServerDialog::new(&games, None)),
        None => {}
    }
}

#[expect(clippy::too_many_arguments, reason = "a system's parameters are its dependencies")]
fn start_game(
    gui: Res<Gui>,
    mut open: Single<&mut StartDialog>,
    mut games: ResMut<FriendGames>,
    mut host: ResMut<Host>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
    storage: Res<Storage>,
    screen: Res<State<Screen>>,
) {
    let offers_list = games.current().is_some() && *screen != Screen::Friends;
    let contents = |ui: &mut Ui| {
        choose_game(ui, &mut open);
        if open.is_listing { None } else { choose_way(ui, games.usual_server(), offers_list) }
    };
    let Some(choice) = dialog::ask(&gui, &mut commands, "Play a friend", 380.0, contents) else { return };
    let start = SharedGame::new(open.kind);
    let game: Option<FriendGame> = match choice {
        Choice::Live(server) => Some(LiveGame::inviting(server, start).into()),
        Choice::Host => match host.start(&mut games, &storage) {
            Ok(server) => Some(LiveGame::hosting(server, start).into()),
            Err(error) => return notices.report(&error),
        },
        Choice::ByMessage => Some(MessageGame::new(GameId::random(), start).into()),
        Choice::NameServer => return dialog::open(&mut commands, ServerDialog::new(&games, Some(open.kind))),
        Choice::EarlierGames => None,
    };
    if let Some(game) = game {
        games.add(game, &mut notices);
    }
    commands.write_message(ShellCommand::Show(Screen::Friends));
}

fn choose_game(ui: &mut Ui, open: &mut StartDialog) {
    let (symbol, title) =
        (if open.is_listing { icon::CARET_UP } else { icon::CARET_DOWN }, open.kind.title());
    let button = Button::new(symbol, &title).look(ButtonStyle::Floating).width(ui.available_width());
    open.is_listing ^= button.show(ui).clicked();
    if open.is_listing {
        for kind in Rules::presets().map(GameKind::Board).chain([GameKind::Duel]) {
            if widgets::list_row(ui, "", &kind.title(), kind == open.kind).clicked() {
                *open = StartDialog { kind, is_listing: false };
            }
        }
    }
}

/// Shows the ways to play. The first is the best that is at hand.
fn choose_way(ui: &mut Ui, server: Option<ServerAddress>, offers_list: bool) -> Option<Choice> {
    let (mut chosen, mut look) = (None, ButtonStyle::Main);
    let mut offer = |symbol, name, explanation: &str, choice| {
        ui.add_space(4.0);
        let button = Button::new(symbol, name).look(std::mem::replace(&mut look, ButtonStyle::Plain));
        if button.width(ui.available_width()).show(ui).clicked() {
            chosen = Some(choice);
        }
        if !explanation.is_empty() {
            ui.label(widgets::detail(explanation).weak());
        }
    };
    let has_server = server.is_some();
    if let Some(server) = server {
        let explanation = format!("Send one link, and play through {}.", server.host());
        offer(icon::USERS, "Play live", &explanation, Choice::Live(server));
    }
    offer(
        icon::PAPER_PLANE_TILT,
        "Play by message",
        "Send a link after each move. It needs no server.",
        Choice::ByMessage,
    );
    if CAN_LISTEN {
        let explanation = format!("Play live with someone nearby. {}", hosting::WARNING);
        offer(icon::HOUSE, "Host on this network", &explanation, Choice::Host);
    }
    if !has_server {
        offer(icon::GEAR, "Play live through a server…", "", Choice::NameServer);
    }
    if offers_list {
        offer(icon::LIST_NUMBERS, "Your games", "", Choice::EarlierGames);
    }
    chosen
}
