//! Blocks of 8 × 8 cells, such as `.*$..*$***$`. The macrocell format calls a block a leaf. In our
//! trees, a [`Leaf`] is four such blocks.

use nom::Parser;
use nom::bytes::complete::take_while;
use nom::character::complete::char;
use nom::combinator::opt;
use nom::sequence::terminated;

use crate::cells::Leaf;
use crate::error::{Error, Result};
use crate::format::text::Line;

/// Eight rows, each with its leftmost cell in the lowest bit.
pub type Block = [u8; 8];

pub const LEVEL: u32 = Leaf::LEVEL - 1;
pub const ONE_CELL: Block = [1, 0, 0, 0, 0, 0, 0, 0];

pub fn read(line: Line<'_>) -> Result<Block> {
    let mut row = terminated(take_while::<_, _, ()>(|c| matches!(c, '.' | '*')), opt(char('$')));
    let mut block = Block::default();
    let mut rest = line.text;
    let outside = |part| Error::invalid("this lies outside the 8 × 8 leaf").at(line.place(part));
    for bits in &mut block {
        let (after, cells) = row.parse(rest).unwrap_or((rest, ""));
        if cells.len() > 8 {
            return Err(outside(&cells[8..]));
        }
        *bits = cells.bytes().rfold(0, |bits, cell| bits << 1 | u8::from(cell == b'*'));
        rest = after;
    }
    match rest.chars().next() {
        None => Ok(block),
        Some('.' | '*' | '$') => Err(outside(rest)),
        Some(_) => Err(line.unexpected(rest).advise("a leaf has only `.`, `*` and `$`")),
    }
}

/// Returns the text of a block, such as `.*$..*$***$`.
pub fn spell(block: Block) -> String {
    let mut text = String::with_capacity(72);
    for row in &block[..=block.iter().rposition(|&row| row != 0).unwrap_or(0)] {
        let cell = |column: u32| if row >> column & 1 == 1 { '*' } else { '.' };
        text.extend((0..8 - row.leading_zeros()).map(cell).chain(['$']));
    }
    text
}

/// Joins four quadrants into a square of `level`. The square must be no larger than a block.
pub fn join_small([nw, ne, sw, se]: [Block; 4], level: u32) -> Block {
    let half = 1 << (level - 1);
    let mut block = Block::default();
    for row in 0..half {
        block[row] = nw[row] | ne[row] << half;
        block[half + row] = sw[row] | se[row] << half;
    }
    block
}

pub fn join(blocks: [Block; 4]) -> Leaf {
    Leaf::from_rows(|row| {
        u16::from_le_bytes([0, 1].map(|east| blocks[row / 8 * 2 + east][row % 8]))
    })
}

pub fn split(leaf: &Leaf) -> [Block; 4] {
    [0, 1, 2, 3].map(|index| {
        std::array::from_fn(|row| leaf.row(index / 2 * 8 + row).to_le_bytes()[index % 2])
    })
}
