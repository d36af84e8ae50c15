//! Alan Hensel's letters. After a count, each names one way in which so many neighbours can lie,
//! with its turns and mirror images.

use std::sync::LazyLock;

use super::Neighbourhood;

/// The neighbours clockwise from the north, by how far down and to the right they lie.
const RING: [(i8, i8); 8] = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];

/// A ring for each letter, with the north in the highest bit. Five, six and seven live neighbours
/// have the letter of the dead ones.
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

/// By ring. None and all eight have no letter.
static LETTERS: LazyLock<[Option<char>; 256]> = LazyLock::new(|| {
    let mut letters = [None; 256];
    for (letter, ring) in ARRANGEMENTS {
        // Reversing alone would swap the sides with the corners.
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

pub fn letter(cells: Neighbourhood) -> Option<char> {
    LETTERS
        [RING.iter().fold(0, |ring, &(down, right)| 2 * ring + usize::from(cells.at(down, right)))]
}

/// Those of a count from 0 to 8, in alphabetical order.
pub fn letters(count: u8) -> String {
    let fewer = u32::from(count.min(8 - count));
    ARRANGEMENTS
        .iter()
        .filter(|(_, ring)| ring.count_ones() == fewer)
        .map(|(letter, _)| letter)
        .collect()
}
