//! The oracle, and what else the unit tests share.

use std::collections::{BTreeMap, BTreeSet};

use fearless_simd::{Level, Simd};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::cells::Bitmap;
use crate::{Board, Edges, Rule};

pub type Live = BTreeSet<(i64, i64)>;

/// The rules as they are told: count the neighbours of every cell.
///
/// It shares no code with the engines, or a wrong edge there would pass every test. It takes only
/// the board's cells, and its rule and edges by name.
pub fn naive(board: &Board, steps: u64) -> Live {
    let name = board.rule().to_string();
    let (birth, survival) = name.split_once('/').unwrap();
    let next = |live: bool, count: usize| {
        (if live { survival } else { birth }).contains(char::from(b'0' + count as u8))
    };
    match board.edges() {
        Edges::Dead => naive_finite(board, false, next, steps),
        Edges::Wrap => naive_finite(board, true, next, steps),
        Edges::Open => naive_open(board, next, steps),
    }
}

const AROUND: [(i64, i64); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

fn naive_finite(
    board: &Board,
    wraps: bool,
    next: impl Fn(bool, usize) -> bool,
    steps: u64,
) -> Live {
    let rows = board.extent().bottom + 1;
    let columns = board.extent().right + 1;
    let places = || (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
    let mut cells: Vec<bool> = places().map(|(row, column)| board.is_live(row, column)).collect();
    for _ in 0..steps {
        let is_live = |row: i64, column: i64| {
            if (0..rows).contains(&row) && (0..columns).contains(&column) {
                return cells[(row * columns + column) as usize];
            }
            wraps && cells[(row.rem_euclid(rows) * columns + column.rem_euclid(columns)) as usize]
        };
        let count =
            |row, column| AROUND.iter().filter(|(r, c)| is_live(row + r, column + c)).count();
        cells = places().map(|(r, c)| next(is_live(r, c), count(r, c))).collect();
    }
    places().zip(cells).filter_map(|(place, live)| live.then_some(place)).collect()
}

fn naive_open(board: &Board, next: impl Fn(bool, usize) -> bool, steps: u64) -> Live {
    let mut live: Live = board.live_cells().collect();
    for _ in 0..steps {
        let mut counts: BTreeMap<_, usize> = live.iter().map(|&cell| (cell, 0)).collect();
        for (row, column) in &live {
            AROUND.iter().for_each(|(r, c)| *counts.entry((row + r, column + c)).or_default() += 1);
        }
        counts.retain(|cell, count| next(live.contains(cell), *count));
        live = counts.into_keys().collect();
    }
    live
}

/// Every vector level that this machine has.
pub fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![Level::fallback(), best];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        let lesser = [
            best.as_avx2().map(Simd::level),
            best.as_sse4_2().map(Simd::level),
            best.as_sse2().map(Simd::level),
        ];
        levels.extend(lesser.into_iter().flatten());
    }
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..ProptestConfig::default()
    }
}

pub fn any_rule() -> impl Strategy<Value = Rule> {
    "B0?1?2?3?4?5?6?7?8?/S0?1?2?3?4?5?6?7?8?".prop_map(|rule| rule.parse().unwrap())
}

pub fn soup(rows: u64, columns: u64, seed: u64) -> Bitmap {
    let board = Board::random(rows, columns, 0.5, seed).unwrap();
    board.cells().crop(board.extent()).unwrap()
}
