//! Makes a board symmetric. A seed must give the same board in every release, so nothing here may
//! change which cells are kept.

use std::fmt;
use std::str::FromStr;

use super::{Board, Space};
use crate::error::{Error, Result, by_name};

/// A symmetry of a finite board. As text, each has the name that Catagolue gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// `C2`: a half turn.
    HalfTurn,
    /// `C4`: quarter turns.
    QuarterTurns,
    /// `D2_+`: a mirror between the top and the bottom.
    Mirror,
    /// `D2_x`: a mirror along the diagonal from the top left corner.
    Diagonal,
    /// `D4_+`: mirrors between the top and the bottom, and between the left and the right.
    BothMirrors,
    /// `D4_x`: mirrors along both diagonals.
    BothDiagonals,
    /// `D8`: every turn and every mirror.
    Full,
}

impl Symmetry {
    /// All the symmetries. A later release may have more.
    pub const ALL: &[Self] = {
        use Symmetry::*;
        &[HalfTurn, QuarterTurns, Mirror, Diagonal, BothMirrors, BothDiagonals, Full]
    };

    /// Whether only a square board can have this symmetry.
    pub fn needs_a_square(self) -> bool {
        !matches!(self, Self::HalfTurn | Self::Mirror | Self::BothMirrors)
    }

    /// Returns the first, in reading order, of the cells that must be like this one.
    fn original(self, (rows, columns): (usize, usize), cell: (usize, usize)) -> (usize, usize) {
        // These are the distances from the four edges.
        let (top, left) = cell;
        let (bottom, right) = (rows - 1 - top, columns - 1 - left);
        match self {
            Self::HalfTurn => cell.min((bottom, right)),
            Self::QuarterTurns => cell.min((bottom, right)).min((left, bottom)).min((right, top)),
            Self::Mirror => cell.min((bottom, left)),
            Self::Diagonal => cell.min((left, top)),
            Self::BothMirrors => (top.min(bottom), left.min(right)),
            Self::BothDiagonals => cell.min((left, top)).min((bottom, right)).min((right, bottom)),
            Self::Full => {
                (top.min(bottom), left.min(right)).min((left.min(right), top.min(bottom)))
            }
        }
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::HalfTurn => "C2",
            Self::QuarterTurns => "C4",
            Self::Mirror => "D2_+",
            Self::Diagonal => "D2_x",
            Self::BothMirrors => "D4_+",
            Self::BothDiagonals => "D4_x",
            Self::Full => "D8",
        })
    }
}

impl FromStr for Symmetry {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        by_name(Self::ALL, name, "a symmetry")
    }
}

impl Board {
    /// Makes a finite board symmetric. Of the cells that the symmetry maps onto each other, all take
    /// the state of the first in reading order. So a [random](Board::random) board keeps its density.
    ///
    /// Fails if the board is open, or if the symmetry needs a square and the board is not one.
    pub fn make_symmetric(&mut self, symmetry: Symmetry) -> Result<()> {
        let Space::Finite(bitmap, _) = &mut self.space else {
            return Err(Error::unsupported("only a finite board can be made symmetric"));
        };
        let size @ (rows, columns) = bitmap.size();
        if symmetry.needs_a_square() && rows != columns {
            let cause = format!("`{symmetry}` needs a square board, and not {rows} × {columns}");
            return Err(Error::invalid(cause));
        }
        for cell in bitmap.positions() {
            bitmap.set(cell, bitmap.is_live(symmetry.original(size, cell)));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns which of the seven turns and mirrors leave a board as it is.
    fn symmetries(board: &Board) -> String {
        let keeps = |index: &i32| {
            let mut image = board.clone();
            if *index >= 4 {
                image.flip_up_down().unwrap();
            }
            image.rotate(*index).unwrap();
            image == *board
        };
        (1..8).filter(keeps).map(|index| index.to_string()).collect()
    }

    #[test]
    fn each_symmetry_is_exactly_what_its_name_says() {
        // 1 to 3 are turns, 4 and 6 are straight mirrors, and 5 and 7 are diagonal mirrors.
        let expected = ["2", "123", "4", "5", "246", "257", "1234567"];
        for (&symmetry, expected) in Symmetry::ALL.iter().zip(expected) {
            for (rows, columns) in [(16, 16), (17, 17), (16, 71)] {
                let mut board = Board::random(rows, columns, 0.5, 1).unwrap();
                let is_possible = rows == columns || !expected.contains(['1', '5']);
                assert_eq!(board.make_symmetric(symmetry).is_ok(), is_possible);
                assert_eq!(symmetries(&board), if is_possible { expected } else { "" });
            }
        }
    }
}
