//! Resources that are small enough to be kept as JSON whenever they change.

use std::{io::Read, marker::PhantomData, path::PathBuf, time::Duration};

use bevy::prelude::*;
use serde::{Serialize, de::DeserializeOwned};

use super::{Fault, Folders, Slot, Storage, Writer, Writing, from_json, to_json};
use crate::{
    app::{Exit, Phase, runtime::Notices},
    wording,
};

/// A burst of changes is saved once.
pub const DELAY: Duration = Duration::from_secs(1);

pub trait Kept: Resource + Default {
    /// Its fields are those of the file, but for the version.
    type Stored: Serialize + DeserializeOwned;
    const VERSION: u32;
    /// As in "Could not keep the settings".
    const WHAT: &str;

    fn path(folders: &Folders) -> PathBuf;
    fn store(&self) -> Self::Stored;
    /// `None` if it makes no sense.
    fn restore(stored: Self::Stored) -> Option<Self>;

    fn read(slot: &mut Slot) -> Result<Option<Self>, String> {
        slot.read(|mut file| {
            let mut json = Vec::new();
            file.read_to_end(&mut json).map_err(|error| Fault::Unreadable(wording::io_error(&error)))?;
            Self::parse(&json)
        })
    }

    fn parse(json: &[u8]) -> Result<Self, Fault> {
        Self::restore(from_json(json, Self::VERSION)?).ok_or(Fault::Damaged)
    }

    fn json(&self) -> Vec<u8> {
        to_json(&self.store(), Self::VERSION).expect("what is stored has only text for keys")
    }
}

/// Inserts the resource as it was last time, and saves it from now on.
pub fn keep<K: Kept>(app: &mut App) {
    let storage = app.world().resource::<Storage>();
    let Some(mut slot) = storage.folders.as_ref().map(|folders| Slot::new(K::path(folders), K::WHAT)) else {
        app.init_resource::<K>();
        return;
    };
    let kept =
        K::read(&mut slot).inspect_err(|notice| app.world_mut().resource_mut::<Notices>().warn(notice));
    let kept = kept.ok().flatten().unwrap_or_default();
    if slot.may_write {
        let writer = app.world_mut().resource_mut::<Storage>().writer();
        app.insert_resource(KeptFile::<K> { slot, saved: kept.json(), writer, kept: PhantomData });
        app.add_systems(Update, save_changes::<K>.after(Phase::Present));
        app.add_systems(Last, save_on_exit::<K>.in_set(Exit::Rest));
    }
    app.insert_resource(kept);
}

#[derive(Resource)]
struct KeptFile<K: Kept> {
    slot: Slot,
    /// What is on disk, or has been given to the writer.
    saved: Vec<u8>,
    writer: Writer,
    kept: PhantomData<K>,
}

impl<K: Kept> KeptFile<K> {
    fn save(&mut self, kept: &K, due: Option<Duration>) {
        let (slot, json) = (self.slot.clone(), kept.json());
        if json != self.saved {
            self.saved.clone_from(&json);
            self.writer.defer(due, move || slot.write(|file| file.write_all(&json)));
        }
    }
}

fn save_changes<K: Kept>(kept: Res<K>, mut kept_file: ResMut<KeptFile<K>>, mut writing: Writing) {
    if kept.is_changed() {
        kept_file.save(&kept, Some(writing.time.elapsed() + DELAY));
    }
    kept_file.writer.write_if_due(&mut writing);
}

fn save_on_exit<K: Kept>(kept: Res<K>, mut kept_file: ResMut<KeptFile<K>>) {
    kept_file.save(&kept, None);
    kept_file.writer.finish();
}
