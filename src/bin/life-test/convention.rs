//! Looks for another convention under which a program is right: other steps, edges or sizes.
//!
//! The program is run on a few random boards of each likely size, and its output is compared with
//! the right answers for many numbers of steps and every kind of edges. A convention that fits is
//! then tested on all the boards, so the command that we suggest is known to succeed.

use life_step::cli::failure::Result;
use life_step::cli::source::BoardFlags;
use life_step::{Edges, Solution};

use crate::cases::{self, Case, Shape};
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
/// The first size is small but not square, and the second is square.
const LIKELY_SIZES: [(usize, usize); 2] = [(4, 8), (10, 10)];

pub struct Convention {
    /// How the program differs from what was asked, in clauses such as `it takes 10 steps`.
    pub reasons: Vec<String>,
    /// The flags that make the program pass, each with its value.
    pub flags: Vec<(&'static str, String)>,
    pub needs_squares: bool,
}

/// Returns a convention under which the program passes every board, or `None` if none is found.
///
/// `has_mistake` means that the failure has a known cause. Another board size is then not suggested
/// on its own, since it would only hide the mistake. `several` is a second number of steps that the
/// suggested command would test.
pub fn find(
    program: &Program,
    asked: Setting<'_>,
    failed: &Trial,
    has_mistake: bool,
    several: Option<u64>,
) -> Result<Option<Convention>> {
    if matches!(
        failed.failing(),
        Some(Failing::Endless | Failing::WrongHeading | Failing::WrongForm)
    ) {
        return Ok(None);
    }
    for shape in shapes(asked, failed) {
        let Some(setting) = fitting(program, Setting { shape, ..asked })? else { continue };
        let has_other_answers = (setting.steps, setting.edges()) != (asked.steps, asked.edges());
        let has_other_boards = shape != asked.shape && !has_mistake;
        if (has_other_answers || has_other_boards)
            && passes(program, setting)?
            && several.map_or(Ok(true), |steps| passes(program, Setting { steps, ..setting }))?
        {
            return Ok(Some(describe(asked, setting)));
        }
    }
    Ok(None)
}

/// Returns the shapes to try, the likeliest first.
fn shapes(asked: Setting<'_>, failed: &Trial) -> Vec<Shape> {
    /// The maximum side to try. A program is unlikely to have a larger fixed array, and testing a
    /// larger board would be slow.
    const MAX_SIDE: u64 = 200;
    let of_wrong_size = failed.judged().filter(|(_, verdict)| verdict.wrong_cells().is_none());
    let printed = of_wrong_size.and_then(|(answer, _)| life_step::cli::marks::size_of(answer));
    let sample = asked.template.size_of_file();
    let seen = [printed, sample];
    let seen = seen.into_iter().flatten().filter(|&(rows, columns)| rows.max(columns) <= MAX_SIDE);
    let sizes = LIKELY_SIZES
        .into_iter()
        .chain(seen.map(|(rows, columns)| (rows as usize, columns as usize)));

    let mut shapes = vec![asked.shape];
    for (rows, columns) in sizes.filter(|&size| asked.shape.fit(size) == size) {
        if !shapes.contains(&Shape::Fixed(rows, columns)) {
            shapes.push(Shape::Fixed(rows, columns));
        }
    }
    shapes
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
    for (_, case) in cases::all(setting.shape)? {
        if Trial::new(program, setting, case)?.failing().is_some() {
            return Ok(false);
        }
    }
    Ok(true)
}

fn describe(asked: Setting<'_>, found: Setting<'_>) -> Convention {
    let mut convention =
        Convention { reasons: Vec::new(), flags: Vec::new(), needs_squares: false };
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
    if let (Shape::Fixed(rows, columns), true) = (found.shape, found.shape != asked.shape) {
        let kind = if rows == columns { "square ones" } else { "some sizes" };
        let reason =
            format!("it works on boards of {rows} × {columns}, but perhaps only on {kind}");
        add(reason, "--size", format!("{rows}x{columns}"));
        convention.needs_squares = rows == columns;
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
