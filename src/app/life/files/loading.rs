//! Reading a pattern in the background. The one on the canvas stays until the new one is whole.

use std::{
    error::Error,
    fs::File,
    io::{self, Read},
    path::PathBuf,
};

use bevy::prelude::*;

use super::{
    browser::{Picked, Purpose},
    recent::RecentFiles,
};
use crate::{
    app::{
        Phase, Screen,
        job::{Job, Jobs},
        life::{
            document::Document,
            editing::{Float, PasteAsked},
        },
        ui::Notices,
    },
    life::{Pattern, format, limit::Memory},
    platform,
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
    /// The text, or `None` for what is on the clipboard.
    Pasted(Option<String>),
}

type Loaded = Result<Pattern, Box<dyn Error + Send + Sync>>;

impl Source {
    fn name(&self) -> String {
        match self {
            Self::File(path) => wording::file_name(path),
            Self::StandardInput => "standard input".to_owned(),
            Self::Pasted(_) => "the pasted text".to_owned(),
        }
    }

    async fn load(self, progress: &Progress) -> Loaded {
        let name = if let Self::Pasted(_) = self { "Pasted pattern".to_owned() } else { self.name() };
        let (length, input): (u64, Box<dyn Read>) = match self {
            Self::File(path) => {
                let file = File::open(path).map_err(|error| wording::io_error(&error))?;
                (file.metadata()?.len(), Box::new(file))
            }
            Self::StandardInput => (0, Box::new(io::stdin())),
            Self::Pasted(text) => {
                let text = text.or_else(platform::clipboard::text).filter(|text| !text.trim().is_empty());
                let text = text.ok_or("there is no text on the clipboard")?;
                (text.len() as u64, Box::new(io::Cursor::new(text)))
            }
        };
        progress.set(0, length);
        let mut pattern = format::read_in_slices(Counted { input, progress }, Memory::default()).await?;
        pattern.name.get_or_insert(name);
        Ok(pattern)
    }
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
    mut pastes: MessageReader<PasteAsked>,
    mut sources: MessageWriter<Source>,
    mut screen: ResMut<NextState<Screen>>,
) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            sources.write(Source::File(path_buf.clone()));
            NextState::set_if_neq(&mut screen, Screen::Life);
        }
    }
    let opened = picks.read().filter(|picked| matches!(picked.purpose, Purpose::Open(_)));
    sources.write_batch(opened.map(|picked| Source::File(picked.path.clone())));
    sources.write_batch(pastes.read().map(|_| Source::Pasted(None)));
}

fn start_loading(mut sources: MessageReader<Source>, mut loading: ResMut<Loading>, jobs: Res<Jobs>) {
    let Some(source) = sources.read().last() else { return };
    let copy = source.clone();
    let job = jobs.start(async move |progress| copy.load(progress).await);
    jobs.show_if_slow(&job, &format!("Opening {}…", source.name()));
    loading.0 = Some(Load { source: source.clone(), job, replaces: false });
}

fn finish_loading(
    mut loading: ResMut<Loading>,
    mut document: Document,
    mut recent: ResMut<RecentFiles>,
    mut notices: ResMut<Notices>,
    mut floats: MessageWriter<Float>,
) {
    loading.0.take_if(|load| load.job.is_cancelled());
    let Some(Load { source, job, replaces }) =
        loading.0.take_if(|load| load.job.is_over() && document.editor.request_turn())
    else {
        return;
    };
    let mut pattern = match job.take() {
        Some(Ok(pattern)) => pattern,
        Some(Err(error)) => return notices.report(&format!("Could not open {}: {error}.", source.name())),
        None => return,
    };
    let mut sentences = pattern.notices().to_vec();
    // On a cleared canvas there is nothing for a paste to join, and it keeps its own rule and place.
    let replaces = replaces || (document.live().population() == 0 && !document.editor.is_unsaved());
    let other = pattern.other_reading.take().map(|other| {
        let notices = vec!["It is now read the other way.".to_owned()];
        (other.offer, Pattern { cells: other.cells, notices, ..pattern.clone() })
    });
    match &source {
        Source::Pasted(_) if !replaces && pattern.population() == 0 => {
            return notices.report("The pasted text has no live cells.");
        }
        Source::Pasted(_) if !replaces => {
            if pattern.rule.table != document.live().rule.table {
                sentences.push(format!(
                    "It was made for {}, which it keeps only if you open it by itself.",
                    pattern.rule
                ));
            }
            floats.write(Float(pattern));
        }
        Source::File(path) if let Ok(path) = std::path::absolute(path) => {
            recent.note(&path);
            document.open(pattern, Some(path));
        }
        _ => {
            document.open(pattern, None);
            document.editor.mark_unsaved();
        }
    }
    notices.explain(&sentences);
    if let Some((label, other)) = other {
        notices.offer(label, move |world| {
            let job = world.resource::<Jobs>().start(async |_| Ok(other.crop_to_grid(Memory::default())?));
            world.resource_mut::<Loading>().0 = Some(Load { source, job, replaces });
        });
    }
}
