//! The two ways to test a program: up to its first failure, or on every board for a score.

use std::io::{self, IsTerminal, Write};

use life_step::cli::csv;
use life_step::cli::failure::{Result, despite_closed_pipe};
use life_step::cli::marks::{CSV_HEADER, fields, score};

use crate::diagnose::diagnose;
use crate::hints::{self, hints};
use crate::program::Program;
use crate::report::{self, Findings, Notes};
use crate::setting::Setting;
use crate::shrink::shrink;
use crate::trial::{Failing, Trial};
use crate::{convention, sizes};

pub struct Tester<'a> {
    pub program: Program,
    /// There is at least one setting, and the settings differ only in their number of steps.
    pub settings: Vec<Setting<'a>>,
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
        for &setting in &self.settings {
            for (name, case) in setting.cases {
                show_progress(name);
                let trial = Trial::new(&self.program, setting, case.clone())?;
                match trial.failing() {
                    None => notes.add(&trial),
                    Some(Failing::WrongHeading | Failing::WrongForm) => {
                        wrong_text = wrong_text.or(Some((setting, trial)));
                    }
                    Some(_) => return self.explain(setting, trial, is_first).map(|()| false),
                }
                is_first = false;
            }
        }
        if let Some((setting, trial)) = wrong_text {
            return self.explain(setting, trial, false).map(|()| false);
        }
        let name = self.program.name();
        if self.is_csv {
            print(&format!("{CSV_HEADER}\n{}", csv::row(fields(&name, "right", Some(0), ""))))?;
        } else {
            let (boards, scope) = (self.settings[0].cases.len(), notes.with_scope(&self.settings));
            print(&format!("`{name}` is right on all {boards} boards.\n{scope}"))?;
        }
        Ok(true)
    }

    fn explain(&self, setting: Setting<'_>, failed: Trial, is_first: bool) -> Result<()> {
        let program = &self.program;
        let diagnosis = diagnose(program, setting, &failed)?;
        let has_mistake = !diagnosis.mistakes.is_empty();
        // Search for another convention only with the first setting. A program that reaches a later
        // setting has passed every board already, so it follows our conventions.
        let convention = if setting.steps == self.settings[0].steps {
            convention::find(
                program,
                setting,
                &failed,
                self.settings.get(1).map(|other| other.steps),
            )?
        } else {
            None
        };
        let mut hints = match &convention {
            Some(_) => Vec::new(),
            None if has_mistake && !failed.is_uniform() => Vec::new(),
            None => hints(program, setting, &failed, is_first)?,
        };
        let is_explained =
            convention.is_some() || has_mistake || hints.contains(&hints::SAME_OUTPUT);
        let sizes =
            if is_explained { None } else { sizes::describe_failing(program, setting, &failed)? };
        if sizes.is_some() && failed.failing() != Some(Failing::WrongHeading) {
            hints = hints::of_size(setting);
        }
        let trial = shrink(program, setting, failed, diagnosis)?;
        let findings = Findings { trial, convention, sizes, hints };
        if self.is_csv {
            return print(&format!("{CSV_HEADER}\n{}", findings.csv_row(program)));
        }
        print(&findings.in_full(program, setting)?)
    }

    /// Prints a line for each board, and a score. Returns whether the program is right.
    pub fn mark_every_board(&self) -> Result<bool> {
        let program = &self.program;
        let cases = self.settings[0].cases;
        let mut notes = Notes::default();
        if self.is_csv {
            print(&format!("{CSV_HEADER},board"))?;
        }
        // The mistakes are diagnosed once for each setting, at the first board with wrong cells.
        // Later boards are tested only for those mistakes.
        let mut suspects = vec![None; self.settings.len()];
        let (mut right, mut unreadable) = (0, 0);
        for (name, case) in cases {
            for (index, &setting) in self.settings.iter().enumerate() {
                let mut trial = Trial::new(program, setting, case.clone())?;
                let failing = trial.failing();
                notes.add(&trial);
                if failing.is_none() && index + 1 < self.settings.len() {
                    continue;
                }
                if failing == Some(Failing::WrongCells) && suspects[index].is_none() {
                    suspects[index] = Some(diagnose(program, setting, &trial)?.mistakes);
                }
                trial.name_mistakes(suspects[index].as_deref().unwrap_or_default())?;
                right += usize::from(failing.is_none());
                unreadable += usize::from(report::is_unreadable(&trial, program));
                if self.is_csv {
                    print(&format!("{},{name}", csv::row(report::fields(&trial, program))))?;
                } else {
                    print(&report::in_one_line(name, &trial, program, index > 0))?;
                }
                break;
            }
        }
        if !self.is_csv && right == cases.len() {
            print(&notes.with_scope(&self.settings))?;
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
