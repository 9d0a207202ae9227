//! Exports everything that the player has made and earned as one file, and imports such a file.
//!
//! A backup is a zip archive of the stored files, under the names that they have in the data folder.
//! Importing only adds, and neither replaces nor removes anything, so importing twice is the same as once.

use std::{
    error::Error,
    io::{self, Cursor, Read, Write},
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use serde::de::IgnoredAny;
use zip::{CompressionMethod, ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::{
    purpose::{Picked, Purpose},
    stamp,
    stored::{self, Encoder, decode_tabs},
    unsaved,
};
use crate::{
    app::{
        Phase,
        input::commands,
        runtime::{
            Notices,
            job::{Job, Jobs},
            storage::{Storage, StorageError, export_resources, from_json, import_resource, to_json},
        },
        screens::{
            common::settings_dialog::BackupCommand,
            life::document::{Document, OpenTab, StoredTab},
        },
    },
    life::format::rule_files::RuleSources,
    platform::files,
    progress::{self, Progress},
    wording::{self, counted},
};

pub fn plugin(app: &mut App) {
    commands::register::<BackupCommand, _>(app, &[], ask_for_file);
    app.init_resource::<Transfers>();
    app.add_systems(Update, (start, finish_exports, finish_imports).chain().in_set(Phase::Present));
}

/// The entry that marks an archive as a backup. It holds only the version.
const MANIFEST: &str = "backup.json";
const VERSION: u32 = 1;
/// The limit on the total unpacked size of the entries.
const MAX_BYTES: u64 = 1 << 30;
const TOO_LARGE: &str = "it holds more than the limit of 1 GiB";

type Failure = Box<dyn Error + Send + Sync>;
/// An entry's name and its bytes.
type Entry = (String, Vec<u8>);

/// Returns the folders, within the data folder, whose files go in a backup.
fn backed_up_folders() -> [PathBuf; 3] {
    let stamps = Path::new(stamp::DEFAULT_ROOT).join(stamp::FOLDER_NAME);
    [unsaved::FOLDER_NAME.into(), RuleSources::user_folder(Path::new("")), stamps]
}

/// The exports and imports that are running, each with the name of its file.
#[derive(Resource, Default)]
struct Transfers {
    exports: Vec<(String, Job<Result<(), Failure>>)>,
    imports: Vec<(String, Job<Result<Imported, Failure>>)>,
}

#[derive(Default)]
struct Imported {
    /// The JSON files, which are yet to be merged.
    resources: Vec<Entry>,
    tabs: Vec<StoredTab>,
    new_files: u64,
    /// A sentence about each part that could not be imported.
    problems: Vec<String>,
}

fn ask_for_file(mut commands: MessageReader<BackupCommand>, mut purposes: MessageWriter<Purpose>) {
    purposes.write_batch(commands.read().map(|command| match command {
        BackupCommand::Export => Purpose::ExportBackup,
        BackupCommand::Import => Purpose::ImportBackup,
    }));
}

fn start(
    mut picks: MessageReader<Picked>,
    mut transfers: ResMut<Transfers>,
    mut commands: Commands,
    document: Document,
    storage: Res<Storage>,
    jobs: Res<Jobs>,
) {
    for Picked { purpose, path } in picks.read() {
        let (name, path) = (wording::file_name(path), path.clone());
        match purpose {
            Purpose::ExportBackup => {
                let tabs = document.all_tabs().iter().map(OpenTab::to_stored).collect();
                commands.queue(move |world: &mut World| start_export(world, name, path, tabs));
            }
            Purpose::ImportBackup => {
                let data = storage.folders.as_ref().map(|folders| folders.data.clone());
                let job = jobs.start(async move |progress| import(&path, data.as_deref(), progress).await);
                jobs.show_if_slow(&job, &format!("Importing {name}…"));
                transfers.imports.push((name, job));
            }
            _ => {}
        }
    }
}

fn start_export(world: &mut World, name: String, path: PathBuf, tabs: Vec<StoredTab>) {
    let (storage, jobs) = (world.resource::<Storage>(), world.resource::<Jobs>());
    let (data, flush) = (storage.folders.as_ref().map(|folders| folders.data.clone()), storage.flusher());
    let (mut entries, encoder) = (export_resources(world), world.resource::<Encoder>().clone());
    let job = jobs.start(async move |progress| {
        // The latest draft may still be waiting to be written.
        flush();
        let (tabs, failure) = encoder.encode_tabs(&tabs);
        failure.map_or(Ok(()), |sentence| Err(sentence.trim_end_matches('.').to_owned()))?;
        entries.push((stored::FILE_NAME.to_owned(), tabs));
        export(&path, entries, data.as_deref(), progress).await
    });
    let job = job.ignoring_escape().finishing_on_drop();
    jobs.show_if_slow(&job, &format!("Exporting {name}…"));
    world.resource_mut::<Transfers>().exports.push((name, job));
}

/// Writes a backup of `entries`, and of the files under the `data` folder.
async fn export(
    path: &Path,
    entries: Vec<Entry>,
    data: Option<&Path>,
    progress: &Progress,
) -> Result<(), Failure> {
    // Store the entries uncompressed, since the large ones are gzipped already.
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let (mut archive, mut total) = (ZipWriter::new(Cursor::new(Vec::new())), 0);
    let mut add = |name: &Path, bytes: &[u8]| -> Result<(), Failure> {
        total += bytes.len() as u64;
        if total > MAX_BYTES {
            return Err(TOO_LARGE.into());
        }
        archive.start_file_from_path(name, options)?;
        Ok(archive.write_all(bytes)?)
    };
    add(Path::new(MANIFEST), &to_json(&serde_json::Map::new(), VERSION)?)?;
    entries.iter().try_for_each(|(name, bytes)| add(Path::new(name), bytes))?;
    for folder in backed_up_folders() {
        for file in data.map(|data| files::list(&data.join(&folder))).unwrap_or_default() {
            let name = wording::file_name(&file);
            if !name.starts_with('.') && !file.is_dir() {
                add(&folder.join(name), &read_file(&file)?)?;
            }
            progress::yield_now().await;
        }
    }
    progress.check()?;
    let bytes = archive.finish()?.into_inner();
    files::replace(path, |file| file.write_all(&bytes)).map_err(|error| wording::io_error(&error).into())
}

/// Reads the backup at `path`, and copies its files into the `data` folder.
async fn import(path: &Path, data: Option<&Path>, progress: &Progress) -> Result<Imported, Failure> {
    const NOT_A_BACKUP: &str = "it is damaged, or is no backup that Ninefold has exported";
    let (file, _) = files::open(path).map_err(|error| wording::io_error(&error))?;
    let mut archive = ZipArchive::new(io::BufReader::new(file)).map_err(|_| NOT_A_BACKUP)?;
    if archive.decompressed_size().is_some_and(|bytes| bytes > MAX_BYTES.into()) {
        return Err(TOO_LARGE.into());
    }
    let names: Vec<String> = archive.file_names().map(str::to_owned).collect();
    // The sizes that an archive declares may be false, so also count the bytes as they are unpacked.
    let mut room = MAX_BYTES;
    let mut unpack = |name: &str| -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let length = archive.by_name(name)?.take(room + 1).read_to_end(&mut bytes)? as u64;
        let fits = length <= room;
        room = room.saturating_sub(length);
        if fits { Ok(bytes) } else { Err(io::ErrorKind::FileTooLarge.into()) }
    };
    from_json::<IgnoredAny>(&unpack(MANIFEST).map_err(|_| NOT_A_BACKUP)?, VERSION)
        .map_err(|fault| format!("it {fault}"))?;

    let mut imported = Imported::default();
    for (index, name) in
        names.iter().enumerate().filter(|(_, name)| *name != MANIFEST && !name.ends_with('/'))
    {
        progress.set(index as u64, names.len() as u64);
        progress::yield_now().await;
        let added =
            unpack(name).map_err(|_| StorageError::Damaged).and_then(|bytes| imported.add(name, bytes, data));
        imported.problems.extend(added.err().map(|fault| format!("Its {name:.60} {fault}.")));
    }
    Ok(imported)
}

impl Imported {
    fn add(&mut self, name: &str, bytes: Vec<u8>, data: Option<&Path>) -> Result<(), StorageError> {
        let (folder, file) = name.rsplit_once('/').unwrap_or(("", name));
        // The entry's name is used as a path only if it is a plain name in one of the known folders.
        let is_plain = Path::new(file).file_name() == Some(file.as_ref()) && !file.starts_with('.');
        if name == stored::FILE_NAME {
            let fault;
            (self.tabs, fault) = decode_tabs(&bytes)?;
            self.problems.extend(fault.map(|fault| format!("One of its tabs {fault}.")));
        } else if file == name {
            self.resources.push((name.to_owned(), bytes));
        } else if is_plain
            && let Some(known) = backed_up_folders().iter().find(|known| *known == Path::new(folder))
        {
            let copied = data.ok_or_else(|| io::Error::other("nothing is stored here"));
            let copied = copied.and_then(|data| copy_into(&data.join(known), file, &bytes));
            self.new_files +=
                u64::from(copied.map_err(|error| StorageError::Unwritable(wording::io_error(&error)))?);
        } else {
            return Err(StorageError::Unknown);
        }
        Ok(())
    }
}

fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    files::open(path)?.0.read_to_end(&mut bytes).map(|_| bytes)
}

/// Writes a file under `name`, prefixed with a number if a different file already has that name. Returns
/// false, and writes nothing, if an identical file is already there.
fn copy_into(folder: &Path, name: &str, bytes: &[u8]) -> io::Result<bool> {
    let (mut path, mut number) = (folder.join(name), 1);
    while files::find(&path).is_ok() {
        if read_file(&path).is_ok_and(|existing| existing == bytes) {
            return Ok(false);
        }
        number += 1;
        path = folder.join(format!("({number}) {name}"));
    }
    files::create_dir_all(folder)?;
    files::replace(&path, |file| file.write_all(bytes)).map(|()| true)
}

fn finish_exports(mut transfers: ResMut<Transfers>, mut notices: ResMut<Notices>) {
    for (name, job) in transfers.exports.extract_if(.., |(_, job)| job.is_over()) {
        match job.take() {
            Some(Ok(())) => notices.confirm(&format!("Exported {name}.")),
            Some(Err(error)) if !job.is_cancelled() => {
                notices.report(&format!("Could not export {name}: {error}."))
            }
            _ => notices.confirm("The export was cancelled."),
        }
    }
}

fn finish_imports(
    mut transfers: ResMut<Transfers>,
    mut document: Document,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let is_ready = |job: &Job<_>, document: &mut Document| job.is_over() && document.editor.request_access();
    let finished: Vec<_> =
        transfers.imports.extract_if(.., |(_, job)| is_ready(job, &mut document)).collect();
    for (name, job) in finished {
        let Imported { resources, tabs, new_files, mut problems } = match job.take() {
            Some(Ok(imported)) => imported,
            Some(Err(error)) => return notices.report(&format!("Could not import {name}: {error}.")),
            None => continue,
        };
        let (tabs, files) =
            (counted(document.import_tabs(tabs) as u64, "new tab"), counted(new_files, "new file"));
        commands.queue(move |world: &mut World| {
            for (name, json) in resources {
                let merged = import_resource(world, &name, &json);
                problems.extend(merged.err().map(|fault| format!("Its {name:.60} {fault}.")));
            }
            let mut notices = world.resource_mut::<Notices>();
            match problems.first() {
                None => notices
                    .explain(&[format!("Imported your progress and scores, {tabs} in Life, and {files}.")]),
                Some(first) => {
                    let parts = counted(problems.len() as u64, "part");
                    notices.report(&format!("Imported {name}, but for {parts}. {first}"));
                }
            }
        });
    }
}
