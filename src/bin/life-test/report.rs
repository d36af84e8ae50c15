//! The outcome in words.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal};

use life_step::Edges;
use life_step::cli::failure::Result;
use life_step::cli::marks::{self, Mark};
use life_step::cli::{csv, plural, printable};

use crate::cases::{Shape, dimensions};
use crate::convention::Convention;
use crate::program::{End, Program};
use crate::quote::{line_of_error, section};
use crate::trial::{Failing, Runner, Trial};

const OTHER_FORM: &str = "its cells are right, but not in the form of the input";

/// What is known about a program that has failed.
pub struct Findings {
    pub trial: Trial,
    pub convention: Option<Convention>,
    /// A clause that lists the sizes on which it fails.
    pub sizes: Option<String>,
    pub hints: Vec<&'static str>,
}

/// What is worth saying about the answers of a program that is right.
#[derive(Default)]
pub struct Notes {
    caveats: BTreeSet<String>,
    other_form: Option<String>,
}

impl Notes {
    pub fn add(&mut self, trial: &Trial) {
        self.caveats.extend(trial.judged().into_iter().flat_map(|(_, verdict)| verdict.caveats()));
        self.other_form = self.other_form.take().or(trial.other_form.clone());
    }

    /// Returns the lines that say what a program that is right has been tested on, and the notes.
    pub fn with_scope(&self, runners: &[Runner<'_>]) -> String {
        let setting = runners[0].setting;
        let steps: Vec<String> =
            runners.iter().map(|runner| plural(runner.setting.steps, "step")).collect();
        let edges = setting.edges();
        let edges = if edges == Edges::Wrap {
            "edges that wrap".to_owned()
        } else {
            format!("{edges} edges")
        };
        let sizes = setting.cases.iter().map(|(_, board)| dimensions(board));
        let (rows, columns) =
            sizes.fold((0, 0), |max, size| (max.0.max(size.0), max.1.max(size.1)));
        let lines = [
            format!("each board was tested for {}", steps.join(" and for ")),
            format!("the test used the rule {}, with {edges}", setting.rule()),
            match setting.shape {
                Shape::Fixed(_) => format!("every board had {rows} × {columns} cells"),
                Shape::Any | Shape::Square => {
                    format!("no board had more than {rows} rows or {columns} columns")
                }
            },
        ];
        let form = self.other_form.as_ref().map(|difference| format!("{OTHER_FORM}: {difference}"));
        lines.iter().chain(&self.caveats).chain(&form).map(|line| format!("  {line}\n")).collect()
    }
}

impl Findings {
    pub fn in_full(&self, Runner { program, setting }: Runner<'_>) -> Result<String> {
        let Self { trial, convention, sizes, hints } = self;
        let mark = mark(trial);
        let verdict = match mark {
            _ if convention.is_some() => {
                "is wrong as it was tested, but right by another convention"
            }
            Ok(Mark::Unreadable(_)) => "printed no board that can be read",
            Ok(Mark::Judged(_)) | Err(_) => "is wrong",
        };
        let mut report = format!("`{}` {verdict}.\n", program.name());
        report += &section("Given this board:", trial.exercise.input.as_bytes(), false);
        let title = match setting.steps {
            1 => "The right answer is:".to_owned(),
            steps => format!("The right answer after {steps} steps is:"),
        };
        report += &section(&title, setting.right_answer(&trial.exercise)?.as_bytes(), false);
        if trial.run.output.is_empty() {
            report += "\nIt printed nothing.\n";
        } else {
            report += &section("It printed:", &trial.run.output, false);
        }
        if trial.judged().is_none() && !trial.run.errors.is_empty() {
            report += &section("Its standard error ends:", &trial.run.errors, true);
        }
        report += &match mark {
            Ok(Mark::Unreadable(_)) if trial.run.output.is_empty() => String::new(),
            Ok(mark) => {
                format!("\nThat is {}\n", mark.report("its output", io::stdout().is_terminal()))
            }
            Err(ending) => format!("\nThat is wrong: {ending}\n"),
        };
        if trial.is_unread_animation() {
            report += "\nIts output went on and on, so it was stopped.\n";
        }
        report.extend(convention.iter().map(|convention| of_convention(convention, program)));
        report.extend(sizes.iter().map(|sizes| format!("\nIt {sizes}.\n")));
        if !hints.is_empty() {
            report += &format!("\n{}\n", hints.join("\n"));
        }
        Ok(report)
    }

    pub fn csv_row(&self, program: &Program) -> String {
        let [name, verdict, wrong_cells, mut mistake] = fields(&self.trial, program);
        let convention = self.convention.as_ref().filter(|_| self.trial.mistakes().is_empty());
        if let Some(Convention { reason, flags }) = convention {
            let flags: Vec<String> =
                flags.iter().map(|(flag, value)| format!("{flag} {value}")).collect();
            mistake = format!("{reason}; it is right with {}", flags.join(" "));
        } else if let Some(sizes) = &self.sizes {
            let separator = if mistake.is_empty() { "" } else { "; " };
            mistake += &format!("{separator}it {sizes}");
        }
        csv::row([name, verdict, wrong_cells, mistake])
    }
}

fn of_convention(convention: &Convention, program: &Program) -> String {
    let reason = &convention.reason;
    let command = printable(&convention.command(program.words()));
    format!("\nIt seems that {reason}. If that is meant, it passes this test:\n    {command}\n")
}

/// Returns a trial's fields for the columns of `--stats`.
pub fn fields(trial: &Trial, program: &Program) -> [String; 4] {
    match mark(trial) {
        Ok(mark) => mark.fields(&program.name()),
        Err(cause) => {
            let wrong_cells = trial.judged().and_then(|(_, verdict)| verdict.wrong_cells());
            marks::fields(&program.name(), "wrong", wrong_cells, &cause)
        }
    }
}

/// Returns a board's line for `--all`. `is_of_several_steps` means that this trial took several
/// steps, and that the program was right on this board after one step.
pub fn in_one_line(board: &str, trial: &Trial, is_of_several_steps: bool) -> String {
    let line = match mark(trial) {
        Ok(mark) if mark.is_right() => return format!("{board} is right"),
        Ok(mark) => format!("{board} is {}", mark.summary()),
        Err(ending) => format!("{board} is wrong: {ending}"),
    };
    if is_of_several_steps { line + " (only after several steps)" } else { line }
}

pub fn is_unreadable(trial: &Trial) -> bool {
    matches!(mark(trial), Ok(Mark::Unreadable(_)))
}

/// Returns the mark of the answer, or else says why the run is wrong whatever its cells are.
fn mark(trial: &Trial) -> Result<Mark<'_>, String> {
    if let (Some(Failing::WrongForm), Some(difference)) = (trial.failing, &trial.other_form) {
        return Err(format!("{OTHER_FORM}: {difference}"));
    }
    let has_ended_well = trial.has_ended_well();
    match (&trial.reading, trial.run.end) {
        (Ok((_, verdict)), _) if has_ended_well => Ok(Mark::Judged(verdict)),
        (Err(error), _) if has_ended_well || trial.is_unread_animation() => {
            Ok(Mark::Unreadable(error))
        }
        (_, End::Exited(status)) => Err(match line_of_error(&trial.run.errors) {
            Some(line) => format!("it crashed, with {status}, and said: {line}"),
            None => format!("it crashed, with {status}"),
        }),
        (_, End::OutOfTime(timeout)) => {
            Err(format!("it did not end within the timeout of {} s", timeout.as_secs_f64()))
        }
        (_, End::Stopped) => Err("its output went on and on, so it was stopped".to_owned()),
    }
}
