//! `--check`: the library's verdict on an answer, or on each in a folder.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use life_step::{Board, Characters, Error, ErrorKind, Reader, Solution, Verdict};

use crate::advice::advice;
use crate::output::Output;
use crate::simulation::Schedule;
use life_step::cli::failure::Outcome;
use life_step::cli::failure::{Failure, Result, despite_closed_pipe, name_of, warn};
use life_step::cli::marks::{CSV_HEADER, Mark};
use life_step::cli::source::{BoardFlags, Source, is_standard};

pub struct Check {
    pub answers: PathBuf,
    pub chars: Option<Characters>,
    pub is_csv: bool,
}

impl Check {
    pub fn perform(&self, board: Board, schedule: &Schedule, out: &mut Output) -> Result<Outcome> {
        let stepper = schedule.stepper(board);
        stepper.check(schedule.steps)?;
        // The answers are opened first, since the run may be long.
        let solve = || {
            let mut progress = schedule.progress();
            Solution::new(stepper, schedule.steps, move |done| progress.show(done))
        };
        let are_all_right = if self.answers.is_dir() && !is_standard(&self.answers) {
            self.mark_folder(&files_in(&self.answers)?, &solve()?, out)?
        } else {
            let flags = BoardFlags { chars: self.chars, ..BoardFlags::default() };
            self.mark_one(Source::open(&self.answers, flags)?, &solve()?, schedule.is_quiet, out)?
        };
        Ok(if are_all_right { Outcome::Success } else { Outcome::Negative })
    }

    fn mark_one(
        &self,
        source: Source,
        solution: &Solution,
        is_quiet: bool,
        out: &mut Output,
    ) -> Result<bool> {
        let name = &source.name();
        let mark = match solution.find_answer(source.reader) {
            Err(error) if matches!(error.kind(), ErrorKind::Io(_) | ErrorKind::OutOfMemory) => {
                return Err(Failure::reading(name, error));
            }
            Err(error) => Mark::Unreadable(error),
            Ok(answer) => {
                if let Some(warning) = answer.warning().filter(|_| !is_quiet) {
                    warn(name, warning, advice);
                }
                Mark::Judged(solution.judge(&answer)?)
            }
        };
        if self.is_csv {
            writeln!(out, "{CSV_HEADER}\n{}", mark.csv_row(name))?;
        } else {
            writeln!(out, "{name} is {}", mark.report(name, out.is_terminal()))?;
        }
        Ok(mark.is_right())
    }

    /// Whatever is wrong with one file, the others are still marked.
    fn mark_folder(
        &self,
        files: &[PathBuf],
        solution: &Solution,
        out: &mut Output,
    ) -> Result<bool> {
        let mut report = Vec::from_iter(self.is_csv.then(|| CSV_HEADER.to_owned()));
        let mut right = 0;
        for path in files {
            let name = name_of(Path::new(path.file_name().unwrap_or_default()));
            let mark = self.verdict_on(path, solution).map_or_else(Mark::Unreadable, Mark::Judged);
            right += usize::from(mark.is_right());
            report.push(match &mark {
                mark if self.is_csv => mark.csv_row(&name),
                Mark::Judged(verdict) => format!("{name} is {}", verdict.summary()),
                Mark::Unreadable(error) => {
                    format!("{name} is wrong: it cannot be read as a board: {error}")
                }
            });
        }
        if !self.is_csv {
            report.push(format!("{right} of {} right", files.len()));
        }
        despite_closed_pipe(writeln!(out, "{}", report.join("\n")))?;
        Ok(right == files.len())
    }

    fn verdict_on(&self, path: &Path, solution: &Solution) -> Result<Verdict, Error> {
        let mut reader = Reader::new(fs::File::open(path)?).file_name(path);
        if let Some(characters) = self.chars {
            reader = reader.characters(characters);
        }
        solution.judge(&solution.find_answer(reader)?)
    }
}

/// In the order of their names. Folders, devices and the hidden files of editors are no answers.
fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let cannot_read = |error: std::io::Error| Failure::reading(&name_of(folder), error.into());
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).map_err(cannot_read)? {
        let entry = entry.map_err(cannot_read)?;
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        // A link that leads nowhere is an answer that cannot be read.
        if !is_hidden && fs::metadata(entry.path()).map_or(true, |found| found.is_file()) {
            files.push(entry.path());
        }
    }
    if files.is_empty() {
        return Err(Failure::new(
            format!("there is no file in `{}`", name_of(folder)),
            "name the folder that holds the answers themselves",
        ));
    }
    files.sort();
    Ok(files)
}
