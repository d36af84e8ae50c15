//! Finds out whether a program fails only on some sizes, as one with a small buffer does.

use std::collections::BTreeSet;

use life_step::cli::failure::Result;

use crate::cases::{self, Shape};
use crate::program::Program;
use crate::setting::Setting;
use crate::trial::{Failing, Trial};

/// The program must pass one of these boards: the kata, the square, or the first of the sixteen
/// boards of one size that test the corners. Even a badly wrong program passes some of the others.
const TELLING: [usize; 3] = [0, 1, 4];

/// Returns a clause that lists the sizes on which the program fails. Returns `None` unless the size
/// of a board decides whether it fails.
pub fn describe_failing(
    program: &Program,
    setting: Setting<'_>,
    failed: &Trial,
) -> Result<Option<String>> {
    let may_be_the_size = matches!(
        failed.failing(),
        Some(Failing::WrongCells | Failing::Unreadable | Failing::Crash)
    );
    if !may_be_the_size || matches!(setting.shape, Shape::Fixed(..)) {
        return Ok(None);
    }
    let mut has_passed_one = false;
    let (mut right, mut wrong) = (BTreeSet::new(), BTreeSet::new());
    for (index, (_, case)) in cases::all(setting.shape)?.into_iter().enumerate() {
        let size = case.size();
        let failing = Trial::new(program, setting, case)?.failing();
        has_passed_one |= failing.is_none() && TELLING.contains(&index);
        match failing {
            None | Some(Failing::WrongHeading | Failing::WrongForm) => right.insert(size),
            // More boards that hang would take too long.
            Some(Failing::Endless) => return Ok(None),
            Some(Failing::WrongCells | Failing::Unreadable | Failing::Crash) => wrong.insert(size),
        };
        if !right.is_disjoint(&wrong) || (index == TELLING[2] && !has_passed_one) {
            return Ok(None);
        }
    }
    let sizes: Vec<_> = wrong.iter().map(|(rows, columns)| format!("{rows} × {columns}")).collect();
    Ok((!sizes.is_empty()).then(|| format!("fails only on the boards of {}", sizes.join(", "))))
}
