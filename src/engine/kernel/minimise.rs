//! Finds a short [`Formula`] for a rule.
//!
//! An input, a product or a rule can be seen as the set of neighbourhoods in which it is true.
//! There are only 512 neighbourhoods, and the search just intersects sets and counts their members.
//! Three plans are tried, and the shortest wins:
//!
//! - Cover the rule with products of the cells alone. That suits a rule such as `W30`, which reads
//!   few cells.
//! - Sort the neighbourhoods into classes, by the middle cell and the total. Give each class the
//!   result that most of its neighbourhoods have, and then list the exceptions. Within a class, a
//!   few cells are enough to recognise an exception.
//! - Do the same, but start from Conway's rule, so that a class costs nothing if it agrees with
//!   Conway's rule.

use std::array::from_fn;
use std::ops::{BitAnd, BitXor, Not};

use super::formula::{Formula, Group, Literal, Start};
use crate::Rule;
use crate::rule::Neighbourhood;

pub fn formula(rule: Rule) -> Formula {
    let live = Set::of(|cells| rule.apply(cells));
    let inputs = Inputs::new();
    let of_cells = Group::new(None, cover(live, !live, &inputs.cells));
    let mut best = Formula::new(Start::DeadWithoutTotal, vec![of_cells]);
    let conway = Set::of(|cells| Rule::CONWAY.apply(cells));
    for (start, flipped) in [(Start::Dead, live), (Start::Conway, live ^ conway)] {
        let other = Formula::new(start, by_classes(flipped, &inputs));
        if other.instructions < best.instructions {
            best = other;
        }
    }
    best
}

/// Returns groups that flip the result for exactly the neighbourhoods in `flipped`.
fn by_classes(flipped: Set, inputs: &Inputs) -> Vec<Group> {
    let mut groups = Vec::new();
    let mut whole_classes = Set::NONE;
    for number in 0..1 << inputs.of_a_class.len() {
        let guard: [Meaning; 4] = from_fn(|bit| inputs.of_a_class[bit][number >> bit & 1]);
        let class = intersection(&guard);
        let (mut exceptions, mut others) = (class & flipped, class & !flipped);
        if exceptions.count() > others.count() {
            whole_classes = whole_classes ^ class;
            (exceptions, others) = (others, exceptions);
        }
        if exceptions.count() > 0 {
            groups.push(Group::new(
                Some(guard.map(|test| test.literal)),
                cover(exceptions, others, &inputs.cells),
            ));
        }
    }
    if whole_classes.count() > 0 {
        let any_of = cover(whole_classes, !whole_classes, inputs.of_a_class.as_flattened());
        groups.push(Group::new(None, any_of));
    }
    groups
}

/// A literal, and the neighbourhoods in which it is true.
#[derive(Clone, Copy)]
struct Meaning {
    literal: Literal,
    holds: Set,
}

struct Inputs {
    /// Two literals for each of the nine cells: that it is dead, and that it is live.
    cells: Vec<Meaning>,
    /// The literals that define a class: the middle cell and the three low bits of the total, each
    /// as clear and as set.
    of_a_class: [[Meaning; 2]; 4],
}

impl Inputs {
    fn new() -> Self {
        let cell = |row: usize, column: usize| {
            [false, true].map(|is_live| Meaning {
                literal: Literal::cell(row, column, is_live),
                holds: Set::of(|cells| cells.at(row as i8 - 1, column as i8 - 1) == is_live),
            })
        };
        let of_total = |bit: usize| {
            [false, true].map(|is_set| Meaning {
                literal: Literal::of_total(bit, is_set),
                holds: Set::of(|cells| (cells.number().count_ones() >> bit & 1 == 1) == is_set),
            })
        };
        Self {
            cells: (0..9).flat_map(|index| cell(index / 3, index % 3)).collect(),
            of_a_class: [cell(1, 1), of_total(0), of_total(1), of_total(2)],
        }
    }
}

/// Returns products that together match all of `wanted` and none of `forbidden`. The literals must
/// be able to distinguish each wanted neighbourhood from each forbidden neighbourhood.
fn cover(mut wanted: Set, forbidden: Set, literals: &[Meaning]) -> Vec<Vec<Literal>> {
    let mut products = Vec::new();
    while wanted.count() > 0 {
        let product = product_for(wanted, forbidden, literals);
        wanted = wanted & !intersection(&product);
        products.push(product.iter().map(|test| test.literal).collect());
    }
    products
}

/// Returns a product that matches much of `wanted`, and none of `forbidden`.
fn product_for(wanted: Set, forbidden: Set, literals: &[Meaning]) -> Vec<Meaning> {
    let mut product = Vec::new();
    let (mut kept, mut intruders) = (wanted, forbidden);
    // An intruder is a forbidden neighbourhood that the product still matches. Each new literal
    // must exclude at least one intruder. The best literal has the highest ratio of wanted
    // neighbourhoods to remaining intruders. That ratio is a fixed-point number with 16 bits after
    // the point.
    while let Some(&literal) = literals
        .iter()
        .filter(|literal| {
            (kept & literal.holds).count() > 0 && (intruders & !literal.holds).count() > 0
        })
        .max_by_key(|literal| {
            ((kept & literal.holds).count() << 16) / ((intruders & literal.holds).count() + 1)
        })
    {
        product.push(literal);
        (kept, intruders) = (kept & literal.holds, intruders & literal.holds);
    }
    // A later literal may have made an earlier one needless.
    for index in (0..product.len()).rev() {
        let literal = product.remove(index);
        if (intersection(&product) & forbidden).count() > 0 {
            product.insert(index, literal);
        }
    }
    product
}

fn intersection(product: &[Meaning]) -> Set {
    product.iter().fold(!Set::NONE, |all, literal| all & literal.holds)
}

/// A set of neighbourhoods, with one bit for each of the 512.
#[derive(Clone, Copy)]
struct Set([u64; Neighbourhood::COUNT / 64]);

impl Set {
    const NONE: Self = Self([0; _]);

    fn of(is_member: impl Fn(Neighbourhood) -> bool) -> Self {
        let bit =
            |number: usize| u64::from(is_member(Neighbourhood::numbered(number))) << (number % 64);
        Self(from_fn(|word| (64 * word..64 * (word + 1)).map(bit).sum()))
    }

    fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }
}

impl BitAnd for Set {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitXor for Set {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] ^ other.0[word]))
    }
}

impl Not for Set {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}
