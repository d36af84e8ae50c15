//! The file's 8 × 8 leaves, such as `.*$..*$***$`. Four of them make one of our leaves.

use nom::Parser;
use nom::bytes::complete::take_while;
use nom::character::complete::char;
use nom::combinator::opt;
use nom::sequence::terminated;

use crate::cells::Leaf;
use crate::error::{Error, Result};
use crate::format::input::Line;

/// Eight rows, each with its leftmost cell in the lowest bit.
pub type Octet = [u8; 8];

pub fn read(line: Line<'_>) -> Result<Octet> {
    let mut row = terminated(take_while::<_, _, ()>(|c| matches!(c, '.' | '*')), opt(char('$')));
    let (mut octet, mut rest) = (Octet::default(), line.text);
    let outside = |part| Error::invalid("this lies outside the 8 × 8 leaf").at(line.place(part));
    for bits in &mut octet {
        let (after, cells) = row.parse(rest).unwrap_or((rest, ""));
        if cells.len() > 8 {
            return Err(outside(&cells[8..]));
        }
        *bits = cells.bytes().rfold(0, |bits, cell| bits << 1 | u8::from(cell == b'*'));
        rest = after;
    }
    match rest.chars().next() {
        None => Ok(octet),
        Some('.' | '*' | '$') => Err(outside(rest)),
        Some(_) => Err(line.unexpected(rest).advise("a leaf has only `.`, `*` and `$`")),
    }
}

pub fn spell(octet: Octet) -> String {
    let mut text = String::with_capacity(72);
    for row in &octet[..=octet.iter().rposition(|&row| row != 0).unwrap_or(0)] {
        let cell = |column: u32| if row >> column & 1 == 1 { '*' } else { '.' };
        text.extend((0..8 - row.leading_zeros()).map(cell).chain(['$']));
    }
    text
}

pub fn join(octets: [Octet; 4]) -> Leaf {
    Leaf::from_rows(|row| {
        u16::from_le_bytes([0, 1].map(|east| octets[row / 8 * 2 + east][row % 8]))
    })
}

pub fn split(leaf: &Leaf) -> [Octet; 4] {
    [0, 1, 2, 3].map(|index| {
        std::array::from_fn(|row| leaf.row(index / 2 * 8 + row).to_le_bytes()[index % 2])
    })
}
