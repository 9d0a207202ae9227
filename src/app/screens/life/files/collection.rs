//! Lists the pattern files in a *collection*: a folder with its sub-folders, or a zip archive such as
//! Golly's.

use std::{
    cmp::Reverse,
    fs::File,
    io::{self, BufReader, Cursor, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use walkdir::WalkDir;
use zip::ZipArchive;

use crate::{
    life::format::{
        rule_files::{self, RuleSources},
        rule_store::{OpenedFile, RuleStore},
    },
    platform::files,
    progress::Progress,
    wording::{self, grouped, one_line},
};

const MAX_PATTERNS: usize = 50_000;
/// The limit on files of any kind that are looked at, since a home folder may have millions.
const MAX_VISITED: usize = 500_000;
const MAX_RULE_FILES: usize = 50_000;
const MAX_DEPTH: usize = 16;
const MAX_ARCHIVE_BYTES: u64 = 1 << 30;
/// The limit on the unpacked size of one file in an archive.
const MAX_MEMBER_BYTES: u64 = 64 << 20;

/// The extensions to list. Text and JSON files are left out, since they are more often notes than patterns.
const EXTENSIONS: [&str; 7] = ["rle", "mc", "cells", "lif", "life", "mcl", "l"];

/// One file in a collection.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListedFile {
    /// The path within the collection, with `/` between the parts. An archive counts as a folder.
    pub label: String,
    pub path: PathBuf,
    /// The file's name in the archive at `path`, if it is in one. This is never used as a path on disk.
    pub member: Option<String>,
    rules: Arc<CollectionRules>,
}

/// Where a collection has its rules.
#[derive(Debug, Default, PartialEq, Eq)]
struct CollectionRules {
    files: Vec<ListedFile>,
    /// The folder `Rules` beside the collection, which is where Golly keeps them.
    beside: Option<PathBuf>,
}

#[derive(Default)]
pub struct Listing {
    /// Sorted by label, ignoring case.
    pub items: Vec<ListedFile>,
    /// A sentence on what was left out, if anything.
    pub problem: Option<String>,
    rules: CollectionRules,
}

pub fn has_extension(name: &str, known: &[&str]) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(_, found)| known.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

pub fn is_collection(path: &Path) -> bool {
    path.is_dir() || has_extension(&wording::file_name(path), &["zip"])
}

fn open_archive(path: &Path) -> io::Result<ZipArchive<BufReader<File>>> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MAX_ARCHIVE_BYTES {
        return Err(io::Error::other("it is larger than the limit of 1 GiB"));
    }
    ZipArchive::new(BufReader::new(file)).map_err(|_| io::Error::other("it is damaged, or is no zip archive"))
}

fn unpack(archive: &mut ZipArchive<BufReader<File>>, name: &str) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    archive.by_name(name)?.take(MAX_MEMBER_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_MEMBER_BYTES {
        return Err(io::Error::other("a file in an archive may have 64 MiB, so unpack this one first"));
    }
    Ok(bytes)
}

impl ListedFile {
    pub fn name(&self) -> &str {
        self.label.rsplit('/').next().unwrap_or_default()
    }

    /// Returns the file's length and a reader of it, and adds the collection's rule files to `rules`.
    pub fn open(&self, rules: &mut RuleSources) -> io::Result<(u64, Box<dyn Read>)> {
        rules.collection = Some(Arc::new(self.clone()));
        rules.folders.extend(self.rules.beside.clone());
        if self.member.is_none() {
            *rules = rules.clone().beside(&self.path);
        }
        self.contents()
    }

    fn contents(&self) -> io::Result<(u64, Box<dyn Read>)> {
        let Some(member) = &self.member else {
            return files::open(&self.path).map(|(file, length)| (length, Box::new(file) as _));
        };
        let bytes = unpack(&mut open_archive(&self.path)?, member)?;
        Ok((bytes.len() as u64, Box::new(Cursor::new(bytes))))
    }
}

/// A pattern can use any rule file in its collection. Of several with one name, it gets the nearest.
impl RuleStore for ListedFile {
    fn open(&self, file_name: &str) -> Option<OpenedFile> {
        let distance = |file: &&Self| {
            let parts = file.label.split('/');
            let shared = parts.clone().zip(self.label.split('/')).take_while(|(a, b)| a == b).count();
            (Reverse(shared), parts.count(), file.label.clone())
        };
        let named = self.rules.files.iter().filter(|file| file.name().eq_ignore_ascii_case(file_name));
        let nearest = named.min_by_key(distance)?;
        Some((nearest.label.clone(), nearest.contents().map(|(_, input)| input)))
    }
}

impl Listing {
    /// Lists `root`, which is a folder or an archive.
    pub fn of(root: &Path, progress: &Progress) -> Self {
        let mut listing = Self::default();
        let walk = WalkDir::new(root).follow_links(true).max_depth(MAX_DEPTH).into_iter();
        let visible = walk.filter_entry(|entry| {
            entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
        });
        for (visited, entry) in visible.enumerate().take_while(|_| !progress.is_cancelled()) {
            let added = match &entry {
                Ok(entry) if entry.file_type().is_file() => listing
                    .add_file(root, entry.path())
                    .map_err(|error| (entry.path(), wording::io_error(&error))),
                Err(error) if let Some(cause) = error.io_error() => {
                    Err((error.path().unwrap_or(root), wording::io_error(cause)))
                }
                _ => Ok(()),
            };
            if let Err((path, cause)) = added {
                let name = one_line(&wording::file_name(path));
                listing.problem.get_or_insert(format!("Could not read {name}: {cause}."));
            }
            if visited >= MAX_VISITED || listing.items.len() > MAX_PATTERNS {
                listing.items.truncate(MAX_PATTERNS);
                listing.problem = Some(format!(
                    "Only {} patterns among {} files are listed. Choose a smaller folder.",
                    grouped(MAX_PATTERNS),
                    grouped(MAX_VISITED)
                ));
                break;
            }
        }
        listing.rules.beside = Some(root.with_file_name("Rules")).filter(|folder| folder.is_dir());
        let rules = Arc::new(std::mem::take(&mut listing.rules));
        listing.items.iter_mut().for_each(|item| item.rules = Arc::clone(&rules));
        listing.items.sort_by_cached_key(|item| item.label.to_lowercase());
        listing
    }

    fn add_file(&mut self, root: &Path, path: &Path) -> io::Result<()> {
        let parts = path.strip_prefix(root).unwrap_or(path).iter().map(|part| part.to_string_lossy());
        let label = parts.collect::<Vec<_>>().join("/");
        if !is_collection(path) {
            self.add(&label, path, None);
            return Ok(());
        }
        for name in open_archive(path)?.file_names().take(MAX_VISITED) {
            let label = format!("{label}/{}", name.replace('\\', "/"));
            self.add(label.trim_start_matches('/'), path, Some(name));
        }
        Ok(())
    }

    fn add(&mut self, label: &str, path: &Path, member: Option<&str>) {
        // An archive made on macOS has a hidden twin of each file.
        if label.split('/').any(|part| part.starts_with('.')) {
            return;
        }
        let is_for_rule = has_extension(label, &rule_files::EXTENSIONS)
            || has_extension(label, &[rule_files::COLOURS_EXTENSION]);
        let list = if is_for_rule && self.rules.files.len() < MAX_RULE_FILES {
            &mut self.rules.files
        } else if has_extension(label.trim_end_matches(".gz"), &EXTENSIONS) {
            &mut self.items
        } else {
            return;
        };
        list.push(ListedFile {
            label: one_line(label),
            path: path.to_owned(),
            member: member.map(str::to_owned),
            rules: Arc::default(),
        });
    }
}
