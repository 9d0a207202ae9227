//! Reads a pattern in the background, and then opens or floats it. The pattern on screen stays until the new
//! one has been read whole.

use std::path::Path;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    collection::ListedFile,
    pattern_choice::losses_in_paste,
    post::PostDialog,
    purpose::{Picked, Purpose},
    recent::RecentFiles,
    source::{Contents, Loaded, PatternSource},
    user_folder::ShowFolder,
};
use crate::{
    app::{
        Phase, Screen,
        input::{clipboard::Pasted, link},
        runtime::{
            Notices,
            job::{Job, Jobs},
            storage::Storage,
        },
        screens::life::{
            document::{Document, DocumentCommand, rule_sources},
            editing::FloatPattern,
            simulation::LiveCells,
        },
        ui::dialog,
    },
    life::{Pattern, Rule, limit::Memory},
    wording,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Loading>().add_message::<PatternSource>();
    let systems = (find_sources, start_loading, finish_loading).chain();
    app.add_systems(Update, systems.after(Phase::Input).before(Phase::Apply));
}

#[derive(Resource, Default)]
pub struct Loading(Option<Load>);

struct Load {
    source: PatternSource,
    job: Job<Loaded>,
    destination: Destination,
}

/// Where a pattern goes once it has been read.
#[derive(Clone, Copy, PartialEq)]
pub enum Destination {
    /// A paste floats over the pattern on screen, if there is one, and anything else takes its place.
    Usual,
    /// It replaces the pattern on screen, even if it was pasted.
    Replace,
    /// It opens in a new tab, unless the tab on screen is empty.
    NewTab,
}

impl Loading {
    pub fn is_busy(&self) -> bool {
        self.0.is_some()
    }
}

/// Turns dropped files, picked files and pasted text into [`PatternSource`] messages.
fn find_sources(
    mut drops: MessageReader<FileDragAndDrop>,
    mut picks: MessageReader<Picked>,
    mut pastes: MessageReader<Pasted>,
    mut sources: MessageWriter<PatternSource>,
    mut next_screen: ResMut<NextState<Screen>>,
    screen: Res<State<Screen>>,
) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            sources.write(PatternSource::File(path_buf.clone()));
            if Purpose::of_other_file(path_buf).is_none() {
                NextState::set_if_neq(&mut next_screen, Screen::Life);
            }
        }
    }
    let opened = picks.read().filter(|picked| matches!(picked.purpose, Purpose::Open | Purpose::Folder));
    sources.write_batch(opened.map(|picked| PatternSource::File(picked.path.clone())));
    let is_for_life = |pasted: &&Pasted| *screen == Screen::Life && link::find_in(&pasted.0).is_none();
    for Pasted(text) in pastes.read().filter(is_for_life) {
        // Wayland reports no dropped files, but a file that is copied in a file manager is pasted as its
        // path.
        let path = Some(Path::new(text.trim())).filter(|path| path.is_absolute() && path.exists());
        let file = path.map(|path| PatternSource::File(path.to_owned()));
        sources.write(file.unwrap_or_else(|| PatternSource::Pasted(text.clone())));
    }
}

#[derive(SystemParam)]
pub struct Loader<'w> {
    pub loading: ResMut<'w, Loading>,
    storage: Res<'w, Storage>,
    cells: Res<'w, LiveCells>,
    jobs: Res<'w, Jobs>,
    folders: MessageWriter<'w, ShowFolder>,
    picks: MessageWriter<'w, Picked>,
}

impl Loader<'_> {
    /// Starts reading `source`, replacing any load in progress. A folder, a backup, a haul or the record of a
    /// board game is passed on instead.
    pub fn start(&mut self, source: PatternSource, destination: Destination) {
        if let Some(root) = source.collection() {
            self.folders.write(ShowFolder(Some(root.to_owned())));
            return;
        }
        if let Some(picked) = source.as_other_file() {
            self.picks.write(picked);
            return;
        }
        // A file must get the rule file that is beside it, even if another rule of that name is in use.
        let is_file = matches!(source, PatternSource::File(_) | PatternSource::Listed { .. });
        let in_use = if is_file { Rule::default() } else { self.cells.rule() };
        let (copy, rules, grid) = (source.clone(), rule_sources(&self.storage, in_use), self.cells.rule.grid);
        let job = self.jobs.start(async move |progress| copy.load(rules, grid, progress).await);
        self.jobs.show_if_slow(&job, &format!("Opening {}…", source.name()));
        self.loading.0 = Some(Load { source, job, destination });
    }
}

fn start_loading(mut sources: MessageReader<PatternSource>, mut loader: Loader) {
    if let Some(source) = sources.read().last() {
        loader.start(source.clone(), Destination::Usual);
    }
}

fn finish_loading(
    mut loading: ResMut<Loading>,
    mut document: Document,
    mut recent: ResMut<RecentFiles>,
    mut notices: ResMut<Notices>,
    mut floats: MessageWriter<FloatPattern>,
    mut commands: Commands,
) {
    loading.0.take_if(|load| load.job.is_cancelled());
    let Some(Load { source, job, destination }) =
        loading.0.take_if(|load| load.job.is_over() && document.editor.request_access())
    else {
        return;
    };
    let (mut pattern, post) = match job.take() {
        Some(Ok(Contents::Pattern(pattern))) => (*pattern, None),
        // A file opens at its first pattern, as it does in other programs.
        Some(Ok(Contents::Post(post))) => match (&post[0], &source) {
            (Ok(first), PatternSource::File(_) | PatternSource::Listed { .. }) => {
                let mut first = first.clone();
                first.notices.push(format!("The file has {} patterns, and this is the first.", post.len()));
                (first, Some(post))
            }
            _ => return dialog::open(&mut commands, PostDialog::new(post)),
        },
        Some(Ok(Contents::Rule(rule, sentence))) => {
            commands.write_message(DocumentCommand::SetRule(rule));
            return notices.explain(&[sentence]);
        }
        Some(Err(error)) => return notices.report(&format!("Could not open {}: {error}.", source.name())),
        None => return,
    };
    notices.note_success();
    let mut sentences = pattern.notices().to_vec();
    // On a cleared canvas a paste has nothing to join, so it is opened, keeping its own rule and position.
    let is_cleared = document.is_cleared();
    if destination == Destination::NewTab
        && !is_cleared
        && let Err(error) = document.new_tab()
    {
        return notices.report(&format!("Could not open {}. {error}", source.name()));
    }
    let replaces = is_cleared || destination != Destination::Usual;
    let other = pattern.other_reading.take().map(|other| {
        let notices = vec!["It is now read the other way.".to_owned()];
        (other.offer, Pattern { cells: other.cells, notices, ..pattern.clone() })
    });
    let floats_over = matches!(source, PatternSource::Listed { is_stamp: true, .. })
        || (matches!(source, PatternSource::Pasted(_)) && !replaces);
    match &source {
        _ if floats_over && pattern.is_blank() => {
            return notices.report(&format!("{} has no live cells.", wording::capitalised(&source.name())));
        }
        _ if floats_over => {
            sentences.extend(losses_in_paste(&pattern, document.live().rule.family));
            floats.write(FloatPattern(pattern));
        }
        PatternSource::Listed { item: ListedFile { member: Some(_), .. }, .. } => {
            document.open(pattern, None)
        }
        PatternSource::File(path) | PatternSource::Listed { item: ListedFile { path, .. }, .. } => {
            let path = std::path::absolute(path).ok();
            if let Some(path) = &path {
                recent.note(path);
            }
            document.open(pattern, path);
        }
        &PatternSource::Link(_, view) => {
            if document.has_unsaved_drawing() {
                sentences.push("This is the pattern from the link. Undo brings back yours.".to_owned());
            }
            document.open(pattern, None);
            view.show(&mut document);
        }
        PatternSource::Draft(file) => document.open_draft(pattern, file.id),
        PatternSource::StandardInput | PatternSource::Piped(_) => {
            document.open_unsaved(pattern);
            document.clock.set_running(true);
        }
        PatternSource::Pasted(_) => document.open_unsaved(pattern),
    }
    notices.explain(&sentences);
    if let Some(post) = post {
        notices.offer("Show them all".to_owned(), |world| {
            dialog::open(&mut world.commands(), PostDialog::new(post));
            world.flush();
        });
    } else if let Some((label, other)) = other {
        notices.offer(label, move |world| {
            let job = world
                .resource::<Jobs>()
                .start(async |_| Ok(Contents::Pattern(other.crop_to_grid(Memory::default())?.into())));
            let destination = if replaces { Destination::Replace } else { Destination::Usual };
            world.resource_mut::<Loading>().0 = Some(Load { source, job, destination });
        });
    }
}
