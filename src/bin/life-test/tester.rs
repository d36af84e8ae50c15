//! The two ways to test a program: up to its first failure, or on every board for a score.

use std::io::{self, IsTerminal, Write};

use life_step::cli::csv;
use life_step::cli::failure::{Result, despite_closed_pipe};
use life_step::cli::marks::{CSV_HEADER, fields, score};

use crate::diagnose::diagnose;
use crate::hints::{self, hints};
use crate::report::{self, Findings, Notes};
use crate::shrink::shrink;
use crate::trial::{Failing, Runner, Trial};
use crate::{convention, sizes};

pub struct Tester<'a> {
    /// There are one or two runners, which differ only in their number of steps.
    pub runners: Vec<Runner<'a>>,
    pub is_csv: bool,
}

impl Tester<'_> {
    /// Reports the first failure and its cause. Returns whether the program is right.
    ///
    /// A wrong heading or form is reported only if no board has wrong cells. A counter may come from a
    /// greater mistake, such as a step too many, which does not show on a board that has settled.
    pub fn find_failure(&self) -> Result<bool> {
        let mut notes = Notes::default();
        let mut wrong_text = None;
        let mut is_first = true;
        for &runner in &self.runners {
            for (name, board) in runner.setting.cases {
                show_progress(name);
                let trial = runner.run(board.clone())?;
                match trial.failing {
                    None => notes.add(&trial),
                    Some(failing) if failing.is_only_in_text() => {
                        wrong_text = wrong_text.or(Some((runner, trial)));
                    }
                    Some(_) => return self.explain(runner, trial, is_first).map(|()| false),
                }
                is_first = false;
            }
        }
        if let Some((runner, trial)) = wrong_text {
            return self.explain(runner, trial, false).map(|()| false);
        }
        let Runner { program, setting } = self.runners[0];
        let name = program.name();
        if self.is_csv {
            print(&format!("{CSV_HEADER}\n{}", csv::row(fields(&name, "right", Some(0), ""))))?;
        } else {
            let (boards, scope) = (setting.cases.len(), notes.with_scope(&self.runners));
            print(&format!("`{name}` is right on all {boards} boards.\n{scope}"))?;
        }
        Ok(true)
    }

    /// Looks for the cause of a failure, and prints the report. `is_first` means that the program
    /// failed on its very first board.
    fn explain(&self, runner: Runner<'_>, failed: Trial, is_first: bool) -> Result<()> {
        let diagnosis = diagnose(runner, &failed)?;
        let has_mistake = !diagnosis.mistakes.is_empty();
        // A program that reaches the second runner has passed every board already, so it follows our
        // conventions.
        let mut convention = None;
        if runner.setting.steps == self.runners[0].setting.steps {
            let several = self.runners.get(1).map(|second| second.setting.steps);
            convention = convention::find(runner, &failed, several)?;
        }
        // An output that is always empty fits a mistake, but may also come from an unread board.
        let needs_hints = convention.is_none() && (!has_mistake || failed.is_uniform());
        let mut hints = if needs_hints { hints(runner, &failed, is_first)? } else { Vec::new() };
        let is_explained =
            convention.is_some() || has_mistake || hints.contains(&hints::SAME_OUTPUT);
        let sizes = if is_explained { None } else { sizes::describe_failing(runner, &failed)? };
        if sizes.is_some() && failed.failing != Some(Failing::WrongSizeLine) {
            hints = hints::of_size(runner.setting);
        }
        let trial = shrink(runner, failed, diagnosis)?;
        let findings = Findings { trial, convention, sizes, hints };
        if self.is_csv {
            return print(&format!("{CSV_HEADER}\n{}", findings.csv_row(runner.program)));
        }
        print(&findings.in_full(runner)?)
    }

    /// Prints a line for each board, and a score. Returns whether the program is right.
    pub fn mark_every_board(&self) -> Result<bool> {
        let (program, cases) = (self.runners[0].program, self.runners[0].setting.cases);
        let mut notes = Notes::default();
        if self.is_csv {
            print(&format!("{CSV_HEADER},board"))?;
        }
        // The mistakes are diagnosed once for each runner, at the first board with wrong cells.
        // Later boards are tested only for those mistakes.
        let mut suspects = vec![None; self.runners.len()];
        let (mut right, mut unreadable) = (0, 0);
        for (name, board) in cases {
            for (index, &runner) in self.runners.iter().enumerate() {
                let mut trial = runner.run(board.clone())?;
                let failing = trial.failing;
                notes.add(&trial);
                if failing.is_none() && index + 1 < self.runners.len() {
                    continue;
                }
                if failing == Some(Failing::WrongCells) && suspects[index].is_none() {
                    suspects[index] = Some(diagnose(runner, &trial)?.mistakes);
                }
                trial.name_mistakes(suspects[index].as_deref().unwrap_or_default())?;
                right += usize::from(failing.is_none());
                unreadable += usize::from(report::is_unreadable(&trial));
                if self.is_csv {
                    print(&format!("{},{name}", csv::row(report::fields(&trial, program))))?;
                } else {
                    print(&report::in_one_line(name, &trial, index > 0))?;
                }
                break;
            }
        }
        if !self.is_csv && right == cases.len() {
            print(&notes.with_scope(&self.runners))?;
        }
        if !self.is_csv {
            print(&score(right, unreadable, cases.len()))?;
        }
        Ok(right == cases.len())
    }
}

/// Shows on a terminal which board is being tested, since an animation may take seconds for each.
fn show_progress(board: &str) {
    if io::stderr().is_terminal() {
        // The padding erases the previous name, and `\r` lets the next text overwrite this name.
        let _ = write!(io::stderr(), "{board:30}\r");
    }
}

fn print(text: &str) -> Result<()> {
    show_progress("");
    despite_closed_pipe(writeln!(anstream::stdout(), "{}", text.trim_end()))
}
