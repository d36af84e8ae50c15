//! Finds the boards in the text of an answer. A [`Run`] then picks the answer among them.

use std::io::{self, Read};

use super::run::Run;
use super::{Answer, Solution};
use crate::board::Space;
use crate::error::{Error, Result};
use crate::format::{Excerpt, Page};
use crate::{Board, Edges, ErrorKind, Feature, Reader, Region, Remedy};

/// The maximum number of bytes that are buffered and searched for boards among other text. A longer
/// input is read as a stream, and must hold nothing but boards.
const SEARCHED_BYTES: usize = 1 << 24;
/// The size of one read, which is enough to empty a pipe's buffer.
const BLOCK_BYTES: usize = 1 << 16;

impl Solution {
    /// Reads an input, and returns the answer in it. There may be prompts, remarks and a copy of
    /// the task around the answer.
    ///
    /// If the input has several generations, this returns the generation that was asked for. It
    /// finds that generation by its counter, or else by its position among the boards. Reading
    /// stops soon after that generation, so the input may be endless.
    ///
    /// Fails if the input cannot be read, if no valid board is found in it, or if `reader` has
    /// already been read from.
    pub fn find_answer(&self, mut reader: Reader<'_>) -> Result<Answer> {
        let mut input =
            reader.take_input().ok_or_else(|| Error::invalid("there is no board left"))?;
        let mut text = Vec::new();
        let mut block = vec![0; BLOCK_BYTES];
        // The first search waits for this many bytes, since a shorter text cannot hold both the
        // answer and another board after it.
        let mut next_search = self.result.extent().area().saturating_mul(2);
        while text.len() < SEARCHED_BYTES {
            match input.read(&mut block) {
                Ok(0) => return self.answer_in(&reader, &text),
                Ok(length) => text.extend(&block[..length]),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(error.into()),
            }
            let whole_lines = memchr::memrchr(b'\n', &text).map_or(0, |end| end + 1);
            if whole_lines as u128 >= next_search {
                // The next search waits until the text is a quarter longer. That keeps the total
                // time of all the searches linear.
                next_search = (whole_lines + whole_lines / 4 + 1) as u128;
                let answer = self.answer_in(&reader, &text[..whole_lines]).ok();
                if let Some(answer) = answer.filter(|answer| answer.is_followed_by_more) {
                    return Ok(answer);
                }
            }
        }
        self.choose(self.boards_of(reader.sibling(text.chain(input)).rule(self.result.rule())))
    }

    /// Returns the answer in a buffered text. `like` is the reader whose settings are used.
    fn answer_in(&self, like: &Reader<'_>, text: &[u8]) -> Result<Answer> {
        let whole = self.choose(self.read(like, text));
        let is_plain = |whole: &Answer| whole.counter.is_some() || !whole.has_other_text;
        if whole.as_ref().is_ok_and(|whole| self.is_well_formed(whole) && is_plain(whole)) {
            return whole;
        }
        let Ok(page) = Page::new(text, like.chosen_characters(), self.result.extent().size())
        else {
            return whole;
        };
        if let Some(answer) = self.answer_among_parts(&page, like) {
            return answer;
        }
        match (self.last_boards(&page, like), whole) {
            (Some(Ok(boards)), _) if self.are_well_formed(&boards) => {
                self.choose(boards.into_iter().map(Ok))
            }
            (_, Err(error)) if error.remedy() == Some(Remedy::FillInput) => {
                Err(Error::invalid("the answer is empty"))
            }
            // No board has the right size. Return a board of another size, or else the likeliest
            // error.
            (_, Ok(mut whole)) => {
                whole.take_counter_from(&page);
                Ok(whole)
            }
            (Some(boards), Err(_)) => self.choose(boards?.into_iter().map(Ok)),
            (None, error) => error,
        }
    }

    /// Picks the answer from a page (a text of boards and other lines) that has several boards. The
    /// page is split into parts. Returns `None` unless a board of the right size comes before the
    /// last part.
    fn answer_among_parts(&self, page: &Page, like: &Reader<'_>) -> Option<Result<Answer>> {
        let is_open = self.result.edges() == Edges::Open;
        let mut parts =
            page.split(if is_open { 1 } else { self.result.extent().rows() }).peekable();
        let mut run = Run::new(self);
        while let Some(part) = parts.next().filter(|_| !run.is_decided()) {
            let is_last = parts.peek().is_none();
            if is_last && run.is_empty() {
                return None;
            }
            let boards = match self.last_boards(&part, like) {
                Some(Ok(boards)) if self.are_well_formed(&boards) => boards,
                // If no earlier board is the answer, the last board is taken as the answer, even if
                // it is malformed or has the wrong size.
                Some(faulty) if is_last && !run.has_answer() && part.is_like_a_board() => {
                    let answer = faulty.and_then(|boards| self.choose(boards.into_iter().map(Ok)));
                    return Some(answer.map(Answer::among_other_text));
                }
                Some(_) | None => continue,
            };
            if let Err(error) = boards.into_iter().try_for_each(|board| run.add(board)) {
                return Some(Err(error));
            }
        }
        Some(run.finish().map(Answer::among_other_text))
    }

    /// Returns the boards at the end of the page. There may be several ways to cut them out of the
    /// text. This takes the first way that gives the right size, or else the likeliest way. Returns
    /// `None` if the page has no rows.
    fn last_boards(&self, page: &Page, like: &Reader<'_>) -> Option<Result<Vec<Answer>>> {
        // If a program draws dead cells as spaces, it prints only spaces once every cell has died.
        let blank = page.blank_board().map(|text| Excerpt {
            text,
            is_partial: false,
            has_added_size: false,
        });
        let mut likeliest = None;
        for Excerpt { text, is_partial, has_added_size } in
            blank.into_iter().chain(page.last_board())
        {
            let mut like = like.sibling(io::empty());
            like.overrides.is_width_first &= !has_added_size;
            let mark = |board: Answer| if is_partial { board.among_other_text() } else { board };
            let mut boards: Result<Vec<Answer>> =
                self.read(&like, text.as_bytes()).map(|board| board.map(mark)).collect();
            if let Ok([only]) = boards.as_deref_mut() {
                only.take_counter_from(page);
            }
            if boards.as_ref().is_ok_and(|boards| self.are_well_formed(boards)) {
                return Some(boards);
            }
            likeliest.get_or_insert(boards);
        }
        likeliest
    }

    fn choose(&self, boards: impl Iterator<Item = Result<Answer>>) -> Result<Answer> {
        let mut run = Run::new(self);
        for board in boards {
            run.add(board?)?;
            if run.is_decided() {
                break;
            }
        }
        run.finish()
    }

    /// Whether a board has the right size, and was read without a warning.
    fn is_well_formed(&self, answer: &Answer) -> bool {
        answer.wrong_size(&self.result).is_none() && answer.warning.is_none()
    }

    fn are_well_formed(&self, boards: &[Answer]) -> bool {
        boards.iter().all(|board| self.is_well_formed(board))
    }

    /// Returns the boards of a text that holds nothing else.
    fn read(&self, like: &Reader<'_>, text: &[u8]) -> impl Iterator<Item = Result<Answer>> {
        let mut boards = self.boards_of(like.sibling(text)).peekable();
        let has_unknown_rule =
            matches!(boards.peek(), Some(Err(error)) if error.kind() == ErrorKind::Unsupported);
        // The answer states a rule that is not supported. Its cells can still be judged, so the
        // text is read again with the task's rule.
        if has_unknown_rule {
            boards = self.boards_of(like.sibling(text).rule(self.result.rule())).peekable();
        }
        boards.map(move |answer| {
            let answer = answer?;
            let board = &answer.board;
            let states_another =
                board.format().holds(Feature::Rule) && board.rule != self.result.rule;
            Ok(Answer { has_other_rule: has_unknown_rule || states_another, ..answer })
        })
    }

    fn boards_of(&self, reader: Reader<'_>) -> impl Iterator<Item = Result<Answer>> {
        Answer::all_of(reader).flat_map(|answer| {
            match answer.and_then(|answer| self.unstack(answer)) {
                Ok(answers) => answers.into_iter().map(Ok).collect(),
                Err(error) => vec![Err(error)],
            }
        })
    }

    /// Splits a tall board into generations. Several generations look like one tall board if
    /// nothing is printed between them. The board is split only if it starts with the task, or if
    /// its second part is one step after its first. Otherwise it is returned whole.
    fn unstack(&self, tall: Answer) -> Result<Vec<Answer>> {
        let task = self.start.board();
        let (rows, columns) = task.extent().size();
        let (Space::Finite(_, topology), Space::Finite(..)) = (&task.space, &tall.board.space)
        else {
            return Ok(vec![tall]);
        };
        let (all_rows, width) = tall.board.extent().size();
        let count = all_rows / rows;
        // With three frames or more, extra rows at the end are allowed, because an animation may
        // have been cut off in the middle of a frame.
        if width != columns || !(all_rows == 2 * rows || count > 2) {
            return Ok(vec![tall]);
        }
        let part = |index: u64| -> Result<Answer> {
            let region = Region::sized(((index * rows).into(), 0), rows.into(), columns.into())?;
            let mut bitmap = tall.board.cells().crop(region)?;
            bitmap.move_to(0, 0);
            let board = Board { rule: task.rule, ..Board::of(Space::Finite(bitmap, *topology)) };
            Ok(Answer { counter: tall.counter.clone().filter(|_| index == 0), ..Answer::of(board) })
        };
        let (first, second) = (part(0)?, part(1)?);
        let is_run = first.has_cells_of(task)?
            || (first.board.population() > 0 && self.is_step(&first, &second)?);
        if is_run { (0..count).map(part).collect() } else { Ok(vec![tall]) }
    }
}
