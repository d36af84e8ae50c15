//! Finds out whether a program fails only on some sizes, as one with a small buffer does.

use std::collections::BTreeSet;

use life_step::cli::failure::Result;

use crate::cases::{Shape, dimensions};
use crate::trial::{Failing, Runner, Trial};

/// The size is blamed only if the program passes one of these boards. Even a badly wrong program
/// passes some of the others, such as those of one cell. The last of the three has the same size as
/// the fifteen boards after it, so the program must then pass those too.
const EVIDENCE: [&str; 3] = ["01-kata", "02-square", "05-corners-0"];

/// Each board on which the program hangs takes the whole timeout, so the search stops after this many.
const MAX_HANGS: usize = 2;

/// Returns a clause that lists the sizes on which the program fails. Returns `None` unless the size
/// of a board decides whether it fails.
pub fn describe_failing(runner: Runner<'_>, failed: &Trial) -> Result<Option<String>> {
    if !may_be_due_to_size(failed) || matches!(runner.setting.shape, Shape::Fixed(_)) {
        return Ok(None);
    }
    let (mut has_passed_one, mut hangs) = (false, 0);
    let (mut right, mut wrong) = (BTreeSet::new(), BTreeSet::new());
    for (name, board) in runner.setting.cases {
        let (size, trial) = (dimensions(board), runner.run(board.clone())?);
        has_passed_one |= trial.failing.is_none() && EVIDENCE.contains(&name.as_str());
        if may_be_due_to_size(&trial) { &mut wrong } else { &mut right }.insert(size);
        hangs += usize::from(trial.failing == Some(Failing::Endless));
        if !right.is_disjoint(&wrong) || (name == EVIDENCE[2] && !has_passed_one) {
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
    !matches!(trial.failing, None | Some(Failing::WrongForm | Failing::WrongCounter))
}
