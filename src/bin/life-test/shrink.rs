//! Reduces a board on which a program fails to a small board that shows the same failure.

use std::time::{Duration, Instant};

use life_step::cli::failure::Result;
use life_step::{Board, Error, Region};

use crate::cases::{Shape, dimensions};
use crate::diagnose::Diagnosis;
use crate::trial::{Failing, Runner, Trial};

/// This many runs are enough to shrink the largest board. A slow program gets fewer runs, because
/// of [`MAX_TIME`].
const MAX_RUNS: usize = 200;
const MAX_TIME: Duration = Duration::from_secs(10);
/// A smaller board has no cell with eight neighbours, so it would make the mistake harder to see.
const MIN_SIDE: i64 = 3;

/// Returns the simplest trial found that fails in the same way as `trial`, with its mistakes named.
pub fn shrink(runner: Runner<'_>, mut trial: Trial, diagnosis: Diagnosis) -> Result<Trial> {
    let Diagnosis { mistakes, example } = diagnosis;
    trial.name_mistakes(&mistakes)?;
    if let Some(example) = example.filter(|_| trial.mistakes().len() < mistakes.len()) {
        trial = example;
        trial.name_mistakes(&mistakes)?;
    }
    if trial.failing == Some(Failing::Endless) {
        return Ok(trial);
    }

    let start = Instant::now();
    let mut simpler = simpler_boards(trial.board.clone(), runner.setting.shape)?;
    for _ in 0..MAX_RUNS {
        let Some(board) = simpler.next().filter(|_| start.elapsed() < MAX_TIME) else { break };
        let mut other = runner.run(board)?;
        other.name_mistakes(&mistakes)?;
        if other.failing == trial.failing && other.mistakes() == trial.mistakes() {
            trial = other;
            simpler = simpler_boards(trial.board.clone(), runner.setting.shape)?;
        }
    }
    Ok(trial)
}

/// Returns boards that are a little simpler than this one. They have a lower counter, or fewer rows
/// or columns, or one live cell less.
fn simpler_boards(board: Board, shape: Shape) -> Result<impl Iterator<Item = Board>, Error> {
    let mut earlier = Some(board.clone()).filter(|board| board.generation() > 1);
    earlier.iter_mut().for_each(|board| board.set_generation(1));
    let cropped = smaller_regions(board.extent(), shape).into_iter().map(|kept| board.crop(kept));
    let mut cropped = cropped.collect::<Result<Vec<_>, Error>>()?;
    cropped.retain(|board| shape.fit(dimensions(board)) == dimensions(board));
    let emptier =
        Vec::from_iter(board.live_cells()).into_iter().filter_map(move |(row, column)| {
            let mut emptier = board.clone();
            emptier.set(row, column, false).ok().map(|()| emptier)
        });
    // Keep at least one live cell, because on a dead board the input and the answer look the same.
    let smaller = cropped.into_iter().chain(emptier).filter(|board| board.population() > 0);
    Ok(earlier.into_iter().chain(smaller))
}

/// Returns the parts of a board that are worth trying, with the smallest first.
fn smaller_regions(whole: Region, shape: Shape) -> Vec<Region> {
    let fewer_rows = shorter(whole.bottom).map(|(top, bottom)| Region { top, bottom, ..whole });
    let fewer_columns =
        |rows| shorter(whole.right).map(move |(left, right)| Region { left, right, ..rows });
    let mut regions: Vec<Region> = match shape {
        Shape::Any => fewer_rows.chain(fewer_columns(whole)).collect(),
        Shape::Square => fewer_rows.flat_map(fewer_columns).collect(),
        Shape::Fixed(_) => Vec::new(),
    };
    regions.sort_by_key(|region| region.rows() * region.columns());
    regions
}

/// Returns the first and last index of shorter ranges within `0..=last`. First a half is cut from
/// either end, then a quarter, and so on.
fn shorter(last: i64) -> impl Iterator<Item = (i64, i64)> {
    let length = last + 1;
    let cuts = (1..).map(move |halvings| length >> halvings).take_while(|&cut| cut > 0);
    let cuts = cuts.filter(move |cut| length - cut >= MIN_SIDE);
    cuts.flat_map(move |cut| [(0, last - cut), (cut, last)])
}
