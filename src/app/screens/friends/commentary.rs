//! The headline above the board, and the words and buttons below it.

use bevy_egui::egui::Ui;

use super::{
    command::FriendCommand,
    connection::{Connections, Status},
    hosting, links,
    review::GameReview,
};
use crate::{
    app::{
        drawing::board::captions::Captions,
        input::link::LinkCommand,
        screens::duel::words,
        ui::{
            Palette,
            widgets::{ButtonStyle, icon},
        },
    },
    duel,
    online::{
        client::{FriendGame, LiveGame, MessageGame, Standing},
        game::{AnyPosition, SharedGame},
        room::Action,
    },
    tictactoe::{
        Mark, Outcome, Square,
        coach::{Summary, names},
    },
};

/// Says in a few words how `game` stands, for the headline, the window's title and the list of games.
pub fn summary(game: &FriendGame) -> String {
    let Some(standing) = game.standing() else { return "Not connected yet".to_owned() };
    let Some(side) = standing.side else {
        return format!("Watching: {}", names::state(standing.to_move(), standing.outcome));
    };
    let words = match (standing.outcome, game) {
        (Some(Outcome::Win(winner)), _) if winner == side => "You win!",
        (Some(Outcome::Win(_)), _) => "Your friend wins",
        (Some(Outcome::Draw), _) => "Draw",
        (None, FriendGame::ByMessage(own)) if own.has_unsent_move => "Send your move",
        (None, FriendGame::Live(live)) if live.room().is_some_and(|room| !room.has_guest) => {
            "Waiting for your friend"
        }
        (None, _) if standing.is_own_turn() => "Your turn",
        (None, _) => "Your friend's turn",
    };
    words.to_owned()
}

/// Says how a live game's connection is, and what the friend has asked. Returns whether that needs the space
/// under the board to itself.
pub fn describe_live(captions: &mut Captions, live: &LiveGame, connections: &Connections) -> bool {
    let host = live.server.host();
    match connections.status(live) {
        Status::Online => return describe_room(captions, live).unwrap_or(false),
        Status::Connecting => captions.note("Connecting…"),
        Status::Unreachable if live.view.is_none() => {
            captions.say(&format!("Cannot reach {host}. Trying again…"))
        }
        Status::Unreachable => {
            captions.say("Reconnecting… The game goes on by itself, with any move that you make.")
        }
        Status::Refused(refusal) => captions.say(&refusal.to_string()),
        Status::NeedsHttps => captions
            .say(&format!("This page uses https and {host} does not, so the browser will not connect.")),
        Status::NotHosted => {
            captions.say(&format!("This game waits until you host it. {}", hosting::WARNING));
            captions
                .buttons(ButtonStyle::Main, &[(icon::HOUSE, "Host it again", FriendCommand::StartHosting)]);
        }
    }
    // A finished game can be reviewed without its server.
    live.room().is_none_or(|room| room.outcome().is_none())
}

fn describe_room(captions: &mut Captions, live: &LiveGame) -> Option<bool> {
    let (room, present) = (live.room()?, live.view.as_ref()?.present);
    let Some(seat) = live.seat() else {
        captions.note("Both seats are taken, so you are watching.");
        return None;
    };
    let request = if room.outcome().is_some() { "to play again" } else { "to take a move back" };
    if room.is_asked(seat) {
        captions.say(&format!("Your friend asks {request}."));
        captions.buttons(ButtonStyle::Main, &[(icon::CHECK, "Accept", FriendCommand::Act(Action::Accept))]);
        captions.buttons(ButtonStyle::Floating, &[(icon::X, "Decline", FriendCommand::Act(Action::Decline))]);
        return Some(true);
    }
    if !room.has_guest {
        captions.buttons(ButtonStyle::Main, &[(icon::USERS, "Show the invitation", FriendCommand::Invite)]);
        return None;
    }
    let presence =
        if present[seat.other() as usize] { "Your friend is here." } else { "Your friend is away." };
    match (room.request.filter(|request| request.from == seat), room.resigned) {
        (Some(own), _) if own.is_declined => captions.say(&format!("Your friend said no. {presence}")),
        (Some(_), _) => captions.say(&format!("You have asked {request}. {presence}")),
        (None, Some(loser)) => captions.say(&format!("{} resigned. {presence}", room.mark_of(loser))),
        (None, None) => captions.note(&format!("You are {}. {presence}", room.mark_of(seat))),
    }
    None
}

/// Says what to do next in a game by message. Returns whether that needs the space under the board to itself.
pub fn describe_by_message(captions: &mut Captions, game: &FriendGame, own: &MessageGame) -> bool {
    let is_waiting = own.game.to_move() == Some(own.side.other());
    if own.has_unsent_move {
        if links::link_to(game).starts_with('#') {
            captions.note("This copies a line of text. Your friend pastes it in Ninefold, on any screen.");
        }
        captions
            .buttons(ButtonStyle::Main, &[(icon::PAPER_PLANE_TILT, "Send your move", FriendCommand::Send)]);
    } else if is_waiting {
        captions.note("When your friend replies, open their link or paste it here.");
        captions.buttons(ButtonStyle::Floating, &[(icon::LINK, "Paste the reply", LinkCommand::Paste)]);
    } else if own.moved_last() {
        captions
            .buttons(ButtonStyle::Floating, &[(icon::PAPER_PLANE_TILT, "Send again", FriendCommand::Send)]);
    }
    own.has_unsent_move || is_waiting
}

/// Explains a duel's moves while it is being played. `pointed` is the square that a click would play.
pub fn describe_duel(
    ui: &Ui,
    captions: &mut Captions,
    shown: &Standing,
    board: duel::Board,
    pointed: Option<Square>,
) {
    let played = shown.game.moves().len();
    if let Some((side, square)) = shown.side.zip(pointed) {
        let names = Mark::BOTH.map(|mark| if mark == side { "you" } else { "your friend" });
        words::preview(captions, board, square, words::action(board, square), names);
    } else if shown.is_own_turn() && played < 2 {
        // A friend who came by a link may never have seen a duel.
        words::prompt(ui, captions);
    } else if let Some(&square) = shown.game.moves().last()
        && let &AnyPosition::Duel(before) = shown.game.after(played - 1).position()
    {
        let mover = SharedGame::mover_after(played - 1);
        captions.board.frame(ui, square, 1.0, Palette::of(ui).mark(mover));
        captions.say(&format!("In the frame, {mover} {}.", words::past_move(before, square)));
    }
}

/// Shows the coach's view of a finished game. `whole` is the game to its end.
pub fn describe_review(ui: &mut Ui, captions: &mut Captions, review: &GameReview, whole: &SharedGame) {
    let Some((played, _)) = review.progress() else { return };
    if let Some((better, &actual)) = review.suggestion.zip(whole.moves().get(played)) {
        let mover = SharedGame::mover_after(played);
        captions.board.frame(ui, actual, 1.0, Palette::of(ui).mark(mover));
        captions.board.frame(ui, better, 0.8, Palette::of(ui).accent);
        let [actual, better] = [actual, better].map(|square| captions.board.name_of(square));
        let opinion = if actual == better { "agrees".to_owned() } else { format!("would play {better}") };
        captions.say(&format!("Move {}: {mover} played {actual}. The coach {opinion}.", played + 1));
    } else if let &AnyPosition::Duel(board) = whole.position() {
        captions.say(&format!("{} Step back to see the coach's moves.", words::ending(board)));
    } else if let Some(verdict) = review.analyst.review().and_then(|review| review.summary.as_ref()) {
        captions.say(&verdict.to_string());
        if let Summary::Turned(mistake) = verdict {
            captions.board.mistake(ui, mistake, played);
            if played != mistake.after {
                let show = (icon::ARROW_COUNTER_CLOCKWISE, "Show me", FriendCommand::GoTo(mistake.after));
                captions.buttons(ButtonStyle::Floating, &[show]);
            }
        }
    } else if review.analyst.has_failed() {
        captions.note("The coach could not work that out.");
    } else {
        captions.note("The coach is going through the game…");
    }
}
