//! A rule as a circuit of logic gates, so that one instruction serves a whole vector of cells.
//!
//! A rule is compiled once into a [`Kernel`], which is all that the engines know of it. Their inner
//! loops are written over the [`Circuit`] trait, and [`with_circuit`] picks the copy of a loop that
//! was built for this kernel and this processor.
//!
//! [`table`] runs any rule. A faster way for some of them is a file with its circuit, and a variant of [`Kernel`].

mod circuit;
mod conway;
mod corners;
mod fewer;
mod isotropic;
mod polynomial;
mod sum;
mod table;
#[cfg(target_arch = "x86_64")]
mod ternary;

pub use circuit::Circuit;
pub use conway::Conway;
use fewer::Fewer;
use isotropic::Isotropic;
use polynomial::Polynomial;
use table::Table;

use super::work::Work;
use crate::Rule;

/// A compiled rule.
#[derive(Clone, Copy)]
pub enum Kernel {
    Conway,
    /// Any other Life-like rule.
    Polynomial(Polynomial<bool>),
    /// A rule that counts six or four neighbours.
    Fewer(Fewer<bool>),
    /// A rule that Hensel's letters can spell.
    Isotropic(Isotropic),
    /// Any other rule.
    Table(Table),
}

impl Kernel {
    pub fn compile(rule: Rule) -> Self {
        if rule == Rule::CONWAY {
            Self::Conway
        } else if rule.is_life_like() {
            Self::Polynomial(Polynomial::of(rule))
        } else if rule.only_counts() {
            Self::Fewer(Fewer::of(rule))
        } else if rule.is_isotropic() {
            Self::Isotropic(Isotropic::of(rule))
        } else {
            Self::Table(Table::of(rule))
        }
    }

    /// The work of stepping so many words once.
    pub fn work(&self, words: Work) -> Work {
        match self {
            Self::Conway => words,
            // As they were measured on job 3 of the benchmark.
            Self::Polynomial(_) | Self::Fewer(_) => words * 5 / 2,
            Self::Isotropic(_) => words * 8,
            Self::Table(_) => words * 24,
        }
    }

    /// Whether a cell is born with nothing live around it.
    pub fn fills_empty_space(&self) -> bool {
        match self {
            Self::Conway => false,
            Self::Polynomial(polynomial) => next_cell(polynomial, [[false; 3]; 3]),
            Self::Fewer(fewer) => next_cell(fewer, [[false; 3]; 3]),
            Self::Isotropic(isotropic) => next_cell(isotropic, [[false; 3]; 3]),
            Self::Table(table) => next_cell(table, [[false; 3]; 3]),
        }
    }
}

/// Evaluates `$body` with the vectors of an instruction set and the circuit of a kernel.
macro_rules! with_circuit {
    ($instruction_set:expr, $kernel:expr, |$simd:ident, $circuit:ident| $body:expr) => {{
        use fearless_simd::SimdFrom;
        use $crate::engine::instruction_set::dispatch;
        use $crate::engine::kernel::{self, Kernel};
        match $kernel {
            Kernel::Conway => dispatch!($instruction_set, $simd => {
                let $circuit = &kernel::Conway;
                $body
            }),
            Kernel::Polynomial(polynomial) => dispatch!($instruction_set, $simd => {
                let $circuit = &polynomial.splat(SimdFrom::simd_from($simd, 0));
                $body
            }),
            Kernel::Fewer(fewer) => dispatch!($instruction_set, $simd => {
                let $circuit = &fewer.splat(SimdFrom::simd_from($simd, 0));
                $body
            }),
            // The braces make a copy, which the compiler knows that the loop cannot change.
            Kernel::Isotropic(isotropic) => dispatch!($instruction_set, $simd => {
                let $circuit = &{ isotropic };
                $body
            }),
            Kernel::Table(ref table) => dispatch!($instruction_set, $simd => {
                let $circuit = table;
                $body
            }),
        }
    }};
}
pub(super) use with_circuit;

/// The next state of the middle cell of a neighbourhood.
fn next_cell<C: Circuit<bool>>(circuit: &C, neighbourhood: [[bool; 3]; 3]) -> bool {
    circuit.next(neighbourhood.map(|[left, cell, right]| C::row(left, cell, right)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{any_rule, seeded};

    fn check<C: Circuit<bool>>(circuit: &C, rule: Rule) {
        for cells in 0_u16..512 {
            let cell = |index: u16| cells >> index & 1 == 1;
            let [above, own, below] = [0, 3, 6].map(|i| C::row(cell(i), cell(i + 1), cell(i + 2)));
            let expected = rule.next_for([0, 3, 6].map(|i| [cell(i), cell(i + 1), cell(i + 2)]));
            assert_eq!(circuit.next([above, own, below]), expected, "{cells:09b}");
            assert_eq!(circuit.next_pair([above, own, below, own])[0], expected, "{cells:09b}");
            assert_eq!(circuit.next_pair([own, above, own, below])[1], expected, "{cells:09b}");
        }
    }

    #[test]
    fn conways_circuit_is_right_in_all_512_neighbourhoods() {
        check(&Conway, Rule::CONWAY);
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn so_are_the_others_under_any_rule(rule in any_rule()) {
            check(&Table::of(rule), rule);
            match Kernel::compile(rule) {
                Kernel::Conway | Kernel::Table(_) => {}
                Kernel::Polynomial(polynomial) => check(&polynomial, rule),
                Kernel::Fewer(fewer) => check(&fewer, rule),
                Kernel::Isotropic(isotropic) => check(&isotropic, rule),
            }
            prop_assert_eq!(Kernel::compile(rule).fills_empty_space(), rule.next_for([[false; 3]; 3]));
        }
    }
}
