//! Finds the clusters of a pattern by a flood fill over bits, and remembers how each was split.
//!
//! Ten thousand soups leave some 160,000 clusters, of which only a few thousand are distinct. So a
//! cluster is looked up by its shape, and only a new shape is split into objects.

use std::cell::RefCell;
use std::rc::Rc;

use crate::analysis::cell_list::Cell;
use crate::arithmetic::set_bits;
use crate::cells::Bitmap;
use crate::error::Result;
use crate::rule::RuleCache;
use crate::{Region, Rule};

/// The apgcodes of some objects.
pub type Codes = Vec<Rc<str>>;

/// The cache holds at most this many clusters, each of at most this many rows. After it has been
/// full, it soon has the common shapes back.
const MAX_CLUSTERS: usize = 1 << 13;
const MAX_ROWS: usize = 32;
/// A flood fill sees 64 columns, with its first cell in this one. It fails if it reaches a column
/// in which it could miss a neighbour.
const SEED: u32 = 32;
const OUTER_COLUMNS: u64 = 0b11 | 0b11 << 62;

thread_local! {
    /// The objects of each cluster, by its rows.
    static CACHE: RefCell<RuleCache<Box<[u64]>, Codes>> = RefCell::new(RuleCache::new(MAX_CLUSTERS));
}

/// Adds the objects of a cluster to `codes`. `rows` are its cells in any one phase. `split` gets
/// those cells if the shape is new. Returns `false` if `split` returns `None`.
pub fn look_up(
    rows: &mut [u64],
    rule: Rule,
    codes: &mut Codes,
    split: impl FnOnce(&[Cell]) -> Result<Option<Codes>>,
) -> Result<bool> {
    let left = rows.iter().fold(0, |all, row| all | row).trailing_zeros();
    rows.iter_mut().for_each(|row| *row = row.unbounded_shr(left));
    let add_known = |cache: &mut RuleCache<Box<[u64]>, Codes>| {
        cache.under(rule).get(&*rows).map(|known| codes.extend_from_slice(known))
    };
    if CACHE.with_borrow_mut(add_known).is_some() {
        return Ok(true);
    }
    let in_row = |(row, &bits)| set_bits(bits).map(move |column| (row, column as i64));
    let cells = Vec::from_iter((0..).zip(&*rows).flat_map(in_row));
    let Some(found) = split(&cells)? else { return Ok(false) };
    codes.extend_from_slice(&found);
    if rows.len() <= MAX_ROWS {
        CACHE.with_borrow_mut(|cache| cache.under(rule).insert((&*rows).into(), found));
    }
    Ok(true)
}

/// Takes the clusters out of `all`, which has the cells of every phase. Returns the rows of each
/// cluster in the phase `first`, one after another, and the number of rows of each. Returns `None`
/// if a cluster is too wide.
pub fn flood(first: &Bitmap, mut all: Bitmap) -> Option<(Vec<u64>, Vec<usize>)> {
    let (mut rows, mut heights) = (Vec::with_capacity(128), Vec::with_capacity(32));
    let (Region { top, left, .. }, width) = (all.region(), all.words_per_row());
    let mut index = 0;
    while let Some(skipped) = all.words()[index..].iter().position(|&word| word != 0) {
        index += skipped;
        let column = 64 * (index % width) + all.words()[index].trailing_zeros() as usize;
        let (top, left) = (top + (index / width) as i64, left + column as i64 - i64::from(SEED));
        let start_of = |row: usize| ((top + row as i64).into(), left.into());
        let start = rows.len();
        grow(&mut rows, |row| all.word_at_point(start_of(row)));
        for (row, bits) in rows[start..].iter_mut().enumerate() {
            if *bits & OUTER_COLUMNS != 0 {
                return None;
            }
            all.flip_word_at_point(start_of(row), *bits);
            *bits &= first.word_at_point(start_of(row));
        }
        heights.push(rows.len() - start);
    }
    Some((rows, heights))
}

/// Appends the rows of the cluster whose first cell is at [`SEED`]. Cells within two of each other
/// are in one cluster, since they have a neighbour in common.
fn grow(rows: &mut Vec<u64>, live: impl Fn(usize) -> u64) {
    let start = rows.len();
    rows.push(1 << SEED);
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        let mut row = start;
        while row < rows.len() + 2 {
            let around = row.saturating_sub(2).max(start)..rows.len().min(row + 3);
            let near = rows[around].iter().fold(0, |near, bits| near | bits);
            let reached =
                live(row - start) & (near | near << 1 | near << 2 | near >> 1 | near >> 2);
            if reached != rows.get(row).copied().unwrap_or(0) {
                rows.resize(rows.len().max(row + 1), 0);
                (rows[row], has_grown) = (reached, true);
            }
            row += 1;
        }
    }
}
