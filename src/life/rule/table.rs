//! A two-state rule as a truth table, with one bit for each of the 512 possible 3x3 neighbourhoods.
//!
//! A neighbourhood (called a *square* here) is indexed by summing these values over its live cells, as in MAP
//! notation:
//!
//! ```text
//!   256 128  64
//!    32  16   8
//!     4   2   1
//! ```

/// The centre cell's bit in an index.
pub(crate) const CENTRE: u16 = 16;
/// The index of the square in which all nine cells are alive.
pub(super) const ALL: u16 = 511;

/// For each square, whether its centre is alive in the next generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Table([u64; 8]);

impl Table {
    /// The rule in which nothing is born and nothing survives.
    pub const BARREN: Self = Self([0; 8]);

    pub fn from_fn(is_alive_next: impl Fn(u16) -> bool) -> Self {
        let mut words = [0; 8];
        for square in 0..=ALL {
            words[usize::from(square / 64)] |= u64::from(is_alive_next(square)) << (square % 64);
        }
        Self(words)
    }

    pub fn conway() -> Self {
        Self::from_fn(|square| square.count_ones() == 3 || (square.count_ones() == 4 && square & CENTRE != 0))
    }

    /// Returns the 512 bits, with square `n` in bit `n % 64` of word `n / 64`.
    pub fn words(self) -> [u64; 8] {
        self.0
    }

    #[inline]
    pub fn is_alive_next(&self, square: u16) -> bool {
        self.0[usize::from(square / 64)] >> (square % 64) & 1 == 1
    }

    /// Returns whether a cell, given as its bit in an index, ever affects the result.
    pub fn depends_on(self, cell: u16) -> bool {
        (0..=ALL).any(|square| self.is_alive_next(square) != self.is_alive_next(square ^ cell))
    }

    /// Returns whether empty space is alive in every odd generation.
    pub fn has_flashing_background(&self) -> bool {
        let [even, odd] = self.phases();
        even != odd
    }

    /// Returns whether a cell with no live neighbours is born, so that empty space does not stay empty.
    pub fn has_b0(self) -> bool {
        self.is_alive_next(0)
    }

    /// Returns whether a cell can be born with two neighbours or fewer, which makes whole areas flicker.
    #[cfg(feature = "gui")]
    pub fn flashes(self) -> bool {
        (0..=ALL).any(|square| square & CENTRE == 0 && square.count_ones() <= 2 && self.is_alive_next(square))
    }

    /// Returns the tables to apply in even and in odd generations.
    ///
    /// They differ from `self` only under B0, where the infinite background comes alive: in odd generations
    /// or, with S8, for good. As in Golly, the cells are stored inverted whenever the background is alive, so
    /// the stored pattern stays finite. Neither of the returned tables has B0.
    pub fn phases(self) -> [Self; 2] {
        let inverted =
            |input: u16, output: bool| Self::from_fn(|square| self.is_alive_next(square ^ input) ^ output);
        match (self.has_b0(), self.is_alive_next(ALL)) {
            (false, _) => [self; 2],
            (true, true) => [inverted(ALL, true); 2],
            (true, false) => [inverted(0, true), inverted(ALL, false)],
        }
    }

    /// Returns the rule rotated by 180 degrees.
    pub fn rotated_180(self) -> Self {
        Self::from_fn(|square| self.is_alive_next(square.reverse_bits() >> 7))
    }
}
