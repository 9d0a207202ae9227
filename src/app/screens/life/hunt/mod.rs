//! Hunting soups in the background, and the collection that it fills.

mod collection;
mod search;
mod soup;

use bevy::prelude::*;

pub use self::{
    collection::Collection,
    search::{Hunt, HuntCommand, HuntSoups},
    soup::{Marker, OpenSoup},
};

pub fn plugin(app: &mut App) {
    app.add_plugins((collection::plugin, search::plugin, soup::plugin));
}
