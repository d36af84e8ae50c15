//! The definition of a step: the rule is applied to the neighbourhood of every cell at once.
//!
//! This stepper computes one cell at a time, and runs tiny jobs such as the kata. The other engines
//! give exactly the same board, and on a large board they are thousands of times as fast. The judge
//! of answers builds its models of wrong programs on this stepper.

use crate::Rule;
use crate::cells::Bitmap;
use crate::error::Result;
use crate::rule::Neighbourhood;
use crate::topology::Topology;

/// Returns the board after one step.
pub fn step(board: &Bitmap, topology: Topology, rule: Rule) -> Result<Bitmap> {
    let mut next = Bitmap::dead(board.region())?;
    for cell in board.positions() {
        next.set(cell, rule.apply(neighbourhood(board, topology, cell)));
    }
    Ok(next)
}

/// Returns a cell and its neighbours, some of which may lie beyond an edge.
#[inline]
pub fn neighbourhood(
    board: &Bitmap,
    topology: Topology,
    (row, column): (usize, usize),
) -> Neighbourhood {
    Neighbourhood::of(|down, right| {
        let position = (row as isize + isize::from(down), column as isize + isize::from(right));
        topology.locate(board.size(), position).is_some_and(|cell| board.is_live(cell))
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Board;
    use crate::board::Space;
    use crate::testing::{Live, any_rule, naive, seeded, soup};

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn it_agrees_with_the_oracle(
            (rows, columns) in (1..6_u64, 1..70_u64),
            is_torus: bool,
            rule in any_rule(),
            seed: u64,
        ) {
            let topology = if is_torus { Topology::Torus } else { Topology::Rectangle };
            let bitmap = soup(rows, columns, seed);
            let next = Board::of(Space::Finite(step(&bitmap, topology, rule)?, topology));
            let start = Board { rule, ..Board::of(Space::Finite(bitmap, topology)) };
            prop_assert_eq!(next.live_cells().collect::<Live>(), naive(&start, 1));
        }
    }
}
