//! Hensel notation, for *isotropic non-totalistic* rules such as `B2-a/S12`.
//!
//! These rules depend on the arrangement of a cell's live neighbours as well as on their number, but treat
//! rotations and reflections alike. Alan Hensel gave a letter to each arrangement. Two neighbours have six:
//!
//! ```text
//! O O .    O . O    . O .    . O .    O . .    O . .
//! . + .    . + .    O + .    . + .    . + O    . + .
//! . . .    . . .    . . .    . O .    . . .    . . O
//!  2a       2c       2e       2i       2k       2n
//! ```
//!
//! In a rule, `2` means all of them, `2ak` only those two, and `2-a` all but `2a`. An arrangement of five to
//! seven neighbours has the letter of its complement, so `6a` has its two dead cells where `2a` has live
//! ones.

use std::sync::LazyLock;

// A *ring* is a byte with a bit for each neighbour, clockwise, so a quarter turn rotates it by two bits.
const N: u8 = 1;
const NE: u8 = 2;
const E: u8 = 4;
const SE: u8 = 8;
const S: u8 = 16;
const SW: u8 = 32;
const W: u8 = 64;
const NW: u8 = 128;

/// For each bit of a ring, the same neighbour's bit in an index into a [`Table`](super::Table).
const IN_SQUARE: [u16; 8] = [128, 64, 8, 1, 2, 4, 32, 256];

/// One representative ring for each letter, for one to four neighbours.
#[rustfmt::skip]
const SHAPES: [(char, u8); 31] = [
    ('c', NW), ('e', N),
    ('a', NW | N), ('c', NW | NE), ('e', N | W), ('i', N | S), ('k', NW | E), ('n', NW | SE),
    ('a', NW | N | W), ('c', NW | NE | SW), ('e', N | W | E), ('i', NW | N | NE), ('j', NW | N | E),
    ('k', NW | E | S), ('n', NW | NE | E), ('q', NW | N | SE), ('r', NW | N | S), ('y', NW | NE | S),
    ('a', NW | N | NE | W), ('c', NW | NE | SW | SE), ('e', N | E | S | W), ('i', NW | NE | W | E),
    ('j', NW | N | E | S), ('k', NW | NE | W | S), ('n', NW | N | NE | SW), ('q', NW | N | W | SE),
    ('r', NW | N | W | E), ('t', NW | N | NE | S), ('w', NW | N | E | SE), ('y', NW | NE | SW | E),
    ('z', NW | N | S | SE),
];

/// The letter of every ring, found by rotating, reflecting and complementing the [`SHAPES`].
static LETTER_OF_RING: LazyLock<[Option<char>; 256]> = LazyLock::new(|| {
    let mut letters = [None; 256];
    for (letter, shape) in SHAPES {
        let mirrored = shape.reverse_bits().rotate_left(1);
        for ring in
            [0, 2, 4, 6].into_iter().flat_map(|turn| [shape.rotate_left(turn), mirrored.rotate_left(turn)])
        {
            letters[usize::from(ring)] = Some(letter);
            if ring.count_ones() < 4 {
                letters[usize::from(!ring)] = Some(letter);
            }
        }
    }
    letters
});

/// Returns the letter for the neighbours in a 3x3 `square`, or `None` if none or all of them are alive.
pub(super) fn letter_of(square: u16) -> Option<char> {
    let ring = IN_SQUARE.iter().enumerate().map(|(place, bit)| usize::from(square & bit != 0) << place);
    LETTER_OF_RING[ring.sum::<usize>()]
}

/// Returns the letters that are valid for `count` neighbours, in alphabetical order.
pub(super) fn letters_for(count: u32) -> String {
    let shapes = SHAPES.iter().filter(|(_, shape)| shape.count_ones() == count.min(8 - count));
    shapes.map(|(letter, _)| letter).collect()
}
