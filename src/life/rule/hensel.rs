//! Alan Hensel's letters, which tell apart the shapes that a number of neighbours can make.

use std::sync::LazyLock;

// The neighbours clockwise, so that a quarter turn rotates the byte by two.
const N: u8 = 1;
const NE: u8 = 2;
const E: u8 = 4;
const SE: u8 = 8;
const S: u8 = 16;
const SW: u8 = 32;
const W: u8 = 64;
const NW: u8 = 128;

/// The bit of each of those in a square of a [`Table`](super::Table).
const IN_SQUARE: [u16; 8] = [128, 64, 8, 1, 2, 4, 32, 256];

/// One example of each shape of up to four. A shape of more has the letter of the gaps it leaves.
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

/// `None` with no neighbours or with all eight.
pub(super) fn letter_of(square: u16) -> Option<char> {
    let ring = IN_SQUARE.iter().enumerate().map(|(place, bit)| usize::from(square & bit != 0) << place);
    LETTER_OF_RING[ring.sum::<usize>()]
}

/// In alphabetical order.
pub(super) fn letters_for(count: u32) -> String {
    let shapes = SHAPES.iter().filter(|(_, shape)| shape.count_ones() == count.min(8 - count));
    shapes.map(|(letter, _)| letter).collect()
}
