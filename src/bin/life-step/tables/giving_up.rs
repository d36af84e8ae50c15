//! Boards whose search is given up, because it has reached the default limits.

use life_step::cli::failure::say;
use life_step::cli::plural;
use life_step::{Error, ErrorKind};

use crate::job::Job;

/// Returns the result of a search, or `unsettled` if the search was given up.
pub fn unless_given_up<T>(result: Result<T, Error>, unsettled: T) -> Result<T, Error> {
    match result {
        Err(error) if error.kind() == ErrorKind::GaveUp => Ok(unsettled),
        result => result,
    }
}

/// Says how many boards were left unsettled, unless the user has chosen the limit with -n.
pub fn say_given_up(job: &Job, boards: u64) {
    if boards == 0 || job.args.steps.is_some() || job.args.quiet {
        return;
    }
    let population =
        if job.args.max_population.is_some() { "raise --max-population, or " } else { "" };
    say(&format!(
        "note: the search gave up on {}; to search further, {population}give a number of steps, such as -n 1e7, which lifts the limit on work",
        plural(boards, "board")
    ));
}
