//! The classic patterns. `patterns.txt` has a line for each: its names, its apgcode if it has one,
//! what it is, and its cells as RLE.

use std::sync::LazyLock;

/// One of the best known patterns of Conway's rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pattern {
    names: &'static str,
    apgcode: &'static str,
    description: &'static str,
    runs: &'static str,
}

static ALL: LazyLock<Vec<Pattern>> =
    LazyLock::new(|| include_str!("patterns.txt").lines().map(Pattern::of_line).collect());

impl Pattern {
    fn of_line(line: &'static str) -> Self {
        let mut fields = line.split('|').map(str::trim);
        let [names, apgcode, description, runs] =
            std::array::from_fn(|_| fields.next().unwrap_or_default());
        Self { names, apgcode, description, runs }
    }

    pub(crate) fn with_apgcode(code: &str) -> Option<Self> {
        ALL.iter().find(|pattern| pattern.apgcode == code).copied()
    }

    /// Its usual name, such as `lightweight spaceship`.
    pub fn name(self) -> &'static str {
        self.names.split_once(',').map_or(self.names, |(usual, _)| usual)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::naive_cycle;
    use crate::{Board, FateKind, Stepper};

    #[test]
    fn each_is_what_it_says() {
        for pattern in ALL.iter() {
            let board: Board = pattern.runs.parse().unwrap();
            let fate = Stepper::new(board.clone()).identify(100_000).unwrap().unwrap();
            let (period, lifespan) = (fate.period, fate.lifespan);
            let speed = || period as i64 / fate.shift.0.abs().max(fate.shift.1.abs());
            let words = match fate.kind {
                FateKind::Dies => format!("dies after {lifespan} steps"),
                _ if lifespan > 0 => format!("settles after {lifespan} steps"),
                FateKind::Still => "a still life".to_owned(),
                FateKind::Oscillator => format!("an oscillator of period {period}"),
                FateKind::Spaceship => format!("a spaceship of period {period}, at c/{}", speed()),
                FateKind::Grows => format!("a gun of period {period}"),
                FateKind::Ash => "ash".to_owned(),
            };
            assert_eq!(words, pattern.description, "{}", pattern.names);
            if lifespan == 0 && fate.kind != FateKind::Grows {
                assert_eq!(naive_cycle(&board, 100), Some((0, period, fate.shift)));
                assert_eq!(fate.apgcode.as_deref(), Some(pattern.apgcode));
                assert_eq!(fate.name, Some(pattern.name()));
            }
        }
    }
}
