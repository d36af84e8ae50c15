//! Reduces a board on which a program fails to a small board that shows the same failure.

use std::time::{Duration, Instant};

use life_step::cli::failure::Result;

use crate::cases::{Case, Shape};
use crate::diagnose::Diagnosis;
use crate::program::Program;
use crate::setting::Setting;
use crate::trial::{Failing, Trial};

/// This many runs are enough to shrink the largest board. A slow program gets fewer runs, because
/// of [`MAX_TIME`].
const MAX_RUNS: usize = 200;
const MAX_TIME: Duration = Duration::from_secs(10);
/// A smaller board has no cell with eight neighbours, so it would make the mistake harder to see.
const MIN_SIDE: usize = 3;

/// Returns the simplest trial found that fails in the same way as `trial`, with its mistakes named.
pub fn shrink(
    program: &Program,
    setting: Setting<'_>,
    mut trial: Trial,
    diagnosis: Diagnosis,
) -> Result<Trial> {
    let Diagnosis { mistakes, example } = diagnosis;
    trial.name_mistakes(&mistakes)?;
    if let Some(example) = example.filter(|_| trial.mistakes().len() < mistakes.len()) {
        trial = example;
        trial.name_mistakes(&mistakes)?;
    }
    if trial.failing() == Some(Failing::Endless) {
        return Ok(trial);
    }

    let start = Instant::now();
    let mut runs = 0;
    'shrinking: loop {
        for smaller in smaller_cases(&trial.case, setting.shape) {
            runs += 1;
            if runs > MAX_RUNS || start.elapsed() > MAX_TIME {
                break 'shrinking;
            }
            let mut other = Trial::new(program, setting, smaller)?;
            other.name_mistakes(&mistakes)?;
            if other.failing() == trial.failing() && other.mistakes() == trial.mistakes() {
                trial = other;
                continue 'shrinking;
            }
        }
        break;
    }
    Ok(trial)
}

/// Returns boards that are a little simpler than this one, with the largest cuts first.
fn smaller_cases(case: &Case, shape: Shape) -> impl Iterator<Item = Case> + use<> {
    let earlier = (case.generation > 1).then(|| Case { generation: 1, ..case.clone() });
    let emptier = {
        let case = case.clone();
        case.live_cells().into_iter().map(move |(row, column)| {
            let mut emptier = case.clone();
            emptier.rows[row][column] = false;
            emptier
        })
    };
    let mut cut = match shape {
        Shape::Any => [with_fewer_rows(case), with_fewer_columns(case)].concat(),
        Shape::Square => with_fewer_rows(case).iter().flat_map(with_fewer_columns).collect(),
        Shape::Fixed(..) => Vec::new(),
    };
    cut.retain(|case| shape.fit(case.size()) == case.size());
    cut.sort_by_key(|case| case.size().0 * case.size().1);
    // Keep at least one live cell, because on a dead board the input and the answer look the same.
    let is_alive = |case: &Case| !case.live_cells().is_empty();
    earlier.into_iter().chain(cut.into_iter().chain(emptier).filter(is_alive))
}

fn with_fewer_columns(case: &Case) -> Vec<Case> {
    with_fewer_rows(&case.transposed()).iter().map(Case::transposed).collect()
}

/// Returns copies of the board with rows removed from the top or the bottom: first half of the
/// rows, then a quarter, and so on.
fn with_fewer_rows(case: &Case) -> Vec<Case> {
    let rows = case.rows.len();
    let cuts =
        std::iter::successors(Some(rows / 2), |cut| Some(cut / 2)).take_while(|&cut| cut > 0);
    let kept = cuts.filter(|cut| rows - cut >= MIN_SIDE).flat_map(|cut| [0..rows - cut, cut..rows]);
    kept.map(|kept| Case { generation: case.generation, rows: case.rows[kept].to_vec() }).collect()
}
