//! `--check`: says whether an answer is right. Given a folder, it marks each answer in the folder.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use life_step::cli::failure::{Failure, Outcome, Result, despite_closed_pipe, name_of, say};
use life_step::cli::marks::{CSV_HEADER, Mark, score};
use life_step::cli::source::{BoardFlags, Source, is_standard};
use life_step::{Board, Error, ErrorKind, Reader, Solution, Verdict};

use crate::args::Args;
use crate::job::Job;
use crate::output::Output;

pub fn mark(job: &Job, board: Board, answers: &Path, out: &mut Output) -> Result<Outcome> {
    let args = job.args;
    let stepper = job.stepper(board);
    stepper.check(job.steps)?;
    // Solving may take long, so it is delayed until the answers have been opened.
    let solve = || Solution::new(stepper, job.steps);
    let are_all_right = if answers.is_dir() && !is_standard(answers) {
        mark_folder(args, &files_in(answers, args.quiet)?, &solve()?, out)?
    } else {
        let flags = BoardFlags { chars: args.board_flags.chars, ..BoardFlags::default() };
        mark_one(args, Source::open(answers, flags)?, &solve()?, out)?
    };
    Ok(if are_all_right { Outcome::Success } else { Outcome::Negative })
}

fn mark_one(args: &Args, source: Source, solution: &Solution, out: &mut Output) -> Result<bool> {
    let name = &source.name();
    let verdict = match solution.find_answer(source.reader) {
        Err(error) if matches!(error.kind(), ErrorKind::Io(_) | ErrorKind::OutOfMemory) => {
            return Err(Failure::reading(name, error));
        }
        Err(error) => Err(error),
        Ok(answer) => Ok(solution.judge(&answer)?),
    };
    let mark = Mark::from(&verdict);
    if args.stats {
        writeln!(out, "{CSV_HEADER}\n{}", mark.csv_row(name))?;
    } else {
        writeln!(out, "{name} is {}", mark.report(name, out.is_terminal()))?;
    }
    Ok(mark.is_right())
}

/// Marks every file, even if some cannot be read. Returns whether all the answers are right.
fn mark_folder(
    args: &Args,
    files: &[PathBuf],
    solution: &Solution,
    out: &mut Output,
) -> Result<bool> {
    let mut report = Vec::from_iter(args.stats.then(|| CSV_HEADER.to_owned()));
    let (mut right, mut unreadable) = (0, 0);
    for path in files {
        let name = name_of(Path::new(path.file_name().unwrap_or_default()));
        let verdict = verdict_on(args, path, solution);
        let mark = Mark::from(&verdict);
        right += usize::from(mark.is_right());
        unreadable += usize::from(verdict.is_err());
        report.push(if args.stats {
            mark.csv_row(&name)
        } else {
            format!("{name} is {}", mark.summary())
        });
    }
    if !args.stats {
        report.push(score(right, unreadable, files.len()));
    }
    despite_closed_pipe(writeln!(out, "{}", report.join("\n")))?;
    Ok(right == files.len())
}

fn verdict_on(args: &Args, path: &Path, solution: &Solution) -> Result<Verdict, Error> {
    let mut reader = Reader::new(fs::File::open(path)?).file_name(path);
    if let Some(characters) = args.board_flags.chars {
        reader = reader.characters(characters);
    }
    solution.judge(&solution.find_answer(reader)?)
}

/// Returns the answer files in a folder, sorted by name. Devices, hidden files and subfolders are
/// skipped. A subfolder gets a warning, because it may hold a student's answer.
fn files_in(folder: &Path, is_quiet: bool) -> Result<Vec<PathBuf>> {
    let cannot_read = |error: std::io::Error| Failure::reading(&name_of(folder), error.into());
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).map_err(cannot_read)? {
        let entry = entry.map_err(cannot_read)?;
        let name = entry.file_name();
        let is_from_explorer = name == "desktop.ini" || name == "Thumbs.db";
        if !name.as_encoded_bytes().starts_with(b".") && !is_from_explorer {
            files.push(entry.path());
        }
    }
    files.sort();
    for subfolder in files.iter().filter(|path| path.is_dir() && !is_quiet) {
        say(&format!("warning: `{}` is a folder, so it was not marked", name_of(subfolder)));
    }
    // A broken symlink is kept, so that it is reported as an unreadable answer.
    files.retain(|path| fs::metadata(path).map_or(true, |found| found.is_file()));
    if files.is_empty() {
        return Err(Failure::new(
            format!("there is no file in `{}`", name_of(folder)),
            "name the folder that holds the answers themselves",
        ));
    }
    Ok(files)
}
