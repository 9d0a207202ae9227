//! What Life refuses to do, rather than overflow or be killed for lack of memory.

/// How many 64x64 blocks of the plane may be in use at once. Each takes about a kibibyte.
pub(crate) const BLOCK_LIMIT: usize = 1 << 21;

/// A pattern has outgrown what can be held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LimitError {
    /// A live cell would be too far from the origin.
    #[error("the pattern reaches past the coordinate limit of ±2^62")]
    Coordinates,
    /// The live cells are spread over too large an area.
    #[error("the pattern is too large for the memory limit of 2 GiB")]
    Memory,
    /// The generation count would overflow.
    #[error("the generation count would pass its limit of 2^128 - 1")]
    Generation,
}
