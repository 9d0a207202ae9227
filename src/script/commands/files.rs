//! Pattern files, and the folders that a script can ask for.

use std::{
    fs::{self, File},
    path::{MAIN_SEPARATOR, Path, PathBuf},
};

use super::{control::set_rule, viewing::fit};
use crate::{
    life::{Bounds, Format, Pattern},
    script::{
        arguments::{Arguments, Reply, reply},
        cell_list::{CellList, Transform},
        error::{Error, Result},
        session::{Command, Session},
    },
    wording::{file_name, io_error},
};

pub const COMMANDS: &[Command] = &[
    ("open", open),
    ("save", save),
    ("load", |session, arguments| {
        let path = path(session, arguments)?;
        let pattern = read(session, &path)?;
        let corner = pattern.extent().map(Bounds::top_left).unwrap_or_default();
        reply(CellList::of(&pattern)?.transformed(Transform::translation(-corner.x, -corner.y))?)
    }),
    ("store", |session, arguments| {
        let pattern = arguments.next::<CellList>()?.to_pattern(session.cells().rule())?;
        let path = path(session, arguments)?;
        // Golly accepts a description here, and ignores it.
        arguments.optional::<String>()?;
        pattern.save_as(&path, Format::Rle, false, &session.limits).map_err(about(&path)).and_then(reply)
    }),
    ("getpath", |session, _| {
        reply(session.layer().settings.path.clone().unwrap_or_default().to_string_lossy())
    }),
    ("getinfo", |session, _| {
        let notes = &session.layer().settings.notes;
        let author = notes.author().map(|author| format!("#O {author}\n"));
        reply(
            author
                .into_iter()
                .chain(notes.comments().iter().map(|line| format!("#C {line}\n")))
                .collect::<String>(),
        )
    }),
    ("getdir", |session, arguments| folder(session, FOLDERS[arguments.name("folder", &FOLDERS)?])),
    ("setdir", |session, arguments| {
        let name = FOLDERS[FIXED_FOLDERS + arguments.name("folder to set", &FOLDERS[FIXED_FOLDERS..])?];
        let path = path(session, arguments)?;
        if !path.is_dir() {
            return Err(about(&path)("there is no such folder"));
        }
        session.folders.named.insert(name, path);
        reply(())
    }),
    ("appdir", |session, _| folder(session, "app")),
    ("datadir", |session, _| folder(session, "data")),
];

/// The names in `getdir`, of which the last two are retired. The first [`FIXED_FOLDERS`] cannot be set.
const FOLDERS: [&str; 8] = ["app", "data", "temp", "rules", "files", "download", "patterns", "scripts"];
const FIXED_FOLDERS: usize = 3;

/// Scripts write into these folders without checking, so each is created when it is asked for.
fn folder(session: &mut Session, name: &str) -> Reply {
    let path = session.folders.named.get(name).unwrap_or(&session.folders.script);
    fs::create_dir_all(path).map_err(|error| about(path)(io_error(&error)))?;
    reply(format!("{}{MAIN_SEPARATOR}", path.to_string_lossy().trim_end_matches(MAIN_SEPARATOR)))
}

fn path(session: &Session, arguments: &mut Arguments) -> Result<PathBuf> {
    Ok(session.folders.script.join(arguments.next::<PathBuf>()?))
}

fn about<E: std::fmt::Display>(path: &Path) -> impl Fn(E) -> Error {
    move |cause| Error::refused(format_args!("{}: {cause}", path.display()))
}

fn read(session: &Session, path: &Path) -> Result<Pattern> {
    let file = File::open(path).map_err(|error| about(path)(io_error(&error)))?;
    Pattern::read_within(file, &session.rule_sources().beside(path), &session.limits).map_err(about(path))
}

fn open(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let (path, _remembers) = (path(session, arguments)?, arguments.optional::<bool>()?);
    match &path.extension().unwrap_or_default().to_string_lossy().to_lowercase()[..] {
        "lua" => return Err(about(&path)("only Python's scripts can be run")),
        "htm" | "html" | "doc" => session.host.show(&format!("See {}", path.display())),
        "rule" => {
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            let rule = session.rule_sources().beside(&path).rule(&name).map_err(about(&path))?;
            set_rule(session, rule)?;
        }
        _ => {
            let pattern = read(session, &path)?.with_name(&file_name(&path));
            pattern
                .notices()
                .iter()
                .for_each(|notice| session.host.show(&format!("{}: {notice}", file_name(&path))));
            session.layer().replace(pattern, Some(path));
            let extent = session.cells().extent()?;
            fit(session, extent);
        }
    }
    reply(())
}

fn save(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let path = path(session, arguments)?;
    let choice = arguments.name("format", &["rle", "rle.gz", "mc", "mc.gz"])?;
    let (format, is_gzipped) = ([Format::Rle, Format::Macrocell][choice / 2], choice % 2 == 1);
    let _remembers = arguments.optional::<bool>()?;
    // Golly's name for a layer is that of its file, so it is not written in the file.
    let pattern = session.layer().snapshot()?.pattern.without_name();
    pattern.save_as(&path, format, is_gzipped, &session.limits).map_err(about(&path))?;
    session.layer().rename(&file_name(&path));
    session.layer().settings.path = Some(path);
    reply(())
}
