//! Any rule at all, as a formula that is made for that rule and interpreted.
//!
//! The formula reads twelve inputs: the nine cells, and the three low bits of their total. A
//! *literal* is an input or its opposite, and a *product* is the AND of some literals. Each
//! [`Group`] is the OR of its products, and may be ANDed with one more product, its *guard*. Where
//! a group is true, it flips the result.
//!
//! Interpreting costs a few instructions for each literal, so it is done for four rows at once. The
//! literals of all four rows are first written to one array, where the products find them by index.

use std::cell::Cell;

use super::circuit::{Bits, Circuit};
use super::sum::{Sum, total};
use crate::engine::work::Work;

pub struct Formula {
    start: Start,
    groups: Vec<Group>,
    /// Whether any product tests for a dead neighbour. The opposites of the neighbours are written
    /// to the array only if this is true.
    reads_dead_neighbours: bool,
    /// The approximate number of instructions that the formula takes for a vector of cells.
    pub instructions: Work,
}

/// The costs of the parts of a formula, measured with AVX2. A load or a store counts for more than
/// a gate.
const INSTRUCTIONS_FOR_CELLS: Work = 25;
const INSTRUCTIONS_WITH_TOTAL: Work = 60;
const INSTRUCTIONS_OF_A_LITERAL: Work = 3;

/// The result before any group has flipped it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    /// Every cell is dead, and no product reads the total, so the cells are not added up.
    DeadWithoutTotal,
    Dead,
    /// Many rules differ from Conway's in only a few neighbourhoods.
    Conway,
}

pub struct Group {
    guard: Option<[Literal; 4]>,
    /// The products, one after another. All have the same length, so that their loop can be
    /// unrolled.
    any_of: Vec<Literal>,
    length: usize,
}

/// The index of a literal in the array, for the first of the four rows. The literals of the other
/// three rows follow it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Literal(u8);

const ROWS: usize = 4;
/// The length of a column of cells: the four rows, one row above them, and one row below.
const COLUMN: usize = ROWS + 2;
/// The index of the first bit of the total. The three columns come first in the array, and then the
/// three bits of the total.
const FIRST_OF_TOTAL: usize = 3 * COLUMN;
/// The number of inputs in the array. Their opposites follow them, in the same order.
const INPUTS: usize = FIRST_OF_TOTAL + 3 * ROWS;
/// A power of two that is greater than the index of every [`Literal`].
const PLACES: usize = 64;

impl Literal {
    const TRUE: Self = Self(2 * INPUTS as u8);

    /// Returns the literal that is true where a cell's state equals `is_live`. `row` and `column`
    /// give the cell's place in the neighbourhood, each from 0 to 2.
    pub fn cell(row: usize, column: usize, is_live: bool) -> Self {
        Self::at(column * COLUMN + row, is_live)
    }

    /// Returns the literal that is true where a bit of the total equals `is_set`. `bit` is 0, 1 or
    /// 2.
    pub fn of_total(bit: usize, is_set: bool) -> Self {
        Self::at(FIRST_OF_TOTAL + bit * ROWS, is_set)
    }

    fn at(place: usize, is_set: bool) -> Self {
        Self((place + if is_set { 0 } else { INPUTS }) as u8)
    }
}

impl Group {
    pub fn new(guard: Option<[Literal; 4]>, products: Vec<Vec<Literal>>) -> Self {
        let length = products.iter().map(Vec::len).fold(1, usize::max);
        let padded =
            |product: Vec<Literal>| product.into_iter().chain([Literal::TRUE; 9]).take(length);
        Self { guard, any_of: products.into_iter().flat_map(padded).collect(), length }
    }
}

impl Formula {
    pub fn new(start: Start, groups: Vec<Group>) -> Self {
        let is_dead_neighbour = |literal: &Literal| {
            (INPUTS..INPUTS + FIRST_OF_TOTAL).contains(&literal.0.into())
                && *literal != Literal::cell(1, 1, false)
        };
        let reads_dead_neighbours =
            groups.iter().flat_map(|group| &group.any_of).any(is_dead_neighbour);
        let of_inputs = if start == Start::DeadWithoutTotal {
            INSTRUCTIONS_FOR_CELLS
        } else {
            INSTRUCTIONS_WITH_TOTAL
        };
        let literals =
            |group: &Group| group.any_of.len() + group.guard.map_or(0, |guard| guard.len());
        let instructions = of_inputs
            + INSTRUCTIONS_OF_A_LITERAL * groups.iter().map(literals).sum::<usize>() as Work;
        Self { start, groups, reads_dead_neighbours, instructions }
    }

    /// Returns a circuit that runs this formula on a vector of cells.
    #[inline(always)]
    pub fn splat<V: Bits>(&self, zeros: V) -> Interpreter<'_, V> {
        Interpreter { formula: self, literals: Cell::new([!zeros; PLACES + ROWS]) }
    }
}

pub struct Interpreter<'a, V> {
    formula: &'a Formula,
    /// The array of literals. An entry that is never written keeps all its bits set, and serves as
    /// [`Literal::TRUE`].
    literals: Cell<[V; PLACES + ROWS]>,
}

impl<V: Bits> Circuit<V> for Interpreter<'_, V> {
    type Row = [V; 3];

    const TAKES_FOUR_ROWS: bool = true;

    #[inline(always)]
    fn row(left: V, cell: V, right: V) -> [V; 3] {
        [left, cell, right]
    }

    #[inline(always)]
    fn next(&self, [above, middle, below]: [[V; 3]; 3]) -> V {
        self.next_four([above, middle, below, below, below, below])[0]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_four(&self, rows: [[V; 3]; COLUMN]) -> [V; ROWS] {
        let mut result = self.write_literals(rows);
        for Group { guard, any_of, length } in &self.formula.groups {
            let any = match length {
                1 => self.any_of(any_of.chunks_exact(1), result[0]),
                2 => self.any_of(any_of.chunks_exact(2), result[0]),
                3 => self.any_of(any_of.chunks_exact(3), result[0]),
                4 => self.any_of(any_of.chunks_exact(4), result[0]),
                _ => self.any_of(any_of.chunks_exact(*length), result[0]),
            };
            let flipped = if let Some(guard) = guard { self.and(any, guard) } else { any };
            for row in 0..ROWS {
                result[row] = result[row] ^ flipped[row];
            }
        }
        result
    }
}

impl<V: Bits> Interpreter<'_, V> {
    #[inline(always)]
    fn literals(&self) -> &[Cell<V>] {
        let literals: &Cell<[V]> = &self.literals;
        literals.as_slice_of_cells()
    }

    /// Writes the literals of four rows to the array, and returns the [`Start`] of the result.
    #[inline(always)]
    fn write_literals(&self, rows: [[V; 3]; COLUMN]) -> [V; ROWS] {
        let literals = self.literals();
        for (row, cells) in rows.iter().enumerate() {
            for column in 0..3 {
                literals[column * COLUMN + row].set(cells[column]);
            }
            literals[INPUTS + COLUMN + row].set(!cells[1]);
        }
        if self.formula.reads_dead_neighbours {
            for (row, &[left, _, right]) in rows.iter().enumerate() {
                literals[INPUTS + row].set(!left);
                literals[INPUTS + 2 * COLUMN + row].set(!right);
            }
        }
        let mut start = [rows[0][0] & !rows[0][0]; ROWS];
        if self.formula.start != Start::DeadWithoutTotal {
            let mut sums = [Sum::of_two(start[0], start[0]); COLUMN];
            for (sum, [left, cell, right]) in sums.iter_mut().zip(rows) {
                *sum = Sum::of(left, cell, right);
            }
            let [above, a, b, c, d, below] = sums;
            let mut conway = start;
            for (row, (common, third)) in
                [([a, b], above), ([a, b], c), ([c, d], b), ([c, d], below)].into_iter().enumerate()
            {
                let [ones, twos, fours, _] = total(common, third);
                for (bit, input) in [ones, twos, fours].into_iter().enumerate() {
                    literals[FIRST_OF_TOTAL + bit * ROWS + row].set(input);
                    literals[INPUTS + FIRST_OF_TOTAL + bit * ROWS + row].set(!input);
                }
                // The total is 3, or it is 4 and the cell is live.
                conway[row] = (ones & twos & !fours) | (rows[row + 1][1] & fours & !(ones | twos));
            }
            if self.formula.start == Start::Conway {
                start = conway;
            }
        }
        start
    }

    /// Returns the OR of the products, for each of the four rows. `sample` may hold anything: it is
    /// used only to make vectors of all zeros and of all ones.
    #[inline(always)]
    fn any_of<'a>(&self, products: impl Iterator<Item = &'a [Literal]>, sample: V) -> [V; ROWS] {
        let mut any = [sample & !sample; ROWS];
        for product in products {
            let product = self.and([sample | !sample; ROWS], product);
            for row in 0..ROWS {
                any[row] = any[row] | product[row];
            }
        }
        any
    }

    #[inline(always)]
    fn and(&self, mut all: [V; ROWS], product: &[Literal]) -> [V; ROWS] {
        for &Literal(place) in product {
            // The remainder changes nothing, but removes a bounds check from the inner loop.
            let literal = &self.literals()[usize::from(place) % PLACES..][..ROWS];
            for row in 0..ROWS {
                all[row] = all[row] & literal[row].get();
            }
        }
        all
    }
}
