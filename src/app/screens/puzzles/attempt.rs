//! The puzzle that is open, the moves made in it, and the opponent's replies.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::Key;
use chrono::{Datelike, NaiveDate};

use crate::{
    app::{
        Phase, Screen,
        drawing::board::{BoardCursor, BoardScene, SetScene, SquareChosen},
        feedback::{
            achievements::{Achievements, Streak},
            cue::Cue,
        },
        input::{
            clipboard::Clipboard,
            commands,
            link::{Link, LinkDetail, OpenItem},
        },
        runtime::{Notices, cached_answer::CachedAnswer, job::Jobs, pace::FramePacer},
        screens::common::{
            course::{ItemOpened, StarsEarned, TODAY, Track},
            thinking::{AnswerPuzzleMove, GivePuzzleHint, SetDailyPuzzle},
        },
        ui::{
            Settings,
            keys::{Binding, Chord, HasShortcuts},
        },
    },
    platform::page,
    tictactoe::{
        Game, Square,
        puzzle::{LADDER, Puzzle, Response, Verdict},
    },
    wording::counted,
};

pub fn plugin(app: &mut App) {
    app.insert_resource(PuzzleAttempt::new(PuzzleSource::Ladder(0), LADDER.items[0].clone()))
        .init_resource::<PuzzleAnswers>();
    commands::register::<PuzzleCommand, _>(app, &[Screen::Puzzles], (apply_commands, link_to_today).chain());
    let systems = (respond.in_set(Phase::Input), set_scene.in_set(SetScene));
    app.add_systems(Update, systems.run_if(in_state(Screen::Puzzles)));
}

/// The least time before the opponent replies. An instant reply would look like part of the player's own
/// move.
const PAUSE: Duration = Duration::from_millis(450);

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum PuzzleCommand {
    /// Takes back the last move, and its reply.
    TryAgain,
    Hint,
    OfTheDay,
    /// Copies a line about how the puzzle of the day went.
    CopyResult,
    /// Runs again any background task that failed.
    Retry,
}

impl HasShortcuts for PuzzleCommand {
    const BINDINGS: &'static [Binding<Self>] = &[
        Binding::new("try-again", &[Chord::Key(Key::R), Chord::Ctrl(Key::Z)], Self::TryAgain, "Try again"),
        Binding::new("hint", &[Chord::Key(Key::H)], Self::Hint, "Hint"),
        Binding::new("puzzle-of-the-day", &[Chord::Key(Key::D)], Self::OfTheDay, "Puzzle of the day"),
    ];
}

#[derive(Clone, Copy, PartialEq)]
pub enum PuzzleSource {
    Ladder(usize),
    Day(NaiveDate),
}

/// The open puzzle, and the player's progress through it.
#[derive(Resource)]
pub struct PuzzleAttempt {
    pub source: PuzzleSource,
    pub puzzle: Puzzle,
    pub game: Game,
    /// The verdict on the last move, or `None` while it is being worked out.
    pub verdict: Option<Verdict>,
    waited: Duration,
    wants_hint: bool,
    wrong_moves: u32,
    was_hinted: bool,
    /// The day whose puzzle is being generated, and will replace this one.
    requested_day: Option<NaiveDate>,
}

#[derive(Resource, Default)]
pub struct PuzzleAnswers {
    response: CachedAnswer<AnswerPuzzleMove>,
    pub hint: CachedAnswer<GivePuzzleHint>,
    pub of_day: CachedAnswer<SetDailyPuzzle>,
}

impl PuzzleAnswers {
    pub fn has_failed(&self) -> bool {
        self.response.has_failed() || self.hint.has_failed() || self.of_day.has_failed()
    }

    fn retry(&mut self) {
        self.response.retry();
        self.hint.retry();
        self.of_day.retry();
    }
}

impl PuzzleAttempt {
    fn new(source: PuzzleSource, puzzle: Puzzle) -> Self {
        let (game, verdict) = (Game::starting_at(puzzle.start.clone()), Some(Verdict::RightSoFar));
        Self {
            source,
            puzzle,
            game,
            verdict,
            waited: Duration::ZERO,
            wants_hint: false,
            wrong_moves: 0,
            was_hinted: false,
            requested_day: None,
        }
    }

    pub fn may_play(&self, square: Square) -> bool {
        self.verdict == Some(Verdict::RightSoFar) && self.game.position().check(square).is_ok()
    }

    /// Returns the index of the player's latest move. The player's moves have the even indices.
    pub fn latest_own_move(&self) -> usize {
        self.game.played().saturating_sub(1) / 2 * 2
    }

    /// Returns a line to share about the puzzle of the day, if that has been solved. It gives no move away.
    fn result(&self, streak: &Streak) -> Option<String> {
        let (PuzzleSource::Day(day), Some(Verdict::Solved)) = (self.source, &self.verdict) else {
            return None;
        };
        let tries = match self.wrong_moves {
            0 => "at the first try".to_owned(),
            wrong => format!("in {} tries", wrong + 1),
        };
        let link = Link { screen: Screen::Puzzles, detail: Some(LinkDetail::Item(TODAY.into())) };
        Some(format!(
            "Ninefold puzzle of {day}: solved {tries}, {}. Streak: {}. {}",
            if self.was_hinted { "with a hint" } else { "with no hints" },
            counted(streak.length_on(day).into(), "day"),
            page::link_to(&link.fragment().ok()?),
        ))
    }

    fn take_back(&mut self) {
        self.game.go_to(self.latest_own_move());
        (self.verdict, self.wants_hint) = (Some(Verdict::RightSoFar), false);
    }
}

pub fn today() -> NaiveDate {
    chrono::Local::now().date_naive()
}

#[expect(clippy::too_many_arguments, reason = "a system's parameters are its dependencies")]
fn apply_commands(
    mut reader: MessageReader<PuzzleCommand>,
    mut opened: MessageReader<ItemOpened>,
    mut chosen: MessageReader<SquareChosen>,
    mut attempt: ResMut<PuzzleAttempt>,
    mut answers: ResMut<PuzzleAnswers>,
    achievements: Res<Achievements>,
    clipboard: Clipboard,
    screen: Res<State<Screen>>,
) {
    for &ItemOpened(_, item) in opened.read().filter(|opened| opened.0 == Track::Puzzles) {
        *attempt = PuzzleAttempt::new(PuzzleSource::Ladder(item), LADDER.items[item].clone());
    }
    for &SquareChosen(square) in chosen.read().filter(|_| *screen == Screen::Puzzles) {
        if matches!(attempt.verdict, Some(Verdict::Refuted(_))) {
            attempt.take_back();
        } else if attempt.may_play(square) && attempt.game.play(square).is_ok() {
            (attempt.verdict, attempt.waited, attempt.wants_hint) = (None, Duration::ZERO, false);
        }
    }
    for command in reader.read() {
        match command {
            PuzzleCommand::TryAgain => attempt.take_back(),
            PuzzleCommand::Hint => {
                attempt.wants_hint ^= attempt.verdict == Some(Verdict::RightSoFar);
                attempt.was_hinted |= attempt.wants_hint;
            }
            PuzzleCommand::CopyResult => {
                if let Some(line) = attempt.result(&achievements.daily) {
                    clipboard
                        .copy(&line, |world| world.resource_mut::<Notices>().confirm("Copied your result."));
                }
            }
            PuzzleCommand::OfTheDay => attempt.requested_day = Some(today()),
            PuzzleCommand::Retry => answers.retry(),
        }
    }
}

/// Opens today's puzzle when a link to it is followed, and makes Copy link point to it while it is open.
fn link_to_today(
    mut links: MessageReader<Link>,
    mut attempt: ResMut<PuzzleAttempt>,
    mut item: ResMut<OpenItem>,
    screen: Res<State<Screen>>,
) {
    let is_followed =
        links.read().last().is_some_and(|link| link.detail == Some(LinkDetail::Item(TODAY.into())));
    if *screen != Screen::Puzzles {
        return;
    }
    if is_followed {
        attempt.requested_day = Some(today());
    }
    if matches!(attempt.source, PuzzleSource::Day(_)) {
        item.set_if_neq(OpenItem(Some(TODAY)));
    }
}

/// Runs the background tasks, and applies their answers: a new daily puzzle, or the verdict on a move.
#[expect(clippy::too_many_arguments, reason = "a system's parameters are its dependencies")]
fn respond(
    mut attempt: ResMut<PuzzleAttempt>,
    mut answers: ResMut<PuzzleAnswers>,
    mut achievements: ResMut<Achievements>,
    mut earned: MessageWriter<StarsEarned>,
    mut cues: MessageWriter<Cue>,
    mut pace: ResMut<FramePacer>,
    time: Res<Time>,
    jobs: Res<Jobs>,
) {
    answers.of_day.ask(attempt.requested_day.map(|day| SetDailyPuzzle(day.num_days_from_ce() as u64)), &jobs);
    if let Some((day, Some(puzzle))) = attempt.requested_day.zip(answers.of_day.answer()) {
        *attempt = PuzzleAttempt::new(PuzzleSource::Day(day), puzzle.clone());
    }
    answers
        .hint
        .ask(attempt.wants_hint.then(|| GivePuzzleHint(attempt.puzzle.clone(), attempt.game.clone())), &jobs);

    let unanswered =
        attempt.verdict.is_none().then(|| AnswerPuzzleMove(attempt.puzzle.clone(), attempt.game.clone()));
    answers.response.ask(unanswered, &jobs);
    let Some(Response { reply, verdict }) = answers.response.answer().cloned() else { return };
    pace.request_frames();
    attempt.waited += time.delta();
    if reply.is_some() && attempt.waited < PAUSE {
        return;
    }
    reply.map(|square| attempt.game.play(square));
    match (attempt.verdict.insert(verdict).clone(), attempt.source) {
        (Verdict::RightSoFar, _) => {}
        (Verdict::Refuted(_), _) => {
            attempt.wrong_moves += 1;
            cues.write(Cue::Loss);
        }
        (Verdict::Solved, PuzzleSource::Ladder(item)) => {
            _ = earned.write(StarsEarned { track: Track::Puzzles, item, stars: 1 })
        }
        (Verdict::Solved, PuzzleSource::Day(day)) => {
            achievements.daily.add(day);
            cues.write(Cue::Win);
        }
    }
}

fn set_scene(
    attempt: Res<PuzzleAttempt>,
    cursor: Res<BoardCursor>,
    settings: Res<Settings>,
    mut scene: ResMut<BoardScene>,
) {
    let pointed = cursor.square.filter(|&square| attempt.may_play(square));
    scene.set_if_neq(BoardScene::of_game(&attempt.game, pointed, settings.palette()));
}
