//! Moves between the items of a course, and records the stars that each has earned.

use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::track::Track;
use crate::app::{
    Phase, Screen,
    feedback::{achievements::Achievements, cue::Cue},
    input::{
        commands,
        link::{Link, LinkDetail, LinkError, OpenItem},
    },
    runtime::Notices,
    ui::keys::{Binding, Chord, HasShortcuts},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<CurrentItems>().add_message::<ItemOpened>().add_message::<StarsEarned>();
    let screens = &[Screen::Learn, Screen::Challenges, Screen::Puzzles];
    let has_moved = resource_changed::<CurrentItems>.or_else(state_changed::<Screen>);
    let systems = (follow_links, apply_commands, name_open_item.run_if(has_moved));
    commands::register::<CourseCommand, _>(app, screens, systems.chain());
    app.add_systems(Update, record.after(Phase::Apply).before(Phase::Present));
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum CourseCommand {
    Open(usize),
    /// Opens the next item. After the last, it opens the first unfinished one, or the menu if there is
    /// none.
    Next,
    /// Opens the first unfinished item from the current one onward, wrapping around at the end. If all are
    /// finished, it acts like `Next`.
    NextUnfinished,
    Previous,
}

impl HasShortcuts for CourseCommand {
    const BINDINGS: &'static [Binding<Self>] = &[
        Binding::new("next-one", &[Chord::Key(Key::N), Chord::Key(Key::PageDown)], Self::Next, "Next one")
            .repeating(),
        Binding::new(
            "previous-one",
            &[Chord::Key(Key::P), Chord::Key(Key::PageUp)],
            Self::Previous,
            "Previous one",
        )
        .repeating(),
    ];
}

/// The name that links use for the puzzle of the day, which is not an item of the puzzle course.
pub const TODAY: &str = "today";

/// The index of the current item in each course, or `None` if that course has not been visited yet.
#[derive(Resource, Default)]
pub struct CurrentItems([Option<usize>; 3]);

impl CurrentItems {
    pub fn of(&self, track: Track) -> usize {
        self.0[track as usize].unwrap_or(0)
    }
}

/// Tells a course's screen to start the item with this index from the beginning.
#[derive(Message, Clone, Copy)]
pub struct ItemOpened(pub Track, pub usize);

/// Written by a course's screen when the player completes an item.
#[derive(Message, Clone, Copy)]
pub struct StarsEarned {
    pub track: Track,
    pub item: usize,
    pub stars: u8,
}

fn follow_links(
    mut links: MessageReader<Link>,
    mut commands: MessageWriter<CourseCommand>,
    mut notices: ResMut<Notices>,
) {
    for link in links.read() {
        if let (Some(track), Some(LinkDetail::Item(name))) = (Track::on(link.screen), &link.detail) {
            match track.outline().names.iter().position(|known| known == name) {
                Some(item) => _ = commands.write(CourseCommand::Open(item)),
                None if (track, &name[..]) == (Track::Puzzles, TODAY) => {}
                None => LinkError::Unknown.report(&mut notices),
            }
        }
    }
}

fn name_open_item(current: Res<CurrentItems>, screen: Res<State<Screen>>, mut item: ResMut<OpenItem>) {
    item.set_if_neq(OpenItem(Track::on(**screen).map(|track| &track.outline().names[current.of(track)][..])));
}

fn apply_commands(
    mut reader: MessageReader<CourseCommand>,
    mut opened: MessageWriter<ItemOpened>,
    mut current: ResMut<CurrentItems>,
    mut next_screen: ResMut<NextState<Screen>>,
    screen: Res<State<Screen>>,
    achievements: Res<Achievements>,
) {
    let Some(track) = Track::on(**screen) else { return reader.clear() };
    let count = track.outline().names.len();
    let is_unfinished = |&item: &usize| track.stars(&achievements, item) == 0;
    let first_unfinished = || (0..count).find(is_unfinished);
    let first_visit =
        current.0[track as usize].is_none().then(|| CourseCommand::Open(first_unfinished().unwrap_or(0)));
    for command in first_visit.into_iter().chain(reader.read().copied()) {
        let here = current.of(track);
        let next = Some(here + 1).filter(|&item| item < count).or_else(first_unfinished);
        let item = match command {
            CourseCommand::Open(item) => Some(item),
            CourseCommand::Next => next,
            CourseCommand::NextUnfinished => (here..count).chain(0..here).find(is_unfinished).or(next),
            CourseCommand::Previous => Some(here.saturating_sub(1)),
        };
        match item.filter(|&item| item < count) {
            Some(item) => {
                current.0[track as usize] = Some(item);
                opened.write(ItemOpened(track, item));
            }
            None => next_screen.set(Screen::Menu),
        }
    }
}

fn record(
    mut reader: MessageReader<StarsEarned>,
    mut achievements: ResMut<Achievements>,
    mut cues: MessageWriter<Cue>,
) {
    for &StarsEarned { track, item, stars } in reader.read() {
        let (outline, before) = (track.outline(), track.stars(&achievements, item));
        track.earned_mut(&mut achievements).insert(outline.names[item].clone(), stars.max(before));
        let chapter = outline.chapter_of(item);
        cues.write(match track {
            _ if before == 0 && track.has_finished(&achievements, chapter) => Cue::Chapter(&chapter.title),
            Track::Challenges => Cue::Stars(stars),
            Track::Lessons | Track::Puzzles => Cue::Win,
        });
    }
}
