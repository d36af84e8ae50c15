//! The 16 × 16 squares at the bottom of a tree.

/// Sixteen rows, each with its leftmost cell in the lowest bit.
///
/// The rows are dealt into four hands, 0 4 8 12, then 1 5 9 13 and so on, because the engine then
/// finds the row above or below in the same lane of the next vector.
#[derive(Clone, Copy, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(32))]
pub struct Leaf(pub [u16; 16]);

impl Leaf {
    pub const LEVEL: u32 = 4;
    pub const SIDE: usize = 1 << Self::LEVEL;

    pub fn from_rows(row: impl Fn(usize) -> u16) -> Self {
        Self(std::array::from_fn(|slot| row(deal(slot))))
    }

    pub fn row(&self, row: usize) -> u16 {
        self.0[deal(row)]
    }

    pub fn row_mut(&mut self, row: usize) -> &mut u16 {
        &mut self.0[deal(row)]
    }

    pub fn population(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    /// The leaf that starts `down` rows and `right` columns into a square of four.
    pub fn within([nw, ne, sw, se]: [Self; 4], down: usize, right: usize) -> Self {
        Self::from_rows(|row| {
            let (west, east) = if row + down < Self::SIDE { (nw, ne) } else { (sw, se) };
            let row = (row + down) % Self::SIDE;
            ((u32::from(east.row(row)) << 16 | u32::from(west.row(row))) >> right) as u16
        })
    }
}

/// From row to slot, and back.
fn deal(index: usize) -> usize {
    index % 4 * 4 + index / 4
}
