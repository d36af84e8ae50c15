//! Looks for another convention under which a program is right: other steps or edges.
//!
//! The program is run on a few random boards, and its output is compared with
//! the right answers for many numbers of steps and every kind of edges. A convention that fits is
//! then tested on all the boards, so the command that we suggest is known to succeed.

use life_step::Edges;
use life_step::cli::failure::Result;
use life_step::cli::plural;
use life_step::cli::source::BoardFlags;

use crate::cases::Size;
use crate::setting::Setting;
use crate::trial::{Failing, Runner, Trial};

/// A board of this size takes many steps to settle, and still fits in most fixed arrays.
const PROBE_SIZE: Size = (12, 14);
/// Several boards are used, because one board may settle early and then fit many numbers of steps.
const PROBES: u64 = 3;
/// Every number of steps up to this is tried, and then the numbers in [`ROUND_STEPS`].
const MAX_STEPS: u64 = 100;
const ROUND_STEPS: [u64; 5] = [150, 200, 250, 500, 1000];

pub struct Convention {
    /// How the program differs from what was asked, such as `it takes 10 steps`.
    pub reason: String,
    /// The flags that make the program pass, each with its value.
    pub flags: Vec<(&'static str, String)>,
}

/// Returns a convention under which the program passes every board, or `None` if none is found.
///
/// `several` is a second number of steps that the suggested command would test.
pub fn find(asked: Runner<'_>, failed: &Trial, several: Option<u64>) -> Result<Option<Convention>> {
    if failed.failing.is_some_and(|how| how == Failing::Endless || how.is_only_in_text()) {
        return Ok(None);
    }
    let Some(setting) = fitting(asked)? else { return Ok(None) };
    let (convention, found) = (describe(asked.setting, setting), Runner { setting, ..asked });
    let is_right = !convention.flags.is_empty()
        && passes(found)?
        && several.map_or(Ok(true), |steps| passes(found.with_steps(steps)))?;
    Ok(is_right.then_some(convention))
}

/// Returns the setting with the steps and the edges that give the program's answers on random
/// boards, or `None` if no steps and edges give them.
fn fitting(runner: Runner<'_>) -> Result<Option<Setting<'_>>> {
    let Runner { program, setting } = runner;
    let other_steps = (1..=MAX_STEPS).chain(ROUND_STEPS).filter(|_| !program.takes_steps());
    let all_steps: Vec<u64> = [setting.steps].into_iter().chain(other_steps).collect();
    let mut candidates = Vec::new();
    for &edges in [setting.edges()].iter().chain(Edges::ALL) {
        let board_flags = BoardFlags { edges: Some(edges), ..setting.board_flags };
        candidates.extend(all_steps.iter().map(|&steps| Setting { board_flags, steps, ..setting }));
    }
    for seed in 0..PROBES {
        let probe = runner.run_random(PROBE_SIZE, seed)?;
        let Some((answer, _)) = probe.judged() else { return Ok(None) };
        candidates.retain(|other| {
            let Ok(exercise) = other.exercise(&probe.board) else { return false };
            exercise.solution.judge_among(answer, &[]).is_ok_and(|verdict| verdict.is_right())
        });
        if candidates.is_empty() {
            break;
        }
    }
    Ok(candidates.first().copied())
}

fn passes(runner: Runner<'_>) -> Result<bool> {
    for (_, board) in runner.setting.cases {
        if runner.run(board.clone())?.failing.is_some() {
            return Ok(false);
        }
    }
    Ok(true)
}

fn describe(asked: Setting<'_>, found: Setting<'_>) -> Convention {
    let (mut reasons, mut flags) = (Vec::new(), Vec::new());
    if found.steps != asked.steps {
        reasons.push(format!("it takes {}", plural(found.steps, "step")));
        flags.push(("-n", found.steps.to_string()));
    }
    if found.edges() != asked.edges() {
        let (wraps, grows) = (found.edges() == Edges::Wrap, found.edges() == Edges::Open);
        reasons.push(match (wraps, grows) {
            (true, _) => "its edges wrap around".to_owned(),
            (_, true) => "its board grows without limit".to_owned(),
            _ => "nothing lives beyond its edges".to_owned(),
        });
        flags.push(("--edges", found.edges().to_string()));
    }
    Convention { reason: reasons.join(", and "), flags }
}

impl Convention {
    /// Returns the user's `life-test` command with this convention's flags added. They replace any
    /// flags of the same names. The last `program_words` words are the program and its arguments.
    pub fn command(&self, program_words: usize) -> String {
        let given: Vec<String> =
            std::env::args_os().skip(1).map(|word| word.to_string_lossy().into()).collect();
        let (flags, program) = given.split_at(given.len().saturating_sub(program_words));
        let mut words = vec!["life-test"];
        words.extend(self.flags.iter().flat_map(|(flag, value)| [flag, value.as_str()]));
        let mut flags = flags.iter();
        while let Some(word) = flags.next() {
            let spelling = word.replacen("--steps", "-n", 1);
            match self.flags.iter().find(|(flag, _)| spelling.starts_with(flag)) {
                Some((flag, _)) if spelling == *flag => drop(flags.next()),
                Some(_) => {}
                None => words.push(word),
            }
        }
        words.extend(program.iter().map(String::as_str));
        shlex::try_join(words).unwrap_or_default()
    }
}
