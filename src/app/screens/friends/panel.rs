//! The layout of the Friends screen, and the panel beside the board with its buttons, score and list of games.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::Ui;

use super::{
    board, command::FriendCommand, commentary, connection::Connections, games::FriendGames, hosting::Host,
    review::GameReview,
};
use crate::{
    app::{
        Screen,
        drawing::board::{BoardLayout, captions::BoardArea},
        input::link::LinkCommand,
        screens::{
            common::{shell::Subtitle, side_panel},
            duel::words,
        },
        ui::{
            Palette, add_panels,
            widgets::{self, Button, ButtonStyle, icon},
        },
    },
    online::{
        client::{FriendGame, Standing},
        game::{AnyPosition, GameKind},
        room::{Action, Seat},
    },
    tictactoe::{Mark, Outcome, Rules},
    wording::counted,
};

pub fn plugin(app: &mut App) {
    add_panels(app, Screen::Friends, show_screen);
}

/// Everything that the screen shows.
#[derive(SystemParam)]
struct FriendsView<'w> {
    games: Res<'w, FriendGames>,
    connections: Res<'w, Connections>,
    review: Res<'w, GameReview>,
    host: Res<'w, Host>,
}

fn show_screen(
    mut area: BoardArea,
    view: FriendsView,
    mut subtitle: ResMut<Subtitle>,
    mut commands: Commands,
) {
    let (ui, game, shown) =
        (&mut area.gui.root(), view.games.current(), board::on_board(&view.games, &view.review));
    let summary = game.map_or_else(|| "No games yet".to_owned(), commentary::summary);
    subtitle.set_if_neq(Subtitle(format!("Friends - {summary}")));
    let shortcuts =
        |ui: &mut Ui, commands: &mut Commands| side_panel::fill_row(ui, commands, &view.buttons());
    let contents = |ui: &mut Ui, commands: &mut Commands| view.panel(ui, &shown, commands);
    let text =
        side_panel::show(ui, &mut commands, (Screen::Friends, &view.status(&shown)), shortcuts, contents);

    let layout = match shown.game.kind() {
        GameKind::Board(rules) => BoardLayout::of(rules),
        GameKind::Duel => BoardLayout::DUEL,
    };
    let mut captions = area.lay_out(ui, text, layout, Screen::Friends, |square| shown.may_play(square));
    let standing = game.and_then(FriendGame::standing);
    let mark = standing
        .as_ref()
        .and_then(|standing| standing.to_move().or(standing.outcome.and_then(Outcome::winner)));
    captions.headline(ui, mark, &summary);
    captions.board.coordinates(ui);

    let is_busy = match game {
        Some(FriendGame::Live(live)) => commentary::describe_live(&mut captions, live, &view.connections),
        Some(game @ FriendGame::ByMessage(own)) => commentary::describe_by_message(&mut captions, game, own),
        None => {
            captions.note("Start a game and send its link, or open a link from a friend.");
            captions.buttons(ButtonStyle::Floating, &[(icon::LINK, "Paste a link", LinkCommand::Paste)]);
            true
        }
    };
    let pointed = area.cursor.square.filter(|&square| shown.may_play(square));
    match (standing, shown.game.position()) {
        _ if is_busy => {}
        (Some(whole), _) if whole.outcome.is_some() => {
            commentary::describe_review(ui, &mut captions, &view.review, &whole.game)
        }
        (_, &AnyPosition::Duel(duel)) => commentary::describe_duel(ui, &mut captions, &shown, duel, pointed),
        (_, AnyPosition::Board(position)) => {
            captions.board.next_small_board(ui, position, pointed);
            if position.rules() != Rules::CLASSIC {
                captions.note(&position.rules().how_to_win());
            }
        }
    }
    area.show(captions, &mut commands);
}

impl FriendsView<'_> {
    /// Returns the name, the wins and the mark of each side of a live game, the player's first, and the draws.
    fn score(&self) -> Option<([(&'static str, u32, Mark); 2], u32)> {
        let live = self.games.current()?.live()?;
        let (room, first) = (live.room()?, live.seat());
        let (names, first) = first.map_or((["X", "O"], room.x), |seat| (["You", "Friend"], seat));
        let side = |name, seat: Seat| (name, room.wins[seat as usize], room.mark_of(seat));
        Some(([side(names[0], first), side(names[1], first.other())], room.draws))
    }

    /// Returns the line that a folded panel shows: a duel's count of marks, or else the score.
    fn status(&self, shown: &Standing) -> String {
        match (shown.game.position(), self.score()) {
            (&AnyPosition::Duel(board), _) => {
                let [crosses, noughts] = Mark::BOTH.map(|mark| board.count(mark));
                format!("X {crosses}, O {noughts}, {} left", counted(board.turns_left().into(), "turn"))
            }
            (_, Some(([(first, won, _), (second, lost, _)], draws))) => {
                format!("{first} {won}, {second} {lost}, drawn {draws}")
            }
            _ => counted(self.games.all().len() as u64, "game"),
        }
    }

    /// Returns the main buttons for the current game, each with its command and its share of the row.
    fn buttons(&self) -> Vec<(Button<'static>, FriendCommand, f32)> {
        let Some(game) = self.games.current().filter(|game| game.standing().is_some()) else {
            let new_game = Button::new(icon::PLUS, "New game").look(ButtonStyle::Main);
            return vec![(new_game, FriendCommand::NewGame, 1.0)];
        };
        let allows = |action| match game {
            FriendGame::Live(live) => self.connections.can_send(live, action),
            FriendGame::ByMessage(own) => action != Action::TakeBack || own.has_unsent_move,
        };
        let button = |symbol, name, is_enabled| Button::new(symbol, name).enabled(is_enabled);
        let take_back = button(icon::ARROW_U_UP_LEFT, "Take back", allows(Action::TakeBack));
        let take_back = (take_back, FriendCommand::Act(Action::TakeBack), 0.5);
        match (game, self.review.progress()) {
            (FriendGame::ByMessage(own), _) if !game.is_settled() => {
                let is_sent = own.moved_last() && !own.has_unsent_move;
                vec![
                    take_back,
                    (button(icon::PAPER_PLANE_TILT, "Send again", is_sent), FriendCommand::Send, 0.5),
                ]
            }
            (_, Some((played, all))) => {
                let again = button(icon::ARROWS_CLOCKWISE, "Play again", allows(Action::PlayAgain));
                vec![
                    (
                        button(icon::CARET_LEFT, "One move back", played > 0),
                        FriendCommand::StepThrough(-1),
                        0.0,
                    ),
                    (
                        button(icon::CARET_RIGHT, "One move on", played < all),
                        FriendCommand::StepThrough(1),
                        0.0,
                    ),
                    (again, FriendCommand::Act(Action::PlayAgain), 1.0),
                ]
            }
            (_, None) => {
                let resign = button(icon::FLAG, "Resign", allows(Action::Resign));
                vec![take_back, (resign, FriendCommand::Resign, 0.5)]
            }
        }
    }

    fn panel(&self, ui: &mut Ui, shown: &Standing, commands: &mut Commands) {
        let (palette, current) = (Palette::of(ui), self.games.current());
        let whole_width = |ui: &mut Ui, commands: &mut Commands, button: Button, command: FriendCommand| {
            button.width(ui.available_width()).show_and_send(ui, commands, command);
        };
        if !side_panel::is_folded(ui) {
            ui.heading("Friends");
        }
        if current.is_some_and(|game| game.standing().is_some()) {
            let side = shown.side.map(|side| format!(", as {side}")).unwrap_or_default();
            widgets::caption(ui, &format!("{}{side}", shown.game.kind().title()));
            if shown.game.kind() == GameKind::Duel {
                ui.label(widgets::detail(self.status(shown)));
            }
            if let Some((sides, draws)) = self.score() {
                let [first, second] = sides.map(|(name, wins, mark)| (name, wins, palette.mark(mark)));
                widgets::tallies(ui, [first, ("Draws", draws, palette.text), second]);
            }
            ui.horizontal(|ui| side_panel::fill_row(ui, commands, &self.buttons()));
        }

        widgets::caption(ui, "Your games");
        for game in self.games.all().iter().rev() {
            let symbol = if game.live().is_some() { icon::USERS } else { icon::PAPER_PLANE_TILT };
            let title = game.standing().map(|standing| format!(", {}", standing.game.kind().title()));
            let name = format!("{}{}", commentary::summary(game), title.unwrap_or_default());
            if widgets::list_row(ui, symbol, &name, current == Some(game)).clicked() {
                commands.write_message(FriendCommand::Show(game.id()));
                side_panel::close_sheet(ui);
            }
        }
        whole_width(ui, commands, Button::new(icon::PLUS, "New game"), FriendCommand::NewGame);
        if current.is_some() {
            let remove = Button::new(icon::TRASH, "Remove this game…").look(ButtonStyle::Faint);
            whole_width(ui, commands, remove, FriendCommand::Remove);
        }
        if let Some(server) = &self.host.server {
            widgets::caption(
                ui,
                &format!("Listening on port {}", server.local_address().port().unwrap_or_default()),
            );
            whole_width(ui, commands, Button::new(icon::POWER, "Stop hosting"), FriendCommand::StopHosting);
        }
        if shown.game.kind() == GameKind::Duel {
            words::how_to_play(ui);
        }
    }
}
