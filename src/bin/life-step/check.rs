//! `--check`: says whether an answer is right. Given a folder, it marks each answer below it.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use life_step::cli::csv;
use life_step::cli::failure::{Failure, Outcome, Result, despite_closed_pipe, name_of};
use life_step::cli::files::is_standard;
use life_step::cli::marks::{CSV_HEADER, Mark, score};
use life_step::cli::source::{BoardFlags, Source};
use life_step::{Board, Error, ErrorKind, Reader, Solution, Verdict};
use walkdir::{DirEntry, WalkDir};

use crate::args::Args;
use crate::job::{Job, is_the_output};
use crate::output::Output;

pub fn mark(job: &Job, board: Board, answers: &Path, out: &mut Output) -> Result<Outcome> {
    let args = job.args;
    let stepper = job.checked_stepper(board)?;
    // Solving may take long, so it is delayed until the answers have been opened.
    let solve = || Solution::new(stepper, job.steps);
    let are_all_right = if answers.is_dir() && !is_standard(answers) {
        mark_folder(args, answers, &answers_in(answers, args)?, &solve()?, out)?
    } else {
        let flags = BoardFlags { chars: args.board_flags.chars, ..BoardFlags::default() };
        mark_one(args, Source::open(answers, flags)?, &solve()?, out)?
    };
    Ok(if are_all_right { Outcome::Success } else { Outcome::Negative })
}

fn mark_one(args: &Args, source: Source, solution: &Solution, out: &mut Output) -> Result<bool> {
    let name = &source.name;
    let verdict = match solution.find_answer(source.reader) {
        Err(error) if matches!(error.kind(), ErrorKind::Io(_) | ErrorKind::OutOfMemory) => {
            return Err(Failure::reading(name, error));
        }
        Err(error) => Err(error),
        Ok(answer) => Ok(solution.judge(&answer)?),
    };
    let mark = Mark::from(&verdict);
    if args.stats {
        write_table(args, &[mark.fields(name)], out)?;
    } else {
        writeln!(out, "{name} is {}", mark.report(name, out.is_terminal()))?;
    }
    Ok(mark.is_right())
}

/// Marks every file, even if some cannot be read. Returns whether all the answers are right.
fn mark_folder(
    args: &Args,
    folder: &Path,
    files: &[PathBuf],
    solution: &Solution,
    out: &mut Output,
) -> Result<bool> {
    let (mut rows, mut lines) = (Vec::new(), Vec::new());
    let (mut right, mut unreadable) = (0, 0);
    for path in files {
        let name = name_of(path.strip_prefix(folder).unwrap_or(path));
        let verdict = verdict_on(args, path, solution);
        let mark = Mark::from(&verdict);
        right += usize::from(mark.is_right());
        unreadable += usize::from(verdict.is_err());
        if args.stats {
            rows.push(mark.fields(&name));
        } else {
            lines.push(format!("{name} is {}", mark.summary()));
        }
    }
    if args.stats {
        despite_closed_pipe(write_table(args, &rows, out))?;
    } else {
        lines.push(score(right, unreadable, files.len()));
        despite_closed_pipe(writeln!(out, "{}", lines.join("\n")))?;
    }
    Ok(right == files.len())
}

fn write_table(args: &Args, rows: &[[String; 4]], out: &mut Output) -> Result<()> {
    let mut table = csv::writer(out, args.delimiter());
    table.write_record(CSV_HEADER.split(','))?;
    rows.iter().try_for_each(|row| table.write_record(row))?;
    Ok(table.flush()?)
}

fn is_a_table_of_marks(path: &Path) -> bool {
    let mut start = [0; CSV_HEADER.len()];
    let is_read = fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok();
    is_read && start.map(|byte| if byte == b'\t' { b',' } else { byte }) == CSV_HEADER.as_bytes()
}

fn verdict_on(args: &Args, path: &Path, solution: &Solution) -> Result<Verdict, Error> {
    if path.is_dir() {
        return Err(io::Error::other("no file was found in this folder").into());
    }
    let mut reader = Reader::new(fs::File::open(path)?).file_name(path);
    if let Some(characters) = args.board_flags.chars {
        reader = reader.characters(characters);
    }
    solution.judge(&solution.find_answer(reader)?)
}

/// Whether a file or a folder is hidden, or was left there by Windows or by a zip file from macOS.
fn is_clutter(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    name.starts_with('.') || ["desktop.ini", "Thumbs.db", "__MACOSX"].contains(&&*name)
}

/// Returns the files below a folder, sorted by path. A subfolder with no file counts as an answer
/// too, and so does a path that cannot be read, so that no student goes missing.
fn answers_in(folder: &Path, args: &Args) -> Result<Vec<PathBuf>> {
    fs::read_dir(folder).map_err(|error| Failure::reading(&name_of(folder), error.into()))?;
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name();
    let mut files: Vec<PathBuf> = Vec::new();
    for entry in walk.into_iter().filter_entry(|entry| !is_clutter(entry)) {
        let path = match &entry {
            // Reading a FIFO or a device might never end.
            Ok(entry) if !entry.file_type().is_file() && !entry.file_type().is_dir() => continue,
            Ok(entry) if is_a_table_of_marks(entry.path()) => continue,
            Ok(entry) => entry.path(),
            Err(error) => error.path().unwrap_or(folder),
        };
        // A folder stays in the list only until something is found in it.
        files.pop_if(|parent| path.starts_with(parent));
        files.push(path.to_owned());
    }
    let is_inside = |path: &Path| {
        path.canonicalize()
            .is_ok_and(|path| folder.canonicalize().is_ok_and(|folder| path.starts_with(folder)))
    };
    // Hidden files count here too. A link in the folder may also lead to an answer outside it.
    let is_an_input = |output: &&Path| {
        output.is_file()
            && !is_a_table_of_marks(output)
            && (is_inside(output) || files.iter().any(|path| is_the_output(args, path)))
    };
    if let Some(path) = args.output.as_deref().filter(is_an_input) {
        let cause =
            format!("`{}` is among the answers, and replacing it would lose it", name_of(path));
        return Err(Failure::new(cause, "give -o a new name"));
    }
    if files.is_empty() {
        return Err(Failure::new(
            format!("there is no file in `{}`", name_of(folder)),
            "name the folder that holds the answers themselves",
        ));
    }
    Ok(files)
}
