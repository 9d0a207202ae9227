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

pub(crate) mod analysis;
mod block;
pub(crate) mod cell_set;
pub(crate) mod colours;
mod engine;
#[cfg(any(feature = "gui", test))]
pub(crate) mod exercise;
pub(crate) mod format;
mod geometry;
#[cfg(feature = "gui")]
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
pub(crate) mod soup;
mod universe;

pub use engine::Engine;
pub(crate) use engine::cores;
pub use format::{Format, ReadError, WriteError};
pub use geometry::{Bounds, Cell};
pub(crate) use geometry::{COORDINATE_LIMIT, Orientation};
pub(crate) use lattice::{Isometry, Lattice};
pub use limit::LimitError;
pub use pattern::Pattern;
pub use rule::{Rule, RuleError};
pub use universe::Universe;
