//! Alan Hensel's letters, as in `B3/S2-i34q`. A letter after a count names one arrangement of that
//! many live neighbours, together with its rotations and mirror images.

use std::sync::LazyLock;

use super::Neighbourhood;

/// The offsets `(down, right)` of the eight neighbours, clockwise from the north. A *ring* is a
/// byte with one bit for each neighbour, in this order.
const RING: [(i8, i8); 8] = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];

/// One ring for each letter, with the north in the highest bit. An arrangement of five, six or
/// seven live neighbours takes the letter of the arrangement of its dead neighbours.
#[rustfmt::skip]
const ARRANGEMENTS: [(char, u8); 31] = [
    ('c', 0b0100_0000), ('e', 0b1000_0000),

    ('a', 0b1100_0000), ('c', 0b0101_0000), ('e', 0b1010_0000), ('i', 0b1000_1000),
    ('k', 0b1001_0000), ('n', 0b0100_0100),

    ('a', 0b1110_0000), ('c', 0b0101_0100), ('e', 0b1010_1000), ('i', 0b1100_0001),
    ('j', 0b1100_0010), ('k', 0b1010_0100), ('n', 0b1101_0000), ('q', 0b1100_0100),
    ('r', 0b1100_1000), ('y', 0b1001_0100),

    ('a', 0b1111_0000), ('c', 0b0101_0101), ('e', 0b1010_1010), ('i', 0b1101_1000),
    ('j', 0b1100_1010), ('k', 0b1101_0010), ('n', 0b1101_0001), ('q', 0b1110_0100),
    ('r', 0b1110_1000), ('t', 0b1100_1001), ('w', 0b1100_0110), ('y', 0b1101_0100),
    ('z', 0b1100_1100),
];

/// The letter of each ring. The rings with zero and with eight live neighbours have no letter.
static LETTERS: LazyLock<[Option<char>; 256]> = LazyLock::new(|| {
    let mut letters = [None; 256];
    for (letter, ring) in ARRANGEMENTS {
        // Mirror the ring. The rotation by one bit is needed because reversing the bits alone would
        // swap the side neighbours with the corner neighbours.
        let mirrored = ring.reverse_bits().rotate_right(1);
        for image in [0, 2, 4, 6]
            .into_iter()
            .flat_map(|turn| [ring, mirrored].map(|ring| ring.rotate_left(turn)))
        {
            letters[usize::from(image)] = Some(letter);
            if image.count_ones() < 4 {
                letters[usize::from(!image)] = Some(letter);
            }
        }
    }
    letters
});

/// Returns the letter for the arrangement of the live neighbours, or `None` if there are zero or
/// eight of them.
pub fn letter(cells: Neighbourhood) -> Option<char> {
    LETTERS
        [RING.iter().fold(0, |ring, &(down, right)| 2 * ring + usize::from(cells.at(down, right)))]
}

/// Returns the letters that may follow a count from 0 to 8, in alphabetical order.
pub fn letters(count: u8) -> String {
    let fewer = u32::from(count.min(8 - count));
    ARRANGEMENTS
        .iter()
        .filter(|(_, ring)| ring.count_ones() == fewer)
        .map(|(letter, _)| letter)
        .collect()
}
