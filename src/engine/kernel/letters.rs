//! Short cut: an isotropic rule that is near Conway's, or has few of Hensel's letters.
//!
//! Such a rule is a short list of exceptions. Each exception flips the result for one count of
//! neighbours, or for one [arrangement](super::arrangement) of them. The gates of every test are
//! compiled into the program, and the list only selects which tests run. So the cells stay in
//! registers, whereas a [formula](super::formula) reads them from memory.

use super::arrangement::{Around, Test};
use super::circuit::{Bits, Circuit, Pair};
use crate::Rule;
use crate::engine::work::Work;
use crate::rule::Neighbourhood;

pub struct Letters {
    starts_from_conway: bool,
    exceptions: Vec<Exception>,
    /// The approximate number of instructions that the rule takes for a vector of cells.
    pub instructions: Work,
}

/// The costs of counting the neighbours and of testing one exception, measured with AVX2.
const INSTRUCTIONS_TO_COUNT: Work = 40;
const INSTRUCTIONS_OF_AN_EXCEPTION: Work = 25;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Exception {
    test: Test,
    /// True if the exception applies to live cells, and false if it applies to dead cells.
    is_live: bool,
}

impl Letters {
    /// The rule must be isotropic.
    pub fn of(rule: Rule) -> Self {
        let [plain, near] = [false, true].map(|starts_from_conway| {
            let is_flipped =
                |cells| rule.apply(cells) != (starts_from_conway && Rule::CONWAY.apply(cells));
            let exceptions = exceptions(is_flipped);
            let instructions =
                INSTRUCTIONS_TO_COUNT + INSTRUCTIONS_OF_AN_EXCEPTION * exceptions.len() as Work;
            Self { starts_from_conway, exceptions, instructions }
        });
        if near.instructions < plain.instructions { near } else { plain }
    }
}

/// Returns the exceptions that flip the neighbourhoods for which `is_flipped` is true. For each
/// count of neighbours, the list either names the arrangements that are flipped, or flips the whole
/// count and names the arrangements that are not flipped.
fn exceptions(is_flipped: impl Fn(Neighbourhood) -> bool) -> Vec<Exception> {
    let (mut plain, mut inverted) = (Vec::new(), Vec::new());
    for is_live in [false, true] {
        for (count, &whole) in (0..).zip(Test::COUNTS) {
            let class = || {
                Neighbourhood::all().filter(move |cells| {
                    (cells.is_live(), cells.live_neighbours()) == (is_live, count)
                })
            };
            let flipped = arrangements(class().filter(|&cells| is_flipped(cells)));
            let kept = arrangements(class().filter(|&cells| !is_flipped(cells)));
            let flips_all = class().all(&is_flipped) || kept.len() + 1 < flipped.len();
            plain.extend(flips_all.then_some(Exception { test: whole, is_live }));
            let list = if count > 4 { &mut inverted } else { &mut plain };
            let tests = if flips_all { kept } else { flipped };
            list.extend(tests.into_iter().map(|test| Exception { test, is_live }));
        }
    }
    plain
        .extend((!inverted.is_empty()).then_some(Exception { test: Test::Invert, is_live: false }));
    [plain, inverted].concat()
}

/// Returns the tests that match these neighbourhoods. A neighbourhood with more than four live
/// neighbours is inverted before it is tested.
fn arrangements(neighbourhoods: impl Iterator<Item = Neighbourhood>) -> Vec<Test> {
    let mut tests = Vec::new();
    for cells in neighbourhoods {
        let is_inverted = cells.live_neighbours() > 4;
        let rows =
            [-1, 0, 1].map(|down| [-1, 0, 1].map(|right| cells.at(down, right) != is_inverted));
        let test = Test::ARRANGEMENTS.iter().find(|test| test.apply(&mut Around::of(rows)));
        tests.extend(test.filter(|test| !tests.contains(*test)));
    }
    tests
}

impl<V: Bits> Circuit<V> for Letters {
    type Row = [V; 3];

    #[inline(always)]
    fn row(left: V, cell: V, right: V) -> [V; 3] {
        [left, cell, right]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&self, rows: [[V; 3]; 3]) -> V {
        let (cell, mut around) = (rows[1][1], Around::of(rows));
        let states = [!cell, cell];
        let mut result = if self.starts_from_conway { around.conway(cell) } else { cell & !cell };
        for Exception { test, is_live } in &self.exceptions {
            result = result ^ (test.apply(&mut around) & states[usize::from(*is_live)]);
        }
        result
    }

    /// Goes through the list of exceptions once for both rows, which takes fewer branches.
    #[inline(always)]
    fn next_pair(&self, [above, upper, lower, below]: [[V; 3]; 4]) -> [V; 2] {
        let both = |[a, b, c]: [V; 3], [d, e, f]: [V; 3]| [Pair(a, d), Pair(b, e), Pair(c, f)];
        let Pair(upper, lower) =
            self.next([both(above, upper), both(upper, lower), both(lower, below)]);
        [upper, lower]
    }
}
