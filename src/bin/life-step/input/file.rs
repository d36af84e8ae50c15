//! The boards of one input file.

use std::path::Path;

use life_step::Board;
use life_step::cli::failure::{Failure, Result};
use life_step::cli::files::is_standard;
use life_step::cli::losses::Losses;
use life_step::cli::source::Source;

use super::label::{Label, Labelled, Name};
use crate::args::{Args, Column};
use crate::job::{Job, Task, is_the_output};

pub struct InputFile<'a> {
    job: &'a Job<'a>,
    path: &'a Path,
    pub source: Source,
    /// Whether -o names this file.
    is_replaced: bool,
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
        Ok(Self { job, path, source, is_replaced: is_the_output(job.args, path), boards_read: 0 })
    }

    /// Returns the next board, or `None` at the end of the file.
    pub fn read(&mut self) -> Result<Option<Labelled<'a>>> {
        let board = if self.job.takes_several() {
            self.source.next_board()?
        } else {
            (self.boards_read == 0).then(|| self.source.only_board()).transpose()?
        };
        let Some(board) = board else { return Ok(None) };
        if self.is_replaced {
            self.refuse_loss(&board)?;
        }
        if !self.job.args.quiet {
            self.source.pass_on_warnings();
        }
        self.boards_read += 1;
        Ok(Some((board, self.label())))
    }

    /// Fails if something that this file holds would not be written back.
    fn refuse_loss(&self, board: &Board) -> Result<()> {
        let Task::Write(format) = self.job.task else { return Ok(()) };
        let Args { board_flags, bare, .. } = *self.job.args;
        let Some(what) = Losses::of(board, format.for_board(board), board_flags, bare).first()
        else {
            return Ok(());
        };
        Err(Failure::new(
            format!("replacing `{}` would lose {what}", self.source.name),
            "give -o a new name",
        ))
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
        Label { name, is_the_only_board: is_alone && is_the_only_file }
    }
}
