//! The first pattern: a file, read in the background, or else the glider gun.

use std::{error::Error, io, path::PathBuf};

use bevy::prelude::*;

use super::document::Document;
use crate::{
    app::{
        Launch, Phase,
        job::{Job, Jobs},
        ui::Notices,
    },
    life::{Engine, Pattern, Universe, library},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Loading>();
    app.add_systems(Startup, open_first_pattern);
    app.add_systems(Update, finish_loading.in_set(Phase::Apply));
}

#[derive(Clone, Debug)]
pub enum Source {
    File(PathBuf),
    StandardInput,
}

type Loaded = Result<(Pattern, Universe), Box<dyn Error + Send + Sync>>;

impl Source {
    fn name(&self) -> String {
        match self {
            Self::File(path) => path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned(),
            Self::StandardInput => "standard input".to_owned(),
        }
    }

    fn load(&self) -> Loaded {
        let mut pattern = match self {
            Self::File(path) => Pattern::open(path)?,
            Self::StandardInput => Pattern::read(io::stdin())?,
        };
        pattern.name.get_or_insert_with(|| self.name());
        let universe = Universe::from_pattern(&pattern, Engine::Auto)?;
        Ok((pattern, universe))
    }
}

/// The file being read, by name.
#[derive(Resource, Default)]
pub struct Loading(Option<(String, Job<Loaded>)>);

impl Loading {
    pub fn name(&self) -> Option<&str> {
        self.0.as_ref().map(|(name, _)| name.as_str())
    }

    pub fn cancel(&mut self) {
        self.0 = None;
    }
}

fn open_first_pattern(launch: Res<Launch>, mut document: Document, mut loading: ResMut<Loading>, jobs: Jobs) {
    if let Some(source) = launch.source.clone() {
        document.clock.set_running(false);
        loading.0 = Some((source.name(), jobs.start(move || source.load())));
    } else {
        document.open(library::named("Gosper glider gun").clone()).expect("36 cells pass no limit");
    }
}

fn finish_loading(mut loading: ResMut<Loading>, mut document: Document, mut notices: ResMut<Notices>) {
    let Some((name, job)) = &loading.0 else { return };
    match job.take() {
        None => return,
        Some(Ok((pattern, universe))) => document.open_loaded(pattern, universe),
        Some(Err(error)) => notices.report(&format!("Could not open {name}: {error}.")),
    }
    loading.0 = None;
}
