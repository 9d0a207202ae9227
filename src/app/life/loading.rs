//! Reading a pattern in the background. The one on the canvas stays until the new one is whole.

use std::{
    error::Error,
    fs::File,
    io::{self, Read},
    path::PathBuf,
};

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{LifeCommand, bench::Bench, command::Wait, document::Document, recent::RecentFiles};
use crate::{
    app::{
        Phase, Screen,
        job::{Job, Jobs},
        pace::Pace,
        ui::{Gui, Layer, Notices, Stage, widgets},
    },
    life::{Engine, Pattern, ReadError, Universe},
    progress::Progress,
    wording,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Loading>().add_message::<Source>();

    app.add_systems(
        Update,
        (
            accept_dropped_files.in_set(Phase::Input),
            (start_loading, finish_loading).chain().in_set(Phase::Apply),
        ),
    );
    app.add_systems(
        EguiPrimaryContextPass,
        show_progress.in_set(Layer::Overlay).run_if(Stage::is_set_for(Screen::Life)),
    );
}

/// As a message, it asks for the pattern to be opened.
#[derive(Message, Clone, Debug)]
pub enum Source {
    File(PathBuf),
    StandardInput,
    Pasted(String),
}

type Loaded = Result<(Pattern, Universe), Box<dyn Error + Send + Sync>>;

impl Source {
    fn name(&self) -> String {
        match self {
            Self::File(path) => wording::file_name(path),
            Self::StandardInput => "standard input".to_owned(),
            Self::Pasted(_) => "the pasted text".to_owned(),
        }
    }

    fn read(&self, progress: &Progress) -> Result<Pattern, ReadError> {
        let (input, length): (Box<dyn Read>, u64) = match self {
            Self::File(path) => (Box::new(File::open(path)?), path.metadata()?.len()),
            Self::StandardInput => (Box::new(io::stdin()), 0),
            Self::Pasted(text) => (Box::new(text.as_bytes()), text.len() as u64),
        };
        progress.set(0, length);
        Pattern::read(Counted { input, progress })
    }

    fn load(&self, progress: &Progress) -> Loaded {
        let mut pattern = self.read(progress)?;
        pattern.name.get_or_insert_with(|| {
            if let Self::Pasted(_) = self { "Pasted pattern".to_owned() } else { self.name() }
        });
        let universe = Universe::from_pattern(&pattern, Engine::Auto)?;
        Ok((pattern, universe))
    }
}

/// Counts the bytes of the file as it is stored.
struct Counted<'a, R> {
    input: R,
    progress: &'a Progress,
}

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.progress.is_cancelled() {
            return Err(io::Error::other("cancelled"));
        }
        self.input.read(buffer).inspect(|&count| self.progress.add(count as u64))
    }
}

#[derive(Resource, Default)]
pub struct Loading(Option<Load>);

struct Load {
    name: String,
    path: Option<PathBuf>,
    is_pasted: bool,
    job: Job<Loaded>,
}

impl Loading {
    pub fn is_busy(&self) -> bool {
        self.0.is_some()
    }

    pub fn cancel(&mut self) {
        self.0 = None;
    }
}

fn accept_dropped_files(
    mut drops: MessageReader<FileDragAndDrop>,
    mut sources: MessageWriter<Source>,
    mut screen: ResMut<NextState<Screen>>,
) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            sources.write(Source::File(path_buf.clone()));
            NextState::set_if_neq(&mut screen, Screen::Life);
        }
    }
}

fn start_loading(mut sources: MessageReader<Source>, mut loading: ResMut<Loading>, jobs: Jobs) {
    let Some(source) = sources.read().last().cloned() else { return };

    loading.0 = Some(Load {
        name: source.name(),
        path: if let Source::File(path) = &source { std::path::absolute(path).ok() } else { None },
        is_pasted: matches!(source, Source::Pasted(_)),
        job: jobs.start_watched(move |progress| source.load(progress)),
    });
}

fn finish_loading(
    mut loading: ResMut<Loading>,
    mut document: Document,
    mut bench: ResMut<Bench>,
    mut recent: ResMut<RecentFiles>,
    mut notices: ResMut<Notices>,
    mut pace: ResMut<Pace>,
) {
    let Some(load) = &loading.0 else { return };
    match load.job.take() {
        None => return pace.keep_strolling(),
        // On a cleared canvas there is nothing for a paste to join, and it keeps its own rule and place.
        Some(Ok((pattern, _)))
            if load.is_pasted && (!document.cells.is_empty() || document.editor.is_unsaved()) =>
        {
            let mut sentences = pattern.notices().to_vec();
            if pattern.rule.table != document.cells.rule().table {
                sentences.push(format!(
                    "It was made for {}, which it keeps only if you open it by itself.",
                    pattern.rule
                ));
            }
            match bench.hold(pattern, &mut document) {
                Ok(()) if bench.held().is_none() => notices.report("The pasted text has no live cells."),
                Ok(()) => notices.explain(&sentences),
                Err(error) => notices.report(&format!("Could not paste: {error}.")),
            }
        }
        Some(Ok((pattern, universe))) => {
            bench.clear(&mut document);
            notices.explain(pattern.notices());
            document.open_loaded(pattern, universe, load.path.clone());
            match &load.path {
                Some(path) => recent.note(path),
                None => document.editor.mark_unsaved(),
            }
        }
        Some(Err(error)) => notices.report(&format!("Could not open {}: {error}.", load.name)),
    }
    loading.0 = None;
}

fn show_progress(gui: Res<Gui>, loading: Res<Loading>, mut commands: MessageWriter<LifeCommand>) {
    let Some(Load { name, job, .. }) = &loading.0 else { return };
    if widgets::progress(
        &gui,
        egui::Id::new("loading"),
        &format!("Opening {}…", wording::one_line(name)),
        job.share(),
    ) {
        commands.write(LifeCommand::GiveUp(Wait::Load));
    }
}
