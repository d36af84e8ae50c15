//! Finds the pairs of cells that are near each other, and joins such cells into sets.

use super::cell_list::{Cell, moved};

/// Calls `visit(i, j)` for each pair in which `cells[i]`, moved by `offset`, is within `reach` of
/// `others[j]`. Both lists must be in reading order. Then one pass over the lists is enough for
/// each row offset from `-reach` to `reach`.
pub fn for_each_near_pair(
    cells: &[Cell],
    others: &[Cell],
    offset: Cell,
    reach: i64,
    mut visit: impl FnMut(usize, usize),
) {
    for down in -reach..=reach {
        let mut first = 0;
        for (index, &cell) in cells.iter().enumerate() {
            let (row, column) = moved(cell, (offset.0 + down, offset.1), 1);
            while others.get(first).is_some_and(|&other| other < (row, column - reach)) {
                first += 1;
            }
            let near =
                (first..others.len()).take_while(|&near| others[near] <= (row, column + reach));
            near.for_each(|near| visit(index, near));
        }
    }
}

/// The usual union-find structure, with path halving.
pub struct DisjointSets {
    parents: Vec<usize>,
}

impl DisjointSets {
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count).collect() }
    }

    pub fn root(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    /// Joins the sets of two members, and returns whether they were separate.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b)] = a.min(b);
        a != b
    }

    /// Numbers the sets in the order of their first members. Returns the number for each member, and
    /// the count of sets.
    pub fn numbers(self) -> (Vec<usize>, usize) {
        let (mut numbers, mut count) = (self.parents, 0);
        // A parent comes before its children, so its entry is a number already.
        for member in 0..numbers.len() {
            let is_root = numbers[member] == member;
            numbers[member] = if is_root { count } else { numbers[numbers[member]] };
            count += usize::from(is_root);
        }
        (numbers, count)
    }
}
