//! The oracle, a naive stepper that the engines are checked against, and other code that the unit
//! tests share.

use std::collections::{BTreeMap, BTreeSet};

use fearless_simd::Level as InstructionSet;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::cells::Bitmap;
use crate::{Board, Region, Rule};

pub type Live = BTreeSet<(i64, i64)>;

/// Returns the live cells after `steps` steps. It applies the rule directly, by checking the
/// neighbours of every cell.
///
/// This function shares no code with the engines, because a bug in shared code for the edges would
/// pass every test. It uses only the board's cells, the results of its rule, and the text form of
/// its edges.
pub fn naive(board: &Board, steps: u64) -> Live {
    match board.surface() {
        Some(surface) => naive_finite(board, &surface.to_string(), steps),
        None => naive_open(board, steps),
    }
}

fn next(rule: Rule, (row, column): (i64, i64), is_live: impl Fn(i64, i64) -> bool) -> bool {
    let three = |row| [is_live(row, column - 1), is_live(row, column), is_live(row, column + 1)];
    rule.next_for([three(row - 1), three(row), three(row + 1)])
}

/// Returns the cell that appears at `(x, y)`, outside a board of `w` by `h`, by Golly's
/// definitions. Returns `None` beyond a dead edge.
fn beyond(surface: &str, (w, h): (i64, i64), (x, y): (i64, i64)) -> Option<(i64, i64)> {
    let (across, along) = surface[1..].split_once(',').unwrap_or_default();
    let shift = |side: &str| side.find(['+', '-']).map_or(0, |at| side[at..].parse().unwrap());
    let (off_x, off_y) = (!(0..w).contains(&x), !(0..h).contains(&y));
    let (x, y) = match &surface[..1] {
        "P" => return None,
        "T" if off_y && shift(across) != 0 => (x + shift(across) * if y < 0 { -1 } else { 1 }, y),
        "T" if off_x => (x, y + shift(along) * if x < 0 { -1 } else { 1 }),
        "K" if off_y && across.contains('*') => (w - 1 - shift(across) - x, y),
        "K" if off_x && along.contains('*') => (x, h - 1 - shift(along) - y),
        "T" | "K" => (x, y),
        _ if off_x && off_y => (x.clamp(0, w - 1), y.clamp(0, h - 1)),
        "C" if off_x => (x, h - 1 - y),
        "C" => (w - 1 - x, y),
        _ if off_y => (y.clamp(0, w - 1), x),
        _ => (y, x.clamp(0, h - 1)),
    };
    Some((x.rem_euclid(w), y.rem_euclid(h)))
}

fn naive_finite(board: &Board, surface: &str, steps: u64) -> Live {
    let rows = board.extent().bottom + 1;
    let columns = board.extent().right + 1;
    let places = || (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
    let mut cells: Vec<bool> = places().map(|(row, column)| board.is_live(row, column)).collect();
    for _ in 0..steps {
        let is_live = |row: i64, column: i64| {
            if (0..rows).contains(&row) && (0..columns).contains(&column) {
                return cells[(row * columns + column) as usize];
            }
            beyond(surface, (columns, rows), (column, row))
                .is_some_and(|(x, y)| cells[(y * columns + x) as usize])
        };
        cells = places().map(|cell| next(board.rule(), cell, is_live)).collect();
    }
    places().zip(cells).filter_map(|(place, live)| live.then_some(place)).collect()
}

fn naive_open(board: &Board, steps: u64) -> Live {
    let mut live: Live = board.live_cells().collect();
    for _ in 0..steps {
        // Each live cell is recorded in the nine neighbourhoods that contain it.
        let mut seen = BTreeMap::<_, [[bool; 3]; 3]>::new();
        for (row, column) in live {
            for (down, right) in (0..9).map(|index| (index / 3, index % 3)) {
                seen.entry((row + 1 - down as i64, column + 1 - right as i64)).or_default()[down]
                    [right] = true;
            }
        }
        seen.retain(|_, rows| board.rule().next_for(*rows));
        live = seen.into_keys().collect();
    }
    live
}

/// Returns the start, the period and the shift of the first cycle, or `None` if no shape repeats
/// within `steps`. It finds the cycle by storing every shape.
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

/// Returns every instruction set that this machine supports.
pub fn instruction_sets() -> Vec<InstructionSet> {
    let best = InstructionSet::new();
    let mut sets = vec![InstructionSet::fallback(), best];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        use fearless_simd::Simd;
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

/// Generates rules of every family. Most of the `MAP` rules are not symmetric, so they catch code
/// that swaps left and right, or above and below.
pub fn any_rule() -> impl Strategy<Value = Rule> {
    let spelling = prop_oneof![
        3 => "B0?1?2?3?4?5?6?7?8?/S0?1?2?3?4?5?6?7?8?",
        1 => "B(2-?[aceikn])?3(-?[ai][jq])?(4[twz])?(6-a)?/S(1[ce])?2(-[ik])?(3[aey]{2})?(5-[nr])?8?",
        1 => "B0?1?2?3?4?5?6?/S0?1?2?3?4?5?6?H|B0?1?2?3?4?/S0?1?2?3?4?V",
        2 => "MAP[A-Za-z0-9+/]{86}|MAP[A-Za-z0-9+/]{6}|W1?[1-9][02468]",
    ];
    spelling.prop_map(|rule| rule.parse().unwrap())
}

pub fn soup(rows: u64, columns: u64, seed: u64) -> Bitmap {
    let board = Board::random(rows, columns, 0.5, seed).unwrap();
    board.cells().crop(board.extent()).unwrap()
}
