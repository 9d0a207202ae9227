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
//!
//! Six hexagonal neighbours have three letters, named after the isomers of benzene: *ortho*, *meta* and
//! *para*.
//!
//! ```text
//!  O O      O .      O .      O O      O O      O .
//! . + .    . + O    . + .    . + O    . + .    . + O
//!  . .      . .      . O      . .      . O      O .
//!  2o       2m       2p       3o       3m       3p
//! ```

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

/// The six hexagonal neighbours, clockwise, as bits of an index into a [`Table`](super::Table).
const AROUND_HEXAGON: [u16; 6] = [256, 128, 8, 1, 2, 32];

/// Returns the letter for the live cells among the `neighbours` in a 3x3 `square`, or `None` if their number
/// has no letters. Both arguments are indices into a [`Table`](super::Table).
pub(super) fn letter_of(square: u16, neighbours: u16) -> Option<char> {
    let ring = |bits: &[u16]| -> usize {
        bits.iter().enumerate().map(|(place, bit)| usize::from(square & bit != 0) << place).sum()
    };
    match neighbours.count_ones() {
        8 => LETTER_OF_RING[ring(&IN_SQUARE)],
        6 => hexagonal_letter(ring(&AROUND_HEXAGON)),
        _ => None,
    }
}

fn hexagonal_letter(ring: usize) -> Option<char> {
    let ring = if ring.count_ones() > 3 { ring ^ 0b11_1111 } else { ring };
    let pairs = |apart: usize| (ring & (ring << apart | ring >> (6 - apart))).count_ones();
    match (ring.count_ones(), pairs(1)) {
        (2, 1) | (3, 2) => Some('o'),
        (2, _) if pairs(2) == 1 => Some('m'),
        (3, 1) => Some('m'),
        (2 | 3, _) => Some('p'),
        _ => None,
    }
}

/// Returns the letters that are valid for `count` live cells among the `neighbours`, in their customary
/// order.
pub(super) fn letters_for(count: u32, neighbours: u16) -> String {
    match neighbours.count_ones() {
        8 => {
            let shapes = SHAPES.iter().filter(|(_, shape)| shape.count_ones() == count.min(8 - count));
            shapes.map(|(letter, _)| letter).collect()
        }
        6 if (2..=4).contains(&count) => "omp".to_owned(),
        _ => String::new(),
    }
}
