//! Finds exactly when a board first repeats.
//!
//! First the board's [ending](super::ending) is found. If the ending is a repeat, bisection finds
//! the first generation of the cycle.

use super::ending::Ending;
use super::search::{Repeat, Search, repeats, shift};
use crate::error::{Error, Result};
use crate::{Board, Stepper};

/// When and how a board repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Cycle {
    /// The first generation that occurs again.
    pub start: u64,
    /// The smallest number of steps after which generation `start` occurs again.
    pub period: u64,
    /// How many rows down and columns to the right the pattern moves in one period. This is
    /// `(0, 0)` except for a moving pattern on the open plane.
    pub shift: (i64, i64),
}

impl Stepper {
    /// Returns the board's cycle, or `None` if the board does not repeat within `steps` steps. The
    /// stepper itself does not advance.
    ///
    /// On the open plane, a moved copy counts as a repeat. The search ends early if it finds that
    /// the pattern sends out spaceships, or grows for ever.
    ///
    /// Fails if the board cannot be stepped (see [`Stepper::advance`]), or if the cycle starts
    /// after generation 2^64 − 1.
    pub fn find_cycle(&self, steps: u64) -> Result<Option<Cycle>> {
        let mut search = Search::new(self, steps);
        let repeat = match Ending::find(&mut search, false)? {
            Some(Ending::Repeat(repeat)) => repeat,
            Some(Ending::Ash(ash)) if ash.moves_as_one() => {
                Repeat { steps: ash.common_period(), inside: ash.board }
            }
            Some(Ending::Ash(_) | Ending::Growth(_)) | None => return Ok(None),
        };
        let (_, cycle) = first_cycle(&mut search, repeat)?;
        if cycle.start + cycle.period > steps {
            return Ok(None);
        }
        let Some(start) = self.board().generation.checked_add(cycle.start) else {
            return Err(Error::too_large("the cycle starts past the end of the counter"));
        };
        Ok(Some(Cycle { start, ..cycle }))
    }
}

/// Returns the first board that occurs again, and its cycle. The cycle's `start` counts from the
/// start of the search.
pub(super) fn first_cycle(search: &mut Search<'_>, repeat: Repeat) -> Result<(Board, Cycle)> {
    let period = search.period_of(&repeat.inside, repeat.steps)?;
    let mut inside = repeat.inside.generation;
    drop(repeat);

    let mut early = search.origin()?;
    // `late` is always one period after `early`.
    let mut late = search.later(&early, period)?;
    if !repeats(&early, &late)? {
        // `early` is always before the cycle, and generation `inside` is always in the cycle. The
        // distance between them is halved until it is one step.
        while let half @ 1.. = (inside - early.generation) / 2 {
            let middle = search.later(&early, half)?;
            // The board one period after `middle` can be reached from `middle` or from `late`. This
            // takes the shorter way.
            let (from, steps) = if period < half { (&middle, period) } else { (&late, half) };
            let after_middle = search.later(from, steps)?;
            if repeats(&middle, &after_middle)? {
                inside = middle.generation;
            } else {
                early = middle;
                late = after_middle;
            }
        }
        early = search.later(&early, 1)?;
        late = search.later(&late, 1)?;
    }
    let cycle = Cycle { start: early.generation, period, shift: shift(&early, &late) };
    Ok((early, cycle))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::testing::{any_rule, naive_cycle, seeded};
    use crate::{Edges, Rule};

    proptest! {
        #![proptest_config(seeded(150))]

        #[test]
        fn the_cycle_is_the_first_repeat_and_needs_exactly_its_steps(
            (rows, columns) in (1..9_u64, 1..9_u64),
            rule in prop_oneof![4 => Just(Rule::CONWAY), 1 => any_rule()],
            edges in select(&[Edges::Dead, Edges::Wrap, Edges::Open][..]),
            seed: u64,
        ) {
            let rule = if edges == Edges::Open { Rule::CONWAY } else { rule };
            let mut board = Board::random(rows, columns, 0.4, seed)?;
            board.set_rule(rule);
            board.set_edges(edges)?;
            let find = |steps| {
                let cycle = Stepper::new(board.clone()).find_cycle(steps).unwrap();
                cycle.map(|cycle| (cycle.start, cycle.period, cycle.shift))
            };
            let expected = naive_cycle(&board, 300);
            prop_assert_eq!(find(300), expected);
            if let Some((start, period, _)) = expected {
                prop_assert_eq!((find(start + period - 1), find(start + period)), (None, expected));
            }
        }
    }
}
