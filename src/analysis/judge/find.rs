//! Finding the answer in what someone handed in.

use std::cell::LazyCell;
use std::io::Read;

use super::{Answer, Solution};
use crate::board::Space;
use crate::error::{Error, Result};
use crate::format::{Excerpt, Page};
use crate::{Board, Edges, ErrorKind, Feature, Reader, Region, Remedy};

/// A longer input is read as it streams by, and must hold nothing but boards.
const SEARCHED_BYTES: u64 = 1 << 24;

impl Solution {
    /// The last board of an input that has not been read yet. Prompts, remarks and an echo of the
    /// task may stand round it.
    pub fn find_answer(&self, mut reader: Reader<'_>) -> Result<Answer> {
        let mut input =
            reader.take_input().ok_or_else(|| Error::invalid("there is no board left"))?;
        let mut text = Vec::new();
        input.by_ref().take(SEARCHED_BYTES).read_to_end(&mut text)?;
        if text.len() as u64 == SEARCHED_BYTES {
            return Answer::last_of(reader.sibling(text.chain(input)).rule(self.result.rule()));
        }

        let size = self.result.extent().size();
        let page = LazyCell::new(|| Page::new(&text, reader.chosen_characters(), size).ok());
        let mut answer = match self.read(&reader, &text) {
            Ok(whole) if self.is_settled(&whole) => whole,
            Err(error) if error.remedy() == Some(Remedy::FillInput) => self.blank(&text)?,
            whole => match &*page {
                Some(page) => self.search(page, &reader, whole)?,
                None => whole?,
            },
        };
        if answer.counter.is_none() && answer.has_other_text {
            answer.counter = page.as_ref().and_then(Page::counter);
        }
        Ok(answer)
    }

    fn is_settled(&self, answer: &Answer) -> bool {
        answer.wrong_size(&self.result).is_none() && answer.warning.is_none()
    }

    /// A program that draws dead cells as spaces prints nothing else when all have died.
    fn blank(&self, text: &[u8]) -> Result<Answer> {
        let text = String::from_utf8_lossy(text);
        let (rows, columns) = self.result.extent().size();
        let is_row = |line: &str| line.len() as u64 >= columns;
        if text.lines().filter(|line| is_row(line)).count() as u64 != rows {
            return Err(Error::invalid("the answer is empty"));
        }
        let drawn = format!("{}\n", ".".repeat(columns as usize)).repeat(rows as usize);
        Answer::last_of(Reader::new(drawn.as_bytes()))
    }

    /// `whole` is what came of reading all of the page.
    fn search(&self, page: &Page, reader: &Reader<'_>, whole: Result<Answer>) -> Result<Answer> {
        let mut likeliest = None;
        for Excerpt { text, is_partial } in page.last_board() {
            let found = self.read(reader, text.as_bytes()).map(|answer| Answer {
                has_other_text: answer.has_other_text || is_partial,
                ..answer
            });
            if found.as_ref().is_ok_and(|found| self.is_settled(found)) {
                return found;
            }
            likeliest.get_or_insert(found);
        }
        // Failing a board of the right size, any board will do, or else the likeliest error.
        whole.or_else(|error| likeliest.unwrap_or(Err(error)))
    }

    fn read(&self, like: &Reader<'_>, text: &[u8]) -> Result<Answer> {
        let answer = match Answer::last_of(like.sibling(text)) {
            // The cells can be judged all the same.
            Err(error) if error.kind() == ErrorKind::Unsupported => {
                let answer = Answer::last_of(like.sibling(text).rule(self.result.rule()))?;
                Answer { has_other_rule: true, ..answer }
            }
            answer => answer?,
        };
        let has_other_rule =
            answer.board.format().holds(Feature::Rule) && answer.board.rule() != self.result.rule();
        self.without_echo(Answer {
            has_other_rule: answer.has_other_rule || has_other_rule,
            ..answer
        })
    }

    /// Rows that follow an echo of the task with nothing between them look like one tall board.
    fn without_echo(&self, mut answer: Answer) -> Result<Answer> {
        let task = self.start.board();
        let top = task.extent();
        let is_twice_as_tall =
            answer.board.extent().size() == (top.rows().saturating_mul(2), top.columns());
        if let Space::Finite(_, topology) = answer.board.space
            && task.edges() != Edges::Open
            && is_twice_as_tall
            && answer.board.cells().crop(top)?.words() == task.cells().crop(top)?.words()
        {
            let bottom = Region { top: top.bottom + 1, ..answer.board.extent() };
            let mut bitmap = answer.board.cells().crop(bottom)?;
            bitmap.move_to(0, 0);
            answer.board = Board { space: Space::Finite(bitmap, topology), ..answer.board };
            answer.has_other_text = true;
        }
        Ok(answer)
    }
}
