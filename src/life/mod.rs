//! Conway's Game of Life and its relatives: a [`Pattern`] is read or built, and a [`Universe`] runs it.
//!
//! ```
//! use ninefold::life::{Engine, Pattern, Universe};
//!
//! let r_pentomino: Pattern = "b2o$2o$bo!".parse()?;
//! let mut universe = Universe::from_pattern(&r_pentomino, Engine::Auto)?;
//! universe.advance(1103)?;
//! assert_eq!(universe.len(), 116);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Start from |
//! |---|---|
//! | Read and write files | [`Pattern::open`], [`Pattern::save`], [`RuleSources`], [`Picture`] |
//! | Build a pattern | [`Pattern::from_cells`], [`Pattern::with_states`], [`Soup`] |
//! | Move, turn and combine patterns | [`Pattern::moved`], [`Pattern::rotated`], [`Pattern::union`] |
//! | Run a pattern | [`Pattern::after`], [`Universe`] |
//! | Find out what a pattern is, or what it leaves | [`analysis`] |
//! | Search random soups | [`hunt`] |
//! | Find what came before a pattern, or complete one | [`search`] |
//! | Bound or cancel slow work | [`Limits`] |

#![warn(clippy::missing_errors_doc)]

pub mod analysis;
mod block;
pub(crate) mod cell_set;
pub(crate) mod colours;
mod compare;
mod edit;
mod engine;
#[cfg(any(feature = "gui", test))]
pub(crate) mod exercise;
#[cfg(any(feature = "gui", test))]
pub(crate) mod flood;
pub(crate) mod format;
mod geometry;
#[cfg(any(feature = "gui", feature = "viewer", test))]
#[cfg_attr(not(feature = "gui"), expect(dead_code, reason = "the viewer needs only part of it"))]
pub(crate) mod history;
mod lattice;
pub(crate) mod library;
pub(crate) mod limit;
mod motion;
pub(crate) mod paste;
mod pattern;
pub(crate) mod picture;
mod quadtree;
pub(crate) mod raster;
pub mod reference;
pub(crate) mod rule;
pub mod search;
pub(crate) mod soup;
pub(crate) mod tiling;
mod universe;
#[cfg(any(feature = "gui", feature = "viewer", test))]
#[cfg_attr(not(feature = "gui"), expect(dead_code, reason = "the viewer needs only part of it"))]
pub(crate) mod view;
#[cfg(any(feature = "gui", test))]
pub(crate) mod why;

#[doc(inline)]
pub use analysis::hunt;
pub use engine::Engine;
pub(crate) use engine::cores;
pub use format::{
    Format, ReadError, WriteError,
    rule_files::RuleSources,
    viewer_script::{Label, ViewerScript},
};
pub use geometry::{Bounds, Cell};
pub(crate) use geometry::{COORDINATE_LIMIT, Orientation};
pub(crate) use lattice::{Isometry, Lattice};
pub use limit::{LimitError, Limits};
pub use paste::PasteMode;
pub use pattern::Pattern;
pub use picture::{Picture, PictureError};
pub use rule::{Rule, RuleError};
pub use soup::{FillSymmetry, Soup};
pub use universe::Universe;
