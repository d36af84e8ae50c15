//! Finds out whether a program fails only on some sizes, as one with a small buffer does.

use std::collections::BTreeSet;

use life_step::cli::failure::Result;

use crate::cases::Shape;
use crate::program::Program;
use crate::setting::Setting;
use crate::trial::{Failing, Trial};

/// The program must pass one of these boards: the kata, the square, or the first of the sixteen
/// boards of one size that test the corners. Even a badly wrong program passes some of the others.
const TELLING: [usize; 3] = [0, 1, 4];

/// Each board on which the program hangs takes the whole timeout, so the search stops after this many.
const MAX_HANGS: usize = 2;

/// Returns a clause that lists the sizes on which the program fails. Returns `None` unless the size
/// of a board decides whether it fails.
pub fn describe_failing(
    program: &Program,
    setting: Setting<'_>,
    failed: &Trial,
) -> Result<Option<String>> {
    if !may_be_due_to_size(failed) || matches!(setting.shape, Shape::Fixed(..)) {
        return Ok(None);
    }
    let (mut has_passed_one, mut hangs) = (false, 0);
    let (mut right, mut wrong) = (BTreeSet::new(), BTreeSet::new());
    for (index, (_, case)) in setting.cases.iter().enumerate() {
        let size = case.size();
        let trial = Trial::new(program, setting, case.clone())?;
        has_passed_one |= trial.failing().is_none() && TELLING.contains(&index);
        if may_be_due_to_size(&trial) { &mut wrong } else { &mut right }.insert(size);
        hangs += usize::from(trial.failing() == Some(Failing::Endless));
        if !right.is_disjoint(&wrong) || (index == TELLING[2] && !has_passed_one) {
            return Ok(None);
        }
        if hangs == MAX_HANGS {
            break;
        }
    }
    let (clause, sizes) = if hangs == MAX_HANGS {
        ("fails only on some sizes, such as", &wrong)
    } else if wrong.len() > right.len() {
        ("is right only on the boards of", &right)
    } else {
        ("fails only on the boards of", &wrong)
    };
    let sizes: Vec<_> = sizes.iter().map(|(rows, columns)| format!("{rows} × {columns}")).collect();
    Ok((has_passed_one && !wrong.is_empty()).then(|| format!("{clause} {}", sizes.join(", "))))
}

fn may_be_due_to_size(trial: &Trial) -> bool {
    !matches!(trial.failing(), None | Some(Failing::WrongForm)) && !trial.has_only_a_wrong_counter()
}
