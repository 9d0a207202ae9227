//! The folder of the user's patterns that the library shows. A browser has none.

use std::{collections::BTreeMap, path::PathBuf, time::Duration};

use bevy::prelude::*;

use super::{collection::Listing, recent::RecentFiles, thumbnail::Thumbnail};
use crate::{
    app::{
        Phase,
        runtime::{
            job::{Job, Jobs},
            storage::Storage,
        },
        screens::life::document::rule_sources,
    },
    life::Rule,
    platform::{HAS_FILE_SYSTEM, Instant},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<UserFolder>().add_message::<ShowFolder>().add_message::<RequestThumbnails>();
    if HAS_FILE_SYSTEM {
        app.add_systems(Update, (list, make_thumbnails).chain().in_set(Phase::Present));
    }
}

const MAX_THUMBNAILS: usize = 1000;
/// The time that one job spends on thumbnails. It is short, so that the next job can follow the scrolling.
const BATCH: Duration = Duration::from_millis(40);

/// Lists this folder or archive, or with `None` the last one again, and shows it.
#[derive(Message)]
pub struct ShowFolder(pub Option<PathBuf>);

/// Asks for the thumbnails of the rows in view, by their indices in the listing.
#[derive(Message)]
pub struct RequestThumbnails(pub Vec<usize>);

#[derive(Resource, Default)]
pub struct UserFolder {
    /// `None` until a folder has been chosen, or a stamp has been saved.
    pub root: Option<PathBuf>,
    pub listing: Listing,
    /// Increases with each new listing.
    pub revision: u64,
    pub thumbnails: BTreeMap<usize, Thumbnail>,
    listing_job: Option<Job<Listing>>,
    thumbnail_job: Option<Job<Vec<(usize, Thumbnail)>>>,
}

impl UserFolder {
    pub fn is_listing(&self) -> bool {
        self.listing_job.is_some()
    }

    fn set_listing(&mut self, listing: Listing) {
        *self = Self { root: self.root.take(), listing, revision: self.revision + 1, ..default() };
    }
}

fn list(
    mut asked: MessageReader<ShowFolder>,
    mut folder: ResMut<UserFolder>,
    mut recent: ResMut<RecentFiles>,
    jobs: Res<Jobs>,
) {
    if let Some(ShowFolder(root)) = asked.read().last() {
        if let Some(root) = root {
            recent.folder = std::path::absolute(root).ok();
        }
        if folder.root != recent.folder {
            folder.root.clone_from(&recent.folder);
            folder.set_listing(Listing::default());
        }
        folder.listing_job =
            folder.root.clone().map(|root| jobs.start(async move |progress| Listing::of(&root, progress)));
    }
    if let Some(listing) = Job::collect(&mut folder.listing_job) {
        folder.set_listing(listing);
    }
}

fn make_thumbnails(
    mut wanted: MessageReader<RequestThumbnails>,
    mut folder: ResMut<UserFolder>,
    storage: Res<Storage>,
    jobs: Res<Jobs>,
) {
    if let Some(made) = Job::collect(&mut folder.thumbnail_job) {
        if folder.thumbnails.len() > MAX_THUMBNAILS {
            folder.thumbnails.clear();
        }
        folder.thumbnails.extend(made);
    }
    let request = wanted.read().last().filter(|_| folder.thumbnail_job.is_none());
    let Some(RequestThumbnails(indices)) = request else { return };
    let missing = indices.iter().filter(|index| !folder.thumbnails.contains_key(index));
    let items: Vec<_> =
        missing.filter_map(|&index| Some((index, folder.listing.items.get(index)?.clone()))).collect();
    if !items.is_empty() {
        let rules = rule_sources(&storage, Rule::default());
        folder.thumbnail_job = Some(jobs.start(async move |_| {
            let began = Instant::now();
            let in_time = items.iter().take_while(|_| began.elapsed() < BATCH);
            in_time.map(|(index, item)| (*index, Thumbnail::of(item, rules.clone()))).collect()
        }));
    }
}
