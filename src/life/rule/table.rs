//! A rule as its answer for each of the 512 ways that a 3x3 square can be filled.
//!
//! A square is numbered by its live cells, as in MAP notation:
//!
//! ```text
//!   256 128  64
//!    32  16   8
//!     4   2   1
//! ```

pub(crate) const CENTRE: u16 = 16;
pub(super) const ALL: u16 = 511;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Table([u64; 8]);

impl Table {
    /// Nothing is born, and nothing survives.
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

    /// One bit for each square, in order.
    pub fn words(self) -> [u64; 8] {
        self.0
    }

    #[inline]
    pub fn is_alive_next(&self, square: u16) -> bool {
        self.0[usize::from(square / 64)] >> (square % 64) & 1 == 1
    }

    /// Whether the `cell` of the square, given as its bit, ever makes a difference.
    pub fn depends_on(self, cell: u16) -> bool {
        (0..=ALL).any(|square| self.is_alive_next(square) != self.is_alive_next(square ^ cell))
    }

    /// Whether empty space is alive at every other generation.
    pub fn has_flashing_background(&self) -> bool {
        let [even, odd] = self.phases();
        even != odd
    }

    /// Whether a cell is born with no neighbours, so that empty space does not stay empty.
    pub fn has_b0(self) -> bool {
        self.is_alive_next(0)
    }

    /// Whether cells are born so easily that whole areas change at each generation.
    pub fn flashes(self) -> bool {
        (0..=ALL).any(|square| square & CENTRE == 0 && square.count_ones() <= 2 && self.is_alive_next(square))
    }

    /// What is run from an even and from an odd generation. Under B0 the background is alive at
    /// odd generations or at all of them, and then the cells are stored inverted, as in Golly.
    pub fn phases(self) -> [Self; 2] {
        let inverted =
            |input: u16, output: bool| Self::from_fn(|square| self.is_alive_next(square ^ input) ^ output);
        match (self.has_b0(), self.is_alive_next(ALL)) {
            (false, _) => [self; 2],
            (true, true) => [inverted(ALL, true); 2],
            (true, false) => [inverted(0, true), inverted(ALL, false)],
        }
    }

    /// The same rule for someone who sees the plane upside down.
    pub fn turned_half_round(self) -> Self {
        Self::from_fn(|square| self.is_alive_next(square.reverse_bits() >> 7))
    }
}
