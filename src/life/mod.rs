//! Conway's Game of Life: a [`Pattern`] is read or built, and a [`Universe`] runs it.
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

mod block;
mod cell_set;
mod engine;
mod format;
mod geometry;
pub(crate) mod library;
mod limit;
mod pattern;
pub(crate) mod raster;
pub mod reference;
mod universe;

pub use engine::Engine;
pub use format::ReadError;
pub(crate) use geometry::COORDINATE_LIMIT;
pub use geometry::{Bounds, Cell};
pub use limit::LimitError;
pub use pattern::Pattern;
pub use universe::Universe;

/// Conway's rule in the usual notation: birth with three neighbours, survival with two or three.
pub(crate) const RULE: &str = "B3/S23";
