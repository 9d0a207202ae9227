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

pub trait Persistent: Resource + Default {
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
pub fn persist<P: Persistent>(app: &mut App) {
    let storage = app.world().resource::<Storage>();
    let Some(mut slot) = storage.folders.as_ref().map(|folders| Slot::new(P::path(folders), P::WHAT)) else {
        app.init_resource::<P>();
        return;
    };
    let resource =
        P::read(&mut slot).inspect_err(|notice| app.world_mut().resource_mut::<Notices>().warn(notice));
    let resource = resource.ok().flatten().unwrap_or_default();
    if slot.may_write {
        let writer = app.world_mut().resource_mut::<Storage>().writer();
        app.insert_resource(PersistentFile::<P> {
            slot,
            saved: resource.json(),
            writer,
            resource: PhantomData,
        });
        app.add_systems(Update, save_changes::<P>.after(Phase::Present));
        app.add_systems(Last, save_on_exit::<P>.in_set(Exit::Rest));
    }
    app.insert_resource(resource);
}

#[derive(Resource)]
struct PersistentFile<P: Persistent> {
    slot: Slot,
    /// What is on disk, or has been given to the writer.
    saved: Vec<u8>,
    writer: Writer,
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

fn save_changes<P: Persistent>(resource: Res<P>, mut file: ResMut<PersistentFile<P>>, mut writing: Writing) {
    if resource.is_changed() {
        file.save(&resource, Some(writing.time.elapsed() + DELAY));
    }
    file.writer.write_if_due(&mut writing);
}

fn save_on_exit<P: Persistent>(resource: Res<P>, mut file: ResMut<PersistentFile<P>>) {
    file.save(&resource, None);
    file.writer.finish();
}
