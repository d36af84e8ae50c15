//! Finds the cause of a wrong answer, by running the program on more boards.
//!
//! Many mistakes give the same answer on one small board. So a mistake is named only if it also
//! gives the program's answers on several boards with many live cells, which we call probes. The
//! last probe is not used to find the mistake, only to confirm it.

use std::time::{Duration, Instant};

use life_step::Mistake;
use life_step::cli::common_mistakes;
use life_step::cli::failure::Result;

use crate::cases::{self, Shape, Size, dimensions};
use crate::trial::{Failing, Runner, Trial};

/// The rows and columns of a probe. The two numbers differ and are odd, so that no symmetry of the
/// board can hide a mistake.
const PROBE_SIZE: Size = (31, 41);
/// This many boards put about two hundred cells along each edge. That is enough to infer how often
/// the program counts each neighbour of a cell on that edge.
const PROBES: u64 = 8;
/// No more probes start after this time. Even a slow program gets at least two probes: one to find
/// the mistake, and one to confirm it.
const MAX_TIME: Duration = Duration::from_secs(10);
/// The seed of the first probe. The seeds of the usual test boards are all smaller, or much larger.
const FIRST_SEED: u64 = 1000;

#[derive(Default)]
pub struct Diagnosis {
    pub mistakes: Vec<Mistake>,
    /// A probe with a wrong answer. It is shown if the failed board does not show all the mistakes.
    pub example: Option<Trial>,
}

pub fn diagnose(runner: Runner<'_>, failed: &Trial) -> Result<Diagnosis> {
    if failed.failing != Some(Failing::WrongCells) {
        return Ok(Diagnosis::default());
    }
    let start = Instant::now();
    let probe = |size, number| runner.run_random(size, FIRST_SEED + number);
    // A program with a small fixed array may give no answer at `PROBE_SIZE`. Its probes then have
    // the size of the board that it failed on.
    let mut probes = vec![probe(PROBE_SIZE, 0)?];
    if probes[0].judged().is_none() {
        probes = vec![probe(dimensions(&failed.board), 0)?];
    } else if runner.setting.shape == Shape::Any {
        probes.push(runner.run(cases::every_neighbourhood()?)?);
    }
    for number in 1..PROBES {
        probes.push(probe(dimensions(&probes[0].board), number)?);
        if start.elapsed() > MAX_TIME {
            break;
        }
    }

    let trials = [failed].into_iter().chain(&probes);
    let answers: Vec<_> =
        trials.filter_map(|trial| Some((&trial.exercise.solution, &trial.judged()?.0))).collect();
    let mistakes = common_mistakes(&answers)?;
    let example = probes.into_iter().find(|probe| probe.failing == Some(Failing::WrongCells));
    Ok(Diagnosis { mistakes, example })
}
