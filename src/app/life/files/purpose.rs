//! What a file is wanted for.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::{
    app::life::document::Edition,
    life::{Pattern, picture::Picture},
};

/// As a message, it asks for the file. It holds what is to be written, since Life runs on meanwhile.
#[derive(Message, Clone)]
pub enum Purpose {
    Open,
    /// For the library to show.
    Folder,
    Save(Pattern, Edition),
    Export(Pattern, Picture),
}

impl Purpose {
    pub fn extension(&self) -> Option<&'static str> {
        match self {
            Self::Open | Self::Folder => None,
            Self::Save(..) => Some("rle"),
            Self::Export(_, picture) => Some(picture.medium().extension()),
        }
    }

    /// With the usual extension, if it is to be written and has none.
    pub fn completed(&self, path: &Path) -> PathBuf {
        match self.extension() {
            Some(extension) if path.extension().is_none() => path.with_extension(extension),
            _ => path.to_owned(),
        }
    }
}

#[derive(Message, Clone)]
pub struct Picked {
    pub purpose: Purpose,
    pub path: PathBuf,
}
