//! Finds out whether a program fails only on some sizes, as one with a small buffer does.

use std::collections::BTreeSet;

use life_step::cli::failure::Result;

use crate::cases::{self, Shape};
use crate::program::Program;
use crate::setting::Setting;
use crate::trial::{Failing, Trial};

/// Returns a clause that lists the sizes on which the program fails. Returns `None` unless the size
/// of a board decides whether it fails.
pub fn that_fail(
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
    let (mut right, mut wrong) = (BTreeSet::new(), BTreeSet::new());
    for (index, (_, case)) in cases::all(setting.shape)?.into_iter().enumerate() {
        let size = case.size();
        match Trial::new(program, setting, case)?.failing() {
            None | Some(Failing::WrongHeading | Failing::WrongForm) => right.insert(size),
            // More boards that hang would take too long.
            Some(Failing::Endless) => return Ok(None),
            Some(Failing::WrongCells | Failing::Unreadable | Failing::Crash) => wrong.insert(size),
        };
        // It must pass one of the first two boards, since even a badly wrong program passes some of
        // the others, such as the one with no live cell.
        if (index == 1 && right.is_empty()) || !right.is_disjoint(&wrong) {
            return Ok(None);
        }
    }
    let sizes: Vec<_> = wrong.iter().map(|(rows, columns)| format!("{rows} × {columns}")).collect();
    Ok((!sizes.is_empty()).then(|| format!("fails only on the boards of {}", sizes.join(", "))))
}
