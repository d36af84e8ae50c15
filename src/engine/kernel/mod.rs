//! A rule as a circuit of logic gates, so that one instruction serves a whole vector of cells.
//!
//! A rule is compiled once into a [`Kernel`], which is all that the engines know of it. The
//! engines' inner loops are generic over the [`Circuit`] trait, and [`with_circuit`] picks the copy
//! of a loop that was built for this kernel and this processor.
//!
//! A [`formula`] can run any rule. Some kinds of rule have a faster circuit. Each such circuit has
//! its own file, and its own variant of [`Kernel`].

mod arrangement;
mod circuit;
mod conway;
mod corners;
mod fewer;
mod formula;
mod isotropic;
mod letters;
mod minimise;
mod polynomial;
mod sum;
#[cfg(target_arch = "x86_64")]
mod ternary;

use std::cell::RefCell;
use std::sync::Arc;

pub use circuit::{Bits, Circuit, Row};
pub use conway::Conway;
use fewer::Fewer;
use formula::Formula;
use isotropic::Isotropic;
use letters::Letters;
use polynomial::Polynomial;

use super::work::Work;
use crate::Rule;

/// A compiled rule.
#[derive(Clone)]
pub enum Kernel {
    Conway,
    /// Any other Life-like rule.
    Polynomial(Polynomial<bool>),
    /// A rule that counts six or four neighbours.
    Fewer(Fewer<bool>),
    /// An isotropic rule that can be written with few of Hensel's letters.
    Letters(Arc<Letters>),
    /// An isotropic rule that needs many of Hensel's letters.
    Isotropic(Isotropic),
    /// Any other rule.
    Formula(Arc<Formula>),
}

/// The approximate number of instructions that Conway's rule takes for a vector of cells, including
/// loads and shifts.
const INSTRUCTIONS_OF_CONWAY: Work = 25;
/// The number of instructions that the isotropic circuit takes for a vector of cells, under any
/// rule.
const INSTRUCTIONS_OF_ISOTROPIC: Work = 250;

thread_local! {
    /// A cache of the last compiled rule and its kernel. It is used only for rules that depend on
    /// where the live neighbours are. Compiling such a rule takes longer than stepping a small
    /// board, and a search steps many boards under the same rule.
    static LAST_COMPILED: RefCell<Option<(Rule, Kernel)>> = const { RefCell::new(None) };
}

impl Kernel {
    pub fn compile(rule: Rule) -> Self {
        if rule == Rule::CONWAY {
            Self::Conway
        } else if rule.is_life_like() {
            Self::Polynomial(Polynomial::of(rule))
        } else if rule.only_counts() {
            Self::Fewer(Fewer::of(rule))
        } else {
            LAST_COMPILED.with_borrow_mut(|last| {
                last.take_if(|(cached_rule, _)| *cached_rule != rule);
                last.get_or_insert_with(|| (rule, Self::of_arrangements(rule))).1.clone()
            })
        }
    }

    /// Compiles a rule that depends on where the live neighbours are.
    fn of_arrangements(rule: Rule) -> Self {
        if !rule.is_isotropic() {
            return Self::Formula(Arc::new(minimise::formula(rule)));
        }
        let letters = Letters::of(rule);
        if letters.instructions < INSTRUCTIONS_OF_ISOTROPIC {
            return Self::Letters(Arc::new(letters));
        }
        Self::Isotropic(Isotropic::of(rule))
    }

    /// Returns the work of one step of `words` words.
    pub fn work(&self, words: Work) -> Work {
        match self {
            Self::Conway => words,
            // This ratio was measured on job 3 of the benchmark, a large soup.
            Self::Polynomial(_) | Self::Fewer(_) => words * 5 / 2,
            Self::Letters(letters) => words * letters.instructions / INSTRUCTIONS_OF_CONWAY,
            Self::Isotropic(_) => words * INSTRUCTIONS_OF_ISOTROPIC / INSTRUCTIONS_OF_CONWAY,
            Self::Formula(formula) => words * formula.instructions / INSTRUCTIONS_OF_CONWAY,
        }
    }

    /// Returns whether a dead cell with no live neighbours is born, as it is under a B0 rule.
    pub fn fills_empty_space(&self) -> bool {
        match self {
            Self::Conway => false,
            Self::Polynomial(polynomial) => next_cell(polynomial, [[false; 3]; 3]),
            Self::Fewer(fewer) => next_cell(fewer, [[false; 3]; 3]),
            Self::Letters(letters) => next_cell(&**letters, [[false; 3]; 3]),
            Self::Isotropic(isotropic) => next_cell(isotropic, [[false; 3]; 3]),
            Self::Formula(formula) => next_cell(&formula.splat(false), [[false; 3]; 3]),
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
            Kernel::Letters(ref letters) => dispatch!($instruction_set, $simd => {
                kernel::align_the_stack();
                let $circuit = &**letters;
                $body
            }),
            // The braces make a copy, so the compiler knows that the loop cannot change the
            // circuit.
            Kernel::Isotropic(isotropic) => dispatch!($instruction_set, $simd => {
                let $circuit = &{ isotropic };
                $body
            }),
            Kernel::Formula(ref formula) => dispatch!($instruction_set, $simd => {
                let $circuit = &formula.splat(SimdFrom::simd_from($simd, 0));
                $body
            }),
        }
    }};
}
pub(super) use with_circuit;

/// Makes the compiler align the caller's stack frame to a cache line. Without an aligned variable,
/// the compiler saves vectors at unaligned addresses, and many of them then span two cache lines.
#[inline(always)]
pub fn align_the_stack() {
    #[repr(align(64))]
    struct CacheLine(#[expect(dead_code, reason = "only its place matters")] u8);
    std::hint::black_box(&CacheLine(std::hint::black_box(0)));
}

/// Returns the next state of the middle cell of a neighbourhood.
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
            let four = circuit.next_four([above, own, below, above, own, below]);
            assert_eq!([four[0], four[3]], [expected; 2], "{cells:09b}");
        }
    }

    #[test]
    fn conways_circuit_is_right_in_all_512_neighbourhoods() {
        check(&Conway, Rule::CONWAY);
    }

    #[test]
    fn so_is_each_of_hensels_letters_alone() {
        let letters = ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"];
        for count in 1..8 {
            for letter in letters[count.min(8 - count)].chars() {
                for spelling in [format!("B{count}{letter}/S"), format!("B0/S{count}-{letter}8")] {
                    let rule: Rule = spelling.parse().unwrap();
                    check(&Letters::of(rule), rule);
                    assert!(matches!(Kernel::compile(rule), Kernel::Letters(_)), "{rule}");
                }
            }
        }
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn so_are_the_others_under_any_rule(rule in any_rule()) {
            check(&minimise::formula(rule).splat(false), rule);
            if rule.is_isotropic() {
                check(&Isotropic::of(rule), rule);
                check(&Letters::of(rule), rule);
            }
            let kernel = Kernel::compile(rule);
            prop_assert_eq!(kernel.fills_empty_space(), rule.next_for([[false; 3]; 3]));
            match kernel {
                Kernel::Polynomial(polynomial) => check(&polynomial, rule),
                Kernel::Fewer(fewer) => check(&fewer, rule),
                Kernel::Conway | Kernel::Letters(_) | Kernel::Isotropic(_) | Kernel::Formula(_) => {}
            }
        }
    }
}
