//! Reading a pattern in the background. The one on the canvas stays until the new one is whole.

use std::{
    error::Error,
    io::{self, Read},
    path::{Path, PathBuf},
};

use bevy::prelude::*;

use super::{
    collection::{Item, is_collection},
    purpose::{Picked, Purpose},
    recent::RecentFiles,
    user_folder::ShowFolder,
};
use crate::{
    app::{
        Phase, Screen,
        clipboard::Pasted,
        job::{Job, Jobs},
        life::{
            document::{Document, DocumentCommand, Playback, install_rule, rule_sources},
            editing::Float,
            simulation::LiveCells,
        },
        link,
        storage::Storage,
        ui::Notices,
    },
    life::{
        Pattern, Rule,
        format::{
            self,
            rule_files::{self, RuleSources, on_grid},
        },
        limit::Memory,
        rule::{Grid, RuleFile},
    },
    platform::{IS_BROWSER, files},
    progress::Progress,
    wording,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Loading>().add_message::<Source>();
    let systems = (find_sources, start_loading, finish_loading).chain();
    app.add_systems(Update, systems.after(Phase::Input).before(Phase::Apply));
}

/// As a message, it asks for the pattern to be opened.
#[derive(Message, Clone, Debug)]
pub enum Source {
    File(PathBuf),
    StandardInput,
    Pasted(String),
    Link(String, Playback),
    /// From the library's folder, to be opened or else stamped.
    Listed {
        item: Item,
        is_stamp: bool,
    },
}

enum Contents {
    Pattern(Box<Pattern>),
    /// From a rule file, with a sentence on whether that has been kept.
    Rule(Rule, String),
}

type Loaded = Result<Contents, Box<dyn Error + Send + Sync>>;

impl Source {
    /// A folder or an archive is not opened, but shown in the library.
    pub(super) fn collection(&self) -> Option<&Path> {
        if let Self::File(path) = self
            && !IS_BROWSER
            && is_collection(path)
        {
            Some(path)
        } else {
            None
        }
    }

    fn name(&self) -> String {
        match self {
            Self::File(path) => wording::file_name(path),
            Self::StandardInput => "standard input".to_owned(),
            Self::Pasted(_) => "the pasted text".to_owned(),
            Self::Link(..) => "the link".to_owned(),
            Self::Listed { item, .. } => item.name().to_owned(),
        }
    }

    fn is_rule_file(&self) -> bool {
        match self {
            Self::File(path) => {
                let name = wording::file_name(path).to_ascii_lowercase();
                name.trim_end_matches(".txt").rsplit('.').next() == Some("rule")
            }
            Self::Pasted(text) => rule_files::is_rule_file(text),
            _ => false,
        }
    }

    async fn load(self, mut rules: RuleSources, grid: Option<Grid>, progress: &Progress) -> Loaded {
        let is_rule_file = self.is_rule_file();
        if let Self::File(path) = &self
            && !is_rule_file
            && !IS_BROWSER
        {
            rules = rules.beside(path);
        }
        let name = match self {
            Self::Pasted(_) => "Pasted pattern".to_owned(),
            Self::Link(..) => "Shared pattern".to_owned(),
            _ => self.name(),
        };
        let (length, input): (u64, Box<dyn Read>) = match self {
            Self::File(path) => {
                let (file, length) = files::open(&path).map_err(|error| wording::io_error(&error))?;
                (length, Box::new(file))
            }
            // This keeps the code for archives out of the site.
            Self::Listed { .. } if IS_BROWSER => return Err("a browser has no folders".into()),
            Self::Listed { item, .. } => item.open(&mut rules).map_err(|error| wording::io_error(&error))?,
            Self::StandardInput => (0, Box::new(io::stdin())),
            Self::Pasted(text) if text.trim().is_empty() => {
                return Err("there is no text on the clipboard".into());
            }
            Self::Pasted(text) | Self::Link(text, _) => (text.len() as u64, Box::new(io::Cursor::new(text))),
        };
        progress.set(0, length);
        if is_rule_file {
            return take_up_rule(rule_files::read(input)?, grid, rules);
        }
        let mut pattern =
            format::read_in_slices(Counted { input, progress }, &rules, Memory::default()).await?;
        pattern.name.get_or_insert(name);
        Ok(Contents::Pattern(pattern.into()))
    }
}

/// Keeps `file` in the user's folder, which is the only one in `rules`.
fn take_up_rule(file: &'static RuleFile, grid: Option<Grid>, rules: RuleSources) -> Loaded {
    // A pattern that named it would get the other.
    if Rule::from_notation(&file.name).is_ok() {
        return Err(
            format!("{} is the name of a built-in rule; give it another after @RULE", file.name).into()
        );
    }
    let sentence = match rules.folders.first().map(|folder| install_rule(file, folder)) {
        Some(Ok(())) => format!("The rule is now {}. It is kept, for any pattern that names it.", file.name),
        Some(Err(error)) => {
            format!("The rule is now {}, but it could not be kept: {}.", file.name, wording::io_error(&error))
        }
        None => format!("The rule is now {}.", file.name),
    };
    Ok(Contents::Rule(
        RuleSources { at_hand: Some(file), ..rules }.rule(&on_grid(&file.name, grid))?,
        sentence,
    ))
}

/// Counts the bytes of the file as it is stored.
struct Counted<'a, R> {
    input: R,
    progress: &'a Progress,
}

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.progress.check()?;
        self.input.read(buffer).inspect(|&count| self.progress.add(count as u64))
    }
}

#[derive(Resource, Default)]
pub struct Loading(Option<Load>);

struct Load {
    source: Source,
    job: Job<Loaded>,
    /// Whether it takes the canvas even if it was pasted, as its first reading did.
    replaces: bool,
}

impl Loading {
    pub fn is_busy(&self) -> bool {
        self.0.is_some()
    }
}

fn find_sources(
    mut drops: MessageReader<FileDragAndDrop>,
    mut picks: MessageReader<Picked>,
    mut pastes: MessageReader<Pasted>,
    mut sources: MessageWriter<Source>,
    mut next_screen: ResMut<NextState<Screen>>,
    screen: Res<State<Screen>>,
) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            sources.write(Source::File(path_buf.clone()));
            NextState::set_if_neq(&mut next_screen, Screen::Life);
        }
    }
    let opened = picks.read().filter(|picked| matches!(picked.purpose, Purpose::Open | Purpose::Folder));
    sources.write_batch(opened.map(|picked| Source::File(picked.path.clone())));
    for Pasted(text) in
        pastes.read().filter(|pasted| *screen == Screen::Life && link::find_in(&pasted.0).is_none())
    {
        // Wayland reports no dropped files, but one that is copied in a file manager comes as its path.
        let path = Some(Path::new(text.trim())).filter(|path| path.is_absolute() && path.exists());
        sources
            .write(path.map_or_else(|| Source::Pasted(text.clone()), |path| Source::File(path.to_owned())));
    }
}

fn start_loading(
    mut sources: MessageReader<Source>,
    mut loading: ResMut<Loading>,
    storage: Res<Storage>,
    cells: Res<LiveCells>,
    jobs: Res<Jobs>,
    mut folders: MessageWriter<ShowFolder>,
) {
    let Some(source) = sources.read().last() else { return };
    if let Some(root) = source.collection() {
        folders.write(ShowFolder(Some(root.to_owned())));
        return;
    }
    // A file must get the rule that is beside it, even if another of that name is in use.
    let in_use =
        if let Source::File(_) | Source::Listed { .. } = source { Rule::default() } else { cells.rule() };
    let (copy, rules, grid) = (source.clone(), rule_sources(&storage, in_use), cells.rule.grid);
    let job = jobs.start(async move |progress| copy.load(rules, grid, progress).await);
    jobs.show_if_slow(&job, &format!("Opening {}…", source.name()));
    loading.0 = Some(Load { source: source.clone(), job, replaces: false });
}

fn finish_loading(
    mut loading: ResMut<Loading>,
    mut document: Document,
    mut recent: ResMut<RecentFiles>,
    mut notices: ResMut<Notices>,
    mut floats: MessageWriter<Float>,
    mut commands: MessageWriter<DocumentCommand>,
) {
    loading.0.take_if(|load| load.job.is_cancelled());
    let Some(Load { source, job, replaces }) =
        loading.0.take_if(|load| load.job.is_over() && document.editor.request_turn())
    else {
        return;
    };
    let mut pattern = match job.take() {
        Some(Ok(Contents::Pattern(pattern))) => *pattern,
        Some(Ok(Contents::Rule(rule, sentence))) => {
            commands.write(DocumentCommand::SetRule(rule));
            return notices.explain(&[sentence]);
        }
        Some(Err(error)) => return notices.report(&format!("Could not open {}: {error}.", source.name())),
        None => return,
    };
    let mut sentences = pattern.notices().to_vec();
    // On a cleared canvas there is nothing for a paste to join, and it keeps its own rule and place.
    let replaces = replaces || (document.live().is_blank() && !document.editor.is_unsaved());
    let other = pattern.other_reading.take().map(|other| {
        let notices = vec!["It is now read the other way.".to_owned()];
        (other.offer, Pattern { cells: other.cells, notices, ..pattern.clone() })
    });
    let floats_over = matches!(source, Source::Listed { is_stamp: true, .. })
        || (matches!(source, Source::Pasted(_)) && !replaces);
    match &source {
        _ if floats_over && pattern.is_blank() => {
            return notices.report(&format!("{} has no live cells.", wording::capitalised(&source.name())));
        }
        _ if floats_over => {
            let (own, other) = (pattern.rule.family, document.live().rule.family);
            if own != other && !(own.is_life_like() && other.is_life_like() && own.table() == other.table()) {
                sentences.push(format!(
                    "It was made for {}, which it keeps only if you open it by itself.",
                    pattern.rule
                ));
            }
            if pattern.cells.has_states() && own.states_kept_in(other) < own.state_count() {
                sentences
                    .push(format!("Here, any states above {} are dropped.", own.states_kept_in(other) - 1));
            }
            floats.write(Float(pattern));
        }
        Source::Listed { item: Item { member: Some(_), .. }, .. } => document.open(pattern, None),
        Source::File(path) | Source::Listed { item: Item { path, .. }, .. } => {
            let path = std::path::absolute(path).ok();
            if let Some(path) = &path {
                recent.note(path);
            }
            document.open(pattern, path);
        }
        &Source::Link(_, playback) => {
            if document.editor.is_unsaved() && !document.live().is_blank() {
                sentences.push("This is the pattern from the link. Undo brings back yours.".to_owned());
            }
            document.open(pattern, None);
            document.set_playback(playback);
        }
        _ => {
            document.open(pattern, None);
            document.editor.mark_unsaved();
        }
    }
    notices.explain(&sentences);
    if let Some((label, other)) = other {
        notices.offer(label, move |world| {
            let job = world
                .resource::<Jobs>()
                .start(async |_| Ok(Contents::Pattern(other.crop_to_grid(Memory::default())?.into())));
            world.resource_mut::<Loading>().0 = Some(Load { source, job, replaces });
        });
    }
}
