//! Finds the boards in a program's output, among its prompts, labels, rulers and frames.
//!
//! The judge knows the size of the task. So a board of R × C cells is a run of R lines that give C
//! cells each, in two characters.
//!
//! 1. [`lines`] cuts the text into lines, with the help of [`escapes`] and [`lists`].
//! 2. [`row`] reads the cells of one line.
//! 3. [`decoration`] tells rows from the frames, rulers and prompts that look like them.
//! 4. [`boards`] joins the rows into boards, and gives each its [`heading`].
//! 5. [`misfit`] says why a run of another size may be an odd drawing, and not a wrong answer.
//!
//! Golly's formats do not draw every cell, so [`patterns`] hands them to a [`Reader`].

mod boards;
mod decoration;
mod escapes;
mod heading;
mod lines;
mod lists;
mod misfit;
mod patterns;
mod row;

use std::io::{BufRead, Read};

use super::pick::{Found, LATER_BOARDS};
use super::{Answer, Solution};
use crate::error::{Error, Result};
use crate::format::syntax;
use crate::{Edges, Format, Reader};
use lines::Line;
use row::Alphabet;

/// The maximum number of bytes that are searched for boards among other text. A longer input is
/// read as a stream, and must hold nothing but boards.
const SEARCHED_BYTES: usize = 1 << 24;
/// Each line counts as this many bytes more, because the search needs memory for every line.
const BYTES_OF_A_LINE: usize = 16;

/// What is known before the output is read.
struct Search<'a> {
    solution: &'a Solution,
    /// The rows and columns of a board. `None` on the open plane, where any size may be right.
    size: Option<(usize, usize)>,
    alphabet: Alphabet,
    /// The reader whose settings apply.
    reader: &'a Reader<'a>,
}

impl Solution {
    /// Reads an input, and returns the board in it that is to be judged. There may be prompts,
    /// remarks, a copy of the task and other generations around that board.
    ///
    /// The answer is right if its boards are true generations, in order, and include the one that
    /// was asked for. It is also right if its last board is right. Otherwise this returns a board
    /// that is wrong. Reading stops soon after the generation that was asked for, so the input may
    /// be endless.
    ///
    /// Fails if the input cannot be read, if the board that is to be judged cannot be read, or if
    /// `reader` has already been read from.
    pub fn find_answer(&self, mut reader: Reader<'_>) -> Result<Answer> {
        let mut input = reader.take_text()?;
        let extent = self.result.extent();
        let is_finite = self.result.edges() != Edges::Open;
        let search = Search {
            solution: self,
            size: is_finite.then(|| (extent.rows() as usize, extent.columns() as usize)),
            alphabet: Alphabet { chosen: reader.overrides.characters },
            reader: &reader.sibling(std::io::empty()),
        };
        let mut text = String::new();
        let mut lines = 0;
        // The input may be endless, so the text is searched while it grows. A shorter text than
        // this cannot draw enough boards to end the search.
        let mut next_search = extent.area().saturating_mul(LATER_BOARDS as u128);
        while text.len() + lines * BYTES_OF_A_LINE < SEARCHED_BYTES {
            if input.read_line(&mut text)? == 0 {
                return self.pick(search.boards_in(&text))?.answer;
            }
            lines += 1;
            if text.len() as u128 >= next_search {
                // Waiting for a quarter more text keeps the time of all the searches linear.
                next_search = (text.len() + text.len() / 4) as u128;
                let pick = self.pick(search.boards_in(&text))?;
                if pick.is_final {
                    return pick.answer;
                }
            }
        }
        let stream = reader.sibling(text.as_bytes().chain(input)).rule(self.result.rule());
        self.pick(Answer::all_of(stream.series()).map(Found::from))?.answer
    }
}

impl Search<'_> {
    /// Returns the boards of a text, in order. If there is none, the only item says why.
    fn boards_in(&self, text: &str) -> Vec<Found> {
        let lines = self.lines(text);
        let found = self.boards(&lines);
        let fits = |board: &Answer| board.wrong_size(&self.solution.result).is_none();
        let has_fitting = found.iter().flat_map(|found| &found.board).any(fits);
        if has_fitting && self.size.is_some() {
            return found;
        }
        // The reader knows more ways to write a board, but only in a text that holds nothing else.
        let whole = self.read(text);
        let is_better = match &whole {
            Ok(whole) if has_fitting => whole.board.format() == Format::Cells,
            Ok(whole) => fits(whole),
            Err(_) => false,
        };
        if is_better && !is_only_a_number(text) {
            return vec![whole.into()];
        }
        if found.is_empty() { vec![without_rows(text, &lines, whole).into()] } else { found }
    }
}

/// Returns the answer for a text in which no run of rows was found. `whole` is what the reader made
/// of that text: an error, or a board that does not fit the task.
fn without_rows(text: &str, lines: &[Line<'_>], whole: Result<Answer>) -> Result<Answer> {
    /// A count may follow a title and a prompt. A longer text is more likely to be a drawing.
    const LINES_OF_A_COUNT: usize = 3;
    let Some(last) = lines.iter().rfind(|line| !line.is_blank()) else {
        return Err(Error::invalid("the answer is empty"));
    };
    let is_count = last.text.split_whitespace().next_back().is_some_and(is_only_a_number)
        && !heading::is_heading(&last.text)
        && lines.iter().filter(|line| !line.is_blank()).count() <= LINES_OF_A_COUNT;
    if is_only_a_number(text) || (is_count && whole.is_err()) {
        let cause = "the answer is a number, and not a board; compare it with `life-step --stats`";
        return Err(Error::invalid(cause));
    }
    let has_odd_spaces = |line: &&Line<'_>| line.text.starts_with(' ') || line.text.contains("  ");
    match lines.iter().find(has_odd_spaces) {
        Some(line) if whole.is_ok() => Err(misfit::hidden_dead_cells(line)),
        Some(_) | None => whole,
    }
}

fn is_only_a_number(text: &str) -> bool {
    syntax::size(text.trim()).is_some_and(|numbers| numbers.len() == 1)
}
