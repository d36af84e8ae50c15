//! Squares of 32 × 32 cells, in the order in which vectors step them.

/// Row `4 × band + k` is `self.0[k][band]`, with its leftmost cell in the lowest bit. With each of
/// the four arrays in a vector, the row above or below is in the same lane of the next one.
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

    /// A bit for each column that has a live cell.
    #[inline]
    pub fn live_columns(&self) -> u32 {
        self.0.as_flattened().iter().fold(0, |columns, row| columns | row)
    }

    /// A bit for each row that has a live cell.
    pub fn live_rows(&self) -> u32 {
        let mut rows = 0;
        for (k, bands) in self.0.iter().enumerate() {
            for (band, &row) in bands.iter().enumerate() {
                rows |= u32::from(row != 0) << (4 * band + k);
            }
        }
        rows
    }

    /// The cells that are live in just one of the two.
    pub fn difference(mut self, other: &Self) -> Self {
        for (row, other) in self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()) {
            *row ^= other;
        }
        self
    }

    /// The cells that are live in both.
    #[inline(always)]
    pub fn intersection(mut self, other: &Self) -> Self {
        for (row, other) in self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()) {
            *row &= other;
        }
        self
    }

    /// The cells in some order, for counting them.
    #[inline]
    pub fn words(&self) -> &[u64; 16] {
        bytemuck::cast_ref(self)
    }
}
