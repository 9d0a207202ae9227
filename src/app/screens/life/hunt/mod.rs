//! The hunt: a search of random soups for rare objects, in the manner of apgsearch.
//!
//! `search` runs batches of soups in the background, `collection` stores what they leave, `haul_file` reads the finds of
//! other hunts, and `soup` opens the soup that made a find. The finds are shown by `panels::gallery`, and
//! `panels::side_panels` stops the hunt when that is hidden.

mod collection;
mod haul_file;
mod search;
mod soup;

use bevy::prelude::*;

pub use self::{
    collection::HuntCollection,
    haul_file::{HaulFile, ShowHaul},
    search::{Hunt, HuntCommand, HuntSoups},
    soup::{FindMarker, OpenSoup},
};

pub fn plugin(app: &mut App) {
    app.add_plugins((collection::plugin, haul_file::plugin, search::plugin, soup::plugin));
}
