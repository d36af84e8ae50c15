//! The boards of one input file.

use std::path::Path;

use life_step::Board;
use life_step::cli::failure::Result;
use life_step::cli::source::{Source, is_standard};

use super::label::{Label, Labelled, Name};
use crate::args::{Args, Column};
use crate::job::{Job, Task};

pub struct InputFile<'a> {
    job: &'a Job<'a>,
    path: &'a Path,
    pub source: Source,
    boards_read: u64,
}

impl<'a> InputFile<'a> {
    pub fn open(job: &'a Job, path: &'a Path) -> Result<Self> {
        let mut source = Source::open(path, job.args.board_flags)?;
        if let Some(format) = job.args.from {
            source.reader = source.reader.format(format);
        }
        if matches!(job.task, Task::Stats) {
            source.reader = source.reader.series();
        }
        if source.is_stream && job.takes_several() {
            // The reader then returns each board as soon as it is complete.
            source.reader = source.reader.live();
        }
        Ok(Self { job, path, source, boards_read: 0 })
    }

    /// Returns the next board, or `None` at the end of the file.
    pub fn read(&mut self) -> Result<Option<Labelled<'a>>> {
        let board = if self.job.takes_several() {
            self.source.next_board()?
        } else {
            (self.boards_read == 0).then(|| self.source.only_board()).transpose()?
        };
        let Some(board) = board else { return Ok(None) };
        check_last_board(self.job.args, &self.source, &board)?;
        self.boards_read += 1;
        Ok(Some((board, self.label())))
    }

    /// Returns the label of the board that was read last.
    fn label(&mut self) -> Label<'a> {
        let Args { identify, census, columns, more_files, .. } = self.job.args;
        let is_the_only_file = more_files.is_empty();
        let is_named = !(is_the_only_file && is_standard(self.path));
        let shows_the_name = is_named && (*identify || *census || columns.contains(&Column::Board));
        // Looking for a second board delays the reply to a pipe, so it is done only if the output
        // depends on the answer.
        let is_alone = self.boards_read == 1
            && (shows_the_name || self.job.may_use_words())
            && self.source.is_at_end();
        let name = if is_named && is_alone {
            Name::File(self.path)
        } else if is_the_only_file {
            Name::Number(self.boards_read)
        } else {
            Name::InFile(self.path, self.boards_read)
        };
        Label::new(name, is_alone && is_the_only_file)
    }
}

/// Prints the warnings about the board that was read last. Fails if -o would replace the board's
/// file, and lose the marks of LifeHistory.
pub fn check_last_board(args: &Args, source: &Source, board: &Board) -> Result<()> {
    source.protect_marks(board, args.output.as_deref())?;
    if !args.quiet {
        source.pass_on_warnings();
    }
    Ok(())
}
