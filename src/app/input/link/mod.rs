//! Opens and copies links, which lead to a screen and to what is on it.
//!
//! A link arrives from the page's address or from the clipboard. This module parses it, switches to its
//! screen, and then writes it as a [`Link`] message for that screen to read. Each screen decides what its
//! own links hold, and reads and writes that through [`Links`].

mod fragment;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::Key;
use serde::{Serialize, de::DeserializeOwned};

pub use self::fragment::{Link, LinkDetail, LinkError, MAX_BYTES, find_in};
use super::{
    clipboard::{Clipboard, Pasted},
    commands,
};
use crate::{
    app::{
        Phase, Screen,
        runtime::Notices,
        ui::{
            dialog::{self, Dialog},
            keys::{Binding, Chord, HasShortcuts},
        },
    },
    platform::page,
};

pub fn plugin(app: &mut App) {
    app.add_message::<Link>().add_message::<LinkFollowed>().add_message::<LinkToCopy>();
    commands::register::<LinkCommand, _>(app, &[], apply_commands);
    app.init_resource::<PendingLink>().init_resource::<OpenItem>();
    app.add_systems(Update, (follow.in_set(Phase::Input), (copy, update_address).in_set(Phase::Present)));
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum LinkCommand {
    Copy,
    Paste,
}

impl HasShortcuts for LinkCommand {
    const BINDINGS: &'static [Binding<Self>] = &[
        Binding::new("copy-link", &[Chord::Shift(Key::L)], Self::Copy, "Copy link"),
        Binding::new("open-a-copied-link", &[Chord::Ctrl(Key::V)], Self::Paste, "Open a copied link").fixed(),
    ];
}

/// The unparsed fragment of a link that the player has followed in the browser.
#[derive(Message)]
pub struct LinkFollowed(pub String);

/// A parsed link that is held until its screen is showing.
#[derive(Resource, Default)]
struct PendingLink(Option<Link>);

/// A request to put a link on the clipboard.
#[derive(Message)]
pub struct LinkToCopy(pub Link);

/// The name of the lesson, challenge or puzzle that is showing, for use in links.
#[derive(Resource, Default, PartialEq)]
pub struct OpenItem(pub Option<&'static str>);

impl OpenItem {
    fn link_on(&self, screen: Screen) -> Link {
        Link { screen, detail: self.0.map(|name| LinkDetail::Item(name.to_owned())) }
    }
}

impl LinkError {
    pub fn report(self, notices: &mut Notices) {
        notices.report(&format!("Could not open the link: {self}."));
    }
}

/// The system parameter with which a screen puts its state into links, and gets it back from them.
#[derive(SystemParam)]
pub struct Links<'w, 's> {
    asked: MessageReader<'w, 's, LinkCommand>,
    followed: MessageReader<'w, 's, Link>,
    to_copy: MessageWriter<'w, LinkToCopy>,
    screen: Res<'w, State<Screen>>,
    pub notices: ResMut<'w, Notices>,
}

impl Links<'_, '_> {
    /// Copies a link to `screen` if the player asked for one there. `state` is called only then, and
    /// returns `None` if the state is too large for a link.
    pub fn copy_if_asked(&mut self, screen: Screen, state: impl FnOnce() -> Option<Vec<u8>>) {
        if self.asked.read().filter(|&&command| command == LinkCommand::Copy).count() > 0
            && *self.screen == screen
        {
            self.copy(screen, state());
        }
    }

    /// Copies a link to `screen` with this `state`, or if there is none, says that it was too large.
    pub fn copy(&mut self, screen: Screen, state: Option<Vec<u8>>) {
        match state.map(|state| Link { screen, detail: Some(LinkDetail::State(state)) }) {
            Some(link) => _ = self.to_copy.write(LinkToCopy(link)),
            None => refuse_to_copy(LinkError::TooLarge, &mut self.notices),
        }
    }

    /// Returns the state in the link to `screen` that was just followed, if any.
    pub fn followed(&mut self, screen: Screen) -> Option<Vec<u8>> {
        match &self.followed.read().filter(|link| link.screen == screen).last()?.detail {
            Some(LinkDetail::State(state)) => Some(state.clone()),
            _ => None,
        }
    }

    /// Calls both [`Self::copy_if_asked`] and [`Self::followed`], for a game that is stored as JSON.
    /// Returns the game from a link that was just followed. If `restore` returns `None`, the link is
    /// reported as damaged.
    pub fn exchange<Stored: Serialize + DeserializeOwned, Game>(
        &mut self,
        screen: Screen,
        store: impl FnOnce() -> Stored,
        restore: impl FnOnce(Stored) -> Option<Game>,
    ) -> Option<Game> {
        self.copy_if_asked(screen, || serde_json::to_vec(&store()).ok());
        let game = serde_json::from_slice(&self.followed(screen)?).ok().and_then(restore);
        if game.is_none() {
            LinkError::Damaged.report(&mut self.notices);
        }
        game
    }
}

fn apply_commands(
    mut reader: MessageReader<LinkCommand>,
    mut to_copy: MessageWriter<LinkToCopy>,
    clipboard: Clipboard,
    screen: Res<State<Screen>>,
    item: Res<OpenItem>,
) {
    for command in reader.read() {
        match command {
            LinkCommand::Copy if item.0.is_some() => _ = to_copy.write(LinkToCopy(item.link_on(**screen))),
            // Life reads the clipboard itself, since it can paste a pattern as well as a link.
            LinkCommand::Paste if *screen != Screen::Life => clipboard.ask_for_text(),
            LinkCommand::Copy | LinkCommand::Paste => {}
        }
    }
}

fn follow(
    mut followed: MessageReader<LinkFollowed>,
    mut pastes: MessageReader<Pasted>,
    mut pending: ResMut<PendingLink>,
    mut next_screen: ResMut<NextState<Screen>>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
    screen: Res<State<Screen>>,
) {
    let pasted = pastes.read().last().map(|Pasted(text)| {
        find_in(text).map(|fragment| Link::parse(fragment).map(|link| link.pasted_in(text)))
    });
    // Life takes other text to be a pattern, and tic-tac-toe takes it to be a game.
    if pasted == Some(None) && ![Screen::Life, Screen::TicTacToe].contains(&screen) {
        notices.report("There is no link on the clipboard. Patterns are pasted in Life.");
    }
    match followed.read().last().map(|followed| Link::parse(&followed.0)).or(pasted.flatten()) {
        Some(Ok(link)) => {
            dialog::close(&mut commands);
            NextState::set_if_neq(&mut next_screen, link.screen);
            pending.0 = Some(link);
        }
        Some(Err(error)) => error.report(&mut notices),
        None => {}
    }
    if let Some(link) = pending.0.take_if(|link| *screen == link.screen) {
        commands.write_message(link);
    }
}

/// Keeps the browser's address and history in step with the screen.
fn update_address(
    mut followed: MessageReader<LinkFollowed>,
    mut shown: Local<Option<(Link, bool)>>,
    pending: Res<PendingLink>,
    screen: Res<State<Screen>>,
    item: Res<OpenItem>,
    dialogs: Query<(), With<Dialog>>,
) {
    // Rewrite the address after a link is followed. Otherwise a reload would open the link again, over
    // later work.
    if followed.read().count() > 0 {
        *shown = None;
    }
    let now = (item.link_on(**screen), !dialogs.is_empty());
    if pending.0.is_none() && shown.as_ref() != Some(&now) {
        page::show_place(&now.0.fragment().unwrap_or_default(), now.1);
        *shown = Some(now);
    }
}

fn copy(mut to_copy: MessageReader<LinkToCopy>, clipboard: Clipboard, mut notices: ResMut<Notices>) {
    match to_copy.read().last().map(|LinkToCopy(link)| link.fragment()) {
        Some(Ok(fragment)) => {
            let link = page::link_to(&fragment);
            let has_site = !link.starts_with('#');
            let words = if has_site {
                "Copied the link."
            } else {
                "Copied the link. It opens when pasted into Ninefold."
            };
            clipboard.copy(&link, move |world| world.resource_mut::<Notices>().confirm(words));
        }
        Some(Err(error)) => refuse_to_copy(error, &mut notices),
        None => {}
    }
}

fn refuse_to_copy(error: LinkError, notices: &mut Notices) {
    notices.report(&format!("This pattern is too large: {error}. Save it as a file instead."));
}
