//! Reads the boards of several inputs in turn, and names each board for its row in a table.

use std::{fmt, iter};

use life_step::Board;
use life_step::cli::failure::{Result, name_of};
use life_step::cli::source::is_standard;

use crate::input::{Input, InputOptions};

pub struct Label {
    pub name: Name,
    pub is_the_only_board: bool,
    /// The position of this board among the boards of all the inputs, counting from 0.
    pub place: u64,
}

pub enum Name {
    /// The seed of a random board, or the number of a board in the only input.
    Number(u64),
    /// A file that holds one board.
    File(String),
    /// One of several boards in a file, which is one of several files.
    InFile(String, u64),
}

impl Name {
    pub fn in_a_message(&self) -> String {
        match self {
            Self::Number(number) => format!("board {number}"),
            Self::File(_) | Self::InFile(..) => self.to_string(),
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::File(file) => f.write_str(file),
            Self::InFile(file, number) => write!(f, "{file}:{number}"),
        }
    }
}

/// The boards of all the inputs.
pub struct LabelledBoards {
    current: Option<OneInput>,
    /// The inputs after the current one. Each is opened when its turn comes.
    later: Box<dyn Iterator<Item = Result<OneInput>>>,
    pub is_one_input: bool,
    boards_given: u64,
}

impl LabelledBoards {
    pub fn new(first: Result<Input>, more: Vec<InputOptions>, is_for_terminal: bool) -> Self {
        let is_one_input = more.is_empty();
        let inputs = iter::once(first).chain(more.into_iter().map(Input::open));
        let later =
            inputs.map(move |input| Ok(OneInput::new(input?, is_one_input, is_for_terminal)));
        Self { current: None, later: Box::new(later), is_one_input, boards_given: 0 }
    }

    /// Returns the next board, or `None` at the end. This waits for a pipe if it has to.
    pub fn next(&mut self) -> Option<Result<(Board, Label)>> {
        self.advance(true)
    }

    /// Like [`LabelledBoards::next`], but returns `None` too if a pipe has no board ready.
    pub fn next_if_ready(&mut self) -> Option<Result<(Board, Label)>> {
        self.advance(false)
    }

    fn advance(&mut self, may_wait: bool) -> Option<Result<(Board, Label)>> {
        let next = self.read(may_wait)?;
        self.boards_given += 1;
        Some(next)
    }

    fn read(&mut self, may_wait: bool) -> Option<Result<(Board, Label)>> {
        loop {
            if let Some(current) = &mut self.current {
                if current.input.is_stream() && !may_wait {
                    return current.next(Input::read_if_ready, self.boards_given);
                }
                if let Some(next) = current.next(Input::read, self.boards_given) {
                    return Some(next);
                }
            }
            match self.later.next()? {
                Ok(input) => self.current = Some(input),
                Err(failure) => return Some(Err(failure)),
            }
        }
    }
}

/// The boards of one input.
struct OneInput {
    input: Input,
    /// The name of the file, or `None` if the boards are labelled only by their numbers.
    file: Option<String>,
    first_number: u64,
    is_the_only_input: bool,
    /// Whether to read ahead, to learn if the first board is the only one. Reading ahead delays the
    /// reply to a pipe, so it is done only where the result changes the output.
    looks_ahead: bool,
    boards_given: u64,
    /// The second board, if it was read only to see that there is one.
    second: Option<Result<Board>>,
    has_failed: bool,
}

impl OneInput {
    fn new(input: Input, is_the_only_input: bool, is_for_terminal: bool) -> Self {
        let path = input.path().filter(|path| !is_standard(path) || !is_the_only_input);
        Self {
            file: path.map(name_of),
            first_number: input.next_seed().unwrap_or(1),
            is_the_only_input,
            looks_ahead: path.is_some() || is_for_terminal,
            boards_given: 0,
            second: None,
            has_failed: false,
            input,
        }
    }

    /// Returns the next board, with `place` in its label. `read` is [`Input::read`] or
    /// [`Input::read_if_ready`]. Returns `None` if `read` finds no board, and after an error.
    fn next(
        &mut self,
        read: fn(&mut Input) -> Result<Option<Board>>,
        place: u64,
    ) -> Option<Result<(Board, Label)>> {
        if self.has_failed {
            return None;
        }
        let board = self.second.take().or_else(|| read(&mut self.input).transpose())?;
        self.has_failed = board.is_err();
        Some(board.map(|board| (board, self.next_label(place))))
    }

    fn next_label(&mut self, place: u64) -> Label {
        let index = self.boards_given;
        self.boards_given += 1;
        let mut is_alone = false;
        if index == 0 && self.looks_ahead {
            self.second = self.input.read().transpose();
            is_alone = self.second.is_none();
        }
        let name = match &self.file {
            Some(file) if is_alone => Name::File(file.clone()),
            Some(file) if !self.is_the_only_input => Name::InFile(file.clone(), index + 1),
            Some(_) | None => Name::Number(self.first_number + index),
        };
        Label { name, is_the_only_board: is_alone && self.is_the_only_input, place }
    }
}
