//! From a board that a program fails on to a small one that shows why.

use std::time::{Duration, Instant};

use crate::cases::{self, Case};
use crate::program::Program;
use crate::trial::{Failing, Form, Trial};
use life_step::cli::failure::Result;

/// Enough to cut the largest board down. A slow program gets fewer.
const MOST_RUNS: usize = 200;
const MOST_TIME: Duration = Duration::from_secs(10);
/// A board with no cell that has eight neighbours would show less, not more.
const LEAST_SIDE: usize = 3;

/// The trial to show in place of `trial`, which failed on `case`.
pub fn diagnose(program: &Program, form: &Form, mut case: Case, mut trial: Trial) -> Result<Trial> {
    let failing = trial.failing();
    if failing == Some(Failing::Endless) {
        return Ok(trial);
    }
    // Many mistakes give the same answer on a small board. This one tells them apart, and only
    // what explains the program's answer there may be named here.
    if trial.has_wrong_cells() {
        let busy = Trial::new(program, form, &cases::every_neighbourhood(), None)?;
        trial.judge(form, Some(busy.mistakes()));
    }
    let suspects = trial.mistakes().to_vec();

    let start = Instant::now();
    let mut runs = 0;
    'shrinking: loop {
        for smaller in smaller_cases(&case) {
            runs += 1;
            if runs > MOST_RUNS || start.elapsed() > MOST_TIME {
                break 'shrinking;
            }
            let other = Trial::new(program, form, &smaller, Some(&suspects))?;
            let shows_as_much =
                other.mistakes() == suspects && other.has_wrong_cells() == trial.has_wrong_cells();
            if other.failing() == failing && shows_as_much {
                case = smaller;
                trial = other;
                continue 'shrinking;
            }
        }
        break;
    }
    Ok(trial)
}

/// The boldest cuts come first.
fn smaller_cases(case: &Case) -> impl Iterator<Item = Case> + use<> {
    let narrower = with_fewer_rows(&case.transposed()).into_iter().map(|case| case.transposed());
    let earlier = (case.generation > 1).then(|| Case { generation: 1, ..case.clone() });
    let emptier = {
        let case = case.clone();
        case.live_cells().into_iter().map(move |(row, column)| {
            let mut emptier = case.clone();
            emptier.rows[row][column] = false;
            emptier
        })
    };
    let mut cut: Vec<Case> = with_fewer_rows(case).into_iter().chain(narrower).collect();
    cut.sort_by_key(|case| case.size().0 * case.size().1);
    // On a dead board, the input and the answer look the same.
    let is_alive = |case: &Case| !case.live_cells().is_empty();
    earlier.into_iter().chain(cut.into_iter().chain(emptier).filter(is_alive))
}

/// Without a half, a quarter and so on of its rows, at the top or at the bottom.
fn with_fewer_rows(case: &Case) -> Vec<Case> {
    let rows = case.rows.len();
    let cuts =
        std::iter::successors(Some(rows / 2), |cut| Some(cut / 2)).take_while(|&cut| cut > 0);
    let kept =
        cuts.filter(|cut| rows - cut >= LEAST_SIDE).flat_map(|cut| [0..rows - cut, cut..rows]);
    kept.map(|kept| Case { generation: case.generation, rows: case.rows[kept].to_vec() }).collect()
}
