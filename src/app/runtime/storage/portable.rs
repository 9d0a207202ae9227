//! Exports stored resources to a backup, and merges those from the backup of another machine or browser.

use std::path::PathBuf;

use bevy::{ecs::component::Mutable, prelude::*};

use super::{
    persistent::{Persistent, persist},
    slot::StorageError,
};
use crate::{platform::Folders, wording};

/// A stored resource that is included in backups. Register it with [`persist_portable`].
pub trait Portable: Persistent + Component<Mutability = Mutable> {
    /// Merges `imported` into this resource. The merge must lose nothing that is already here, and must be
    /// idempotent: importing the same backup again changes nothing.
    fn merge(&mut self, imported: Self);
}

/// A type-erased [`Portable`] resource.
struct PortableFile {
    name: String,
    export: fn(&World) -> Vec<u8>,
    import: fn(&mut World, &[u8]) -> Result<(), StorageError>,
}

#[derive(Resource, Default)]
struct PortableFiles(Vec<PortableFile>);

/// Calls [`persist`], and also includes the resource in backups.
pub fn persist_portable<P: Portable>(app: &mut App) {
    persist::<P>(app);
    app.world_mut().get_resource_or_init::<PortableFiles>().0.push(PortableFile {
        name: wording::file_name(&P::path(&Folders { settings: PathBuf::new(), data: PathBuf::new() })),
        export: |world| world.resource::<P>().json(),
        import: |world, json| P::parse(json).map(|imported| world.resource_mut::<P>().merge(imported)),
    });
}

/// Returns the file name and the JSON of each [`Portable`] resource.
pub fn export_resources(world: &World) -> Vec<(String, Vec<u8>)> {
    world.resource::<PortableFiles>().0.iter().map(|file| (file.name.clone(), (file.export)(world))).collect()
}

/// Merges `json` into the resource whose file is called `name`.
pub fn import_resource(world: &mut World, name: &str, json: &[u8]) -> Result<(), StorageError> {
    let PortableFiles(files) = world.resource::<PortableFiles>();
    let file = files.iter().find(|file| file.name == name).ok_or(StorageError::Unknown)?;
    (file.import)(world, json)
}
