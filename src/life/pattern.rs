//! Cells at one moment, with what is known about them.

use std::{fs::File, io::Read, path::Path, str::FromStr};

use rand::{Rng, RngExt};

use super::{Cell, LimitError, ReadError, cell_set::CellSet, format};

/// A set of live cells with its name and notes. It does not evolve: give it to a
/// [`Universe`](super::Universe) for that. Cloning shares the cells, however many there are.
///
/// ```
/// use ninefold::life::Pattern;
///
/// let glider: Pattern = "#N Glider\nx = 3, y = 3\nbo$2bo$3o!".parse()?;
/// assert_eq!(glider.name(), Some("Glider"));
/// assert_eq!(glider.population(), 5);
/// # Ok::<(), ninefold::life::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Pattern {
    pub(crate) cells: CellSet,
    pub(crate) generation: u128,
    pub(crate) name: Option<String>,
    pub(crate) author: Option<String>,
    pub(crate) comments: Vec<String>,
}

impl Pattern {
    /// Reads the RLE file at `path`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        Self::read(File::open(path)?)
    }

    /// Reads RLE to the end of `input`.
    pub fn read(input: impl Read) -> Result<Self, ReadError> {
        format::read(input)
    }

    /// An unnamed pattern at generation 0.
    pub fn from_cells(cells: impl IntoIterator<Item = Cell>) -> Result<Self, LimitError> {
        Ok(Self { cells: CellSet::from_cells(cells)?, ..Self::default() })
    }

    /// A rectangle about the origin in which each cell is alive with the chance `density`.
    pub(crate) fn soup(width: u16, height: u16, density: f64, rng: &mut impl Rng) -> Self {
        let centred = |side: u16| (0..i64::from(side)).map(move |at| at - i64::from(side / 2));
        let cells = centred(height).flat_map(|y| centred(width).map(move |x| Cell::new(x, y)));
        Self::from_cells(cells.filter(|_| rng.random_bool(density)))
            .expect("sides that fit in 16 bits are within every limit")
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.cells.population()
    }

    /// The live cells, in no particular order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        self.cells.cells()
    }

    /// The name that its file gives it.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }
}

impl FromStr for Pattern {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes())
    }
}
