//! Squares of 32 × 32 cells, with their rows in the order that suits the vector code.

/// Row `4 × band + k` is `self.0[k][band]`, with its leftmost cell in the lowest bit. When each of
/// the four arrays is loaded into a vector, the row below a row is in the same lane of the next
/// vector, and the row above is in the same lane of the previous vector. The exceptions are the
/// first and last rows of each band of four, which have one neighbour in an adjacent lane.
#[derive(Clone, Copy, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(32))]
pub struct Square(pub [[u32; 8]; 4]);

impl Square {
    pub const SIDE: usize = 32;

    #[inline]
    pub fn row(&self, row: usize) -> u32 {
        self.0[row % 4][row / 4]
    }

    #[inline]
    pub fn row_mut(&mut self, row: usize) -> &mut u32 {
        &mut self.0[row % 4][row / 4]
    }

    /// Returns a mask with a bit set for each column that has a live cell.
    #[inline]
    pub fn live_columns(&self) -> u32 {
        self.0.as_flattened().iter().fold(0, |columns, row| columns | row)
    }

    /// Returns a mask with a bit set for each row that has a live cell.
    #[inline(always)]
    pub fn live_rows(&self) -> u32 {
        let mut rows = 0;
        for (k, bands) in self.0.iter().enumerate() {
            for (band, &row) in bands.iter().enumerate() {
                rows |= u32::from(row != 0) << (4 * band + k);
            }
        }
        rows
    }

    /// Returns the cells that are live in exactly one of the two squares.
    pub fn difference(mut self, other: &Self) -> Self {
        for (row, other) in self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()) {
            *row ^= other;
        }
        self
    }

    /// Returns the cells that are live in both squares.
    #[inline(always)]
    pub fn intersection(mut self, other: &Self) -> Self {
        for (row, other) in self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()) {
            *row &= other;
        }
        self
    }

    /// Returns the cells as words, in an unspecified order, for counting them.
    #[inline]
    pub fn words(&self) -> &[u64; 16] {
        bytemuck::cast_ref(self)
    }
}
