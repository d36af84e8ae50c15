//! The oracle, and what else the unit tests share.

use std::collections::{BTreeMap, BTreeSet};

use fearless_simd::{Level as InstructionSet, Simd};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::cells::Bitmap;
use crate::{Board, Edges, Region, Rule};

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

/// The first repeat within `steps`, by keeping every shape: its start, its period and its shift.
pub fn naive_cycle(board: &Board, steps: u64) -> Option<(u64, u64, (i64, i64))> {
    let mut board = board.clone();
    let mut seen = BTreeMap::new();
    for generation in 0..=steps {
        let Region { top, left, .. } = board.extent();
        let live: Live = board.live_cells().collect();
        let shape: Live = live.iter().map(|(row, column)| (row - top, column - left)).collect();
        if let Some((start, row, column)) = seen.insert(shape, (generation, top, left)) {
            return Some((start, generation - start, (top - row, left - column)));
        }
        let next = naive(&board, 1);
        for cell @ &(row, column) in live.symmetric_difference(&next) {
            board.set(row, column, next.contains(cell)).unwrap();
        }
    }
    None
}

/// Every one that this machine has.
pub fn instruction_sets() -> Vec<InstructionSet> {
    let best = InstructionSet::new();
    let mut sets = vec![InstructionSet::fallback(), best];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        let lesser = [
            best.as_avx2().map(Simd::level),
            best.as_sse4_2().map(Simd::level),
            best.as_sse2().map(Simd::level),
        ];
        sets.extend(lesser.into_iter().flatten());
    }
    sets.dedup_by_key(|set| std::mem::discriminant(set));
    sets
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
