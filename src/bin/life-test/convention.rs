//! Looks for another convention under which a program is right: other steps or edges.
//!
//! The program is run on a few random boards, and its output is compared with
//! the right answers for many numbers of steps and every kind of edges. A convention that fits is
//! then tested on all the boards, so the command that we suggest is known to succeed.

use life_step::cli::failure::Result;
use life_step::cli::source::BoardFlags;
use life_step::{Edges, Solution};

use crate::cases::Case;
use crate::program::Program;
use crate::setting::Setting;
use crate::trial::{Failing, Trial};

/// A board of this size takes many steps to settle, and still fits in most fixed arrays.
const PROBE_SIZE: (usize, usize) = (12, 14);
/// Several boards are used, because one board may settle early and then fit many numbers of steps.
const PROBES: u64 = 3;
/// Every number of steps up to this is tried, and then the numbers in [`ROUND_STEPS`].
const MAX_STEPS: u64 = 100;
const ROUND_STEPS: [u64; 5] = [150, 200, 250, 500, 1000];

pub struct Convention {
    /// How the program differs from what was asked, in clauses such as `it takes 10 steps`.
    pub reasons: Vec<String>,
    /// The flags that make the program pass, each with its value.
    pub flags: Vec<(&'static str, String)>,
}

/// Returns a convention under which the program passes every board, or `None` if none is found.
///
/// `several` is a second number of steps that the suggested command would test.
pub fn find(
    program: &Program,
    asked: Setting<'_>,
    failed: &Trial,
    several: Option<u64>,
) -> Result<Option<Convention>> {
    if matches!(
        failed.failing(),
        Some(Failing::Endless | Failing::WrongHeading | Failing::WrongForm)
    ) {
        return Ok(None);
    }
    let Some(setting) = fitting(program, asked)? else { return Ok(None) };
    let is_right = (setting.steps, setting.edges()) != (asked.steps, asked.edges())
        && passes(program, setting)?
        && several.map_or(Ok(true), |steps| passes(program, Setting { steps, ..setting }))?;
    Ok(is_right.then(|| describe(asked, setting)))
}

/// Returns `setting` with the steps and the edges that give the program's answers on random boards,
/// or `None` if no steps and edges give them.
fn fitting<'a>(program: &Program, setting: Setting<'a>) -> Result<Option<Setting<'a>>> {
    let other_steps = (1..=MAX_STEPS).chain(ROUND_STEPS).filter(|_| !program.takes_steps());
    let all_steps: Vec<u64> = [setting.steps].into_iter().chain(other_steps).collect();
    let mut candidates = Vec::new();
    for &edges in [setting.edges()].iter().chain(Edges::ALL) {
        let board_flags = BoardFlags { edges: Some(edges), ..setting.board_flags };
        candidates.extend(all_steps.iter().map(|&steps| Setting { board_flags, steps, ..setting }));
    }
    for seed in 0..PROBES {
        let probe =
            Trial::new(program, setting, Case::random(1, setting.shape.fit(PROBE_SIZE), seed)?)?;
        let Some((answer, _)) = probe.judged() else { return Ok(None) };
        let is_right = |solution: &Solution| {
            solution.judge_among(answer, &[]).is_ok_and(|verdict| verdict.is_right())
        };
        candidates.retain(|other| {
            other.exercise(&probe.case).is_ok_and(|exercise| is_right(&exercise.solution))
        });
        if candidates.is_empty() {
            break;
        }
    }
    Ok(candidates.first().copied())
}

fn passes(program: &Program, setting: Setting<'_>) -> Result<bool> {
    for (_, case) in setting.cases {
        if Trial::new(program, setting, case.clone())?.failing().is_some() {
            return Ok(false);
        }
    }
    Ok(true)
}

fn describe(asked: Setting<'_>, found: Setting<'_>) -> Convention {
    let mut convention = Convention { reasons: Vec::new(), flags: Vec::new() };
    let mut add = |reason: String, flag, value: String| {
        convention.reasons.push(reason);
        convention.flags.push((flag, value));
    };
    if found.steps != asked.steps {
        let steps = life_step::cli::plural(found.steps, "step");
        add(format!("it takes {steps}"), "-n", found.steps.to_string());
    }
    if found.edges() != asked.edges() {
        let reasons = [
            (Edges::Wrap, "its edges wrap around"),
            (Edges::Open, "its board grows without limit"),
        ];
        let reason = reasons.into_iter().find(|&(edges, _)| edges == found.edges());
        let reason = reason.map_or("nothing lives beyond its edges", |(_, reason)| reason);
        add(reason.to_owned(), "--edges", found.edges().to_string());
    }
    convention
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
