//! Reflections. Every rotation is made of two reflections.

use super::Bitmap;
use crate::Region;
use crate::error::Result;

#[derive(Clone, Copy)]
pub enum Reflection {
    LeftRight,
    UpDown,
    /// Rows become columns.
    Diagonal,
}

impl Bitmap {
    /// Returns a reflected copy. The bitmap must have its top left cell at row 0, column 0, and so
    /// will the copy.
    pub fn reflected(&self, reflection: Reflection) -> Result<Self> {
        let (rows, columns) = self.size();
        if let Reflection::Diagonal = reflection {
            return self.transposed();
        }
        let mut copy = Self::dead(self.region())?;
        for row in 0..rows {
            if let Reflection::UpDown = reflection {
                copy.row_mut(row).copy_from_slice(self.row(rows - 1 - row));
                continue;
            }
            for (index, word) in copy.row_mut(row).iter_mut().enumerate() {
                let left = columns as i128 - 64 * (index as i128 + 1);
                *word = self.word_at_point((row as i128, left)).reverse_bits();
            }
        }
        Ok(copy)
    }

    fn transposed(&self) -> Result<Self> {
        let (rows, columns) = self.size();
        let mut copy = Self::dead(Region::sized((0, 0), columns as i128, rows as i128)?)?;
        for top in (0..rows).step_by(64) {
            for left in (0..columns).step_by(64) {
                let mut square = [0; 64];
                for (word, row) in square.iter_mut().zip(top..rows) {
                    *word = self.row(row)[left / 64];
                }
                transpose(&mut square);
                for (word, row) in square.into_iter().zip(left..columns) {
                    copy.row_mut(row)[top / 64] = word;
                }
            }
        }
        Ok(copy)
    }
}

/// Transposes 64 × 64 bits. It swaps the top right and bottom left quarters of the square, then
/// does the same within each quarter, and so on.
fn transpose(square: &mut [u64; 64]) {
    for side in [32, 16, 8, 4, 2, 1] {
        // The left half of each group of `2 × side` columns.
        let left_halves = u64::MAX / ((1 << side) + 1);
        for upper in (0..64).filter(|row| row & side == 0) {
            let differing = (square[upper] >> side ^ square[upper + side]) & left_halves;
            square[upper] ^= differing << side;
            square[upper + side] ^= differing;
        }
    }
}
