//! Saves a small resource as JSON whenever it changes, and loads it at startup.

use std::{io::Read, marker::PhantomData, path::PathBuf, time::Duration};

use bevy::prelude::*;
use serde::{Serialize, de::DeserializeOwned};

use super::{DeferredWriter, Folders, Storage, StorageError, StoredFile, WriteContext, from_json, to_json};
use crate::{
    app::{ExitPhase, Phase, runtime::Notices},
    wording,
};

/// The time from a change until it is saved, so that a burst of changes causes only one write.
pub const SAVE_DELAY: Duration = Duration::from_secs(1);

/// A resource that is stored in a versioned JSON file. Register it with [`persist`].
pub trait Persistent: Resource + Default {
    /// The file's contents, apart from its `version` field. It must be able to read every earlier version.
    type Stored: Serialize + DeserializeOwned;
    /// The version of the format that is written. A file with a higher version is set aside unread.
    const VERSION: u32;
    /// What the file holds, as it reads in a message such as "Could not keep the settings".
    const WHAT: &str;

    fn path(folders: &Folders) -> PathBuf;
    fn store(&self) -> Self::Stored;
    /// Rebuilds the resource. Returns `None` if `stored` is invalid, and the file is then treated as
    /// damaged.
    fn restore(stored: Self::Stored) -> Option<Self>;

    fn read(slot: &mut StoredFile) -> Result<Option<Self>, String> {
        slot.read(|mut file| {
            let mut json = Vec::new();
            file.read_to_end(&mut json)
                .map_err(|error| StorageError::Unreadable(wording::io_error(&error)))?;
            Self::parse(&json)
        })
    }

    fn parse(json: &[u8]) -> Result<Self, StorageError> {
        Self::restore(from_json(json, Self::VERSION)?).ok_or(StorageError::Damaged)
    }

    fn json(&self) -> Vec<u8> {
        to_json(&self.store(), Self::VERSION).expect("what is stored has only text for keys")
    }
}

/// Inserts the resource, loaded from its file or else the default, and adds the systems that save it.
pub fn persist<P: Persistent>(app: &mut App) {
    let storage = app.world().resource::<Storage>();
    let Some(mut slot) = storage.folders.as_ref().map(|folders| StoredFile::new(P::path(folders), P::WHAT))
    else {
        app.init_resource::<P>();
        return;
    };
    let resource =
        P::read(&mut slot).inspect_err(|notice| app.world_mut().resource_mut::<Notices>().warn(notice));
    let resource = resource.ok().flatten().unwrap_or_default();
    if slot.may_write {
        let writer = app.world_mut().resource_mut::<Storage>().writer();
        let saved = resource.json();
        app.insert_resource(PersistentFile::<P> { slot, saved, writer, resource: PhantomData });
        app.add_systems(Update, save_changes::<P>.after(Phase::Present));
        app.add_systems(Last, save_on_exit::<P>.in_set(ExitPhase::Rest));
    }
    app.insert_resource(resource);
}

#[derive(Resource)]
struct PersistentFile<P: Persistent> {
    slot: StoredFile,
    /// The JSON that is on disk or is about to be written. Comparing with it avoids needless writes.
    saved: Vec<u8>,
    writer: DeferredWriter,
    resource: PhantomData<P>,
}

impl<P: Persistent> PersistentFile<P> {
    fn save(&mut self, resource: &P, due: Option<Duration>) {
        let (slot, json) = (self.slot.clone(), resource.json());
        if json != self.saved {
            self.saved.clone_from(&json);
            self.writer.defer(due, move || slot.write(|file| file.write_all(&json)));
        }
    }
}

fn save_changes<P: Persistent>(
    resource: Res<P>,
    mut file: ResMut<PersistentFile<P>>,
    mut writing: WriteContext,
) {
    if resource.is_changed() {
        file.save(&resource, Some(writing.time.elapsed() + SAVE_DELAY));
    }
    file.writer.write_if_due(&mut writing);
}

fn save_on_exit<P: Persistent>(resource: Res<P>, mut file: ResMut<PersistentFile<P>>) {
    file.save(&resource, None);
    file.writer.finish();
}
