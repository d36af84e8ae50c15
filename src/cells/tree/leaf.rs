//! The 16 × 16 squares at the bottom of a tree.

/// Sixteen rows, each with its leftmost cell in the lowest bit.
///
/// The rows are stored in the order 0 4 8 12, 1 5 9 13, 2 6 10 14, 3 7 11 15. When each of these
/// groups is loaded into a vector, the engine finds the row above or below in the same lane of the
/// neighbouring vector.
#[derive(Clone, Copy, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(32))]
pub struct Leaf(pub [u16; 16]);

impl Leaf {
    pub const LEVEL: u32 = 4;
    pub const SIDE: usize = 1 << Self::LEVEL;

    /// How many leaves, side by side, share a word of 64 cells.
    pub const PER_WORD: usize = u64::BITS as usize / Self::SIDE;

    pub fn from_rows(row: impl Fn(usize) -> u16) -> Self {
        Self(std::array::from_fn(|index| row(transpose(index))))
    }

    pub fn row(&self, row: usize) -> u16 {
        self.0[transpose(row)]
    }

    pub fn population(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    /// Returns the leaf that starts `down` rows and `right` columns into a 2 × 2 block of leaves.
    pub fn within([nw, ne, sw, se]: [Self; 4], down: usize, right: usize) -> Self {
        debug_assert!(down < Self::SIDE && right < Self::SIDE);
        Self::from_rows(|row| {
            let row = row + down;
            let [west, east] = if row < Self::SIDE { [nw, ne] } else { [sw, se] };
            let west = u32::from(west.row(row % Self::SIDE));
            let east = u32::from(east.row(row % Self::SIDE));
            ((east << Self::SIDE | west) >> right) as u16
        })
    }
}

/// Converts a row number to its index in a leaf, or an index back to its row number. This is the
/// transpose of a 4 × 4 table.
fn transpose(index: usize) -> usize {
    index % 4 * 4 + index / 4
}
