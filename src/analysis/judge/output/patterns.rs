//! Patterns in Golly's formats, which a [`Reader`] reads once they are cut out.

use super::Search;
use super::lines::Line;
use crate::analysis::judge::Answer;
use crate::error::Result;
use crate::format::syntax::signature;
use crate::{ErrorKind, Format, Reader, Rule};

/// The letters that may be cells in these formats. A line with any other letter is not part of a
/// pattern, unless it is a comment.
const CELL_LETTERS: &str = "boxyAOX";

/// Returns the number of lines of the pattern that starts at the first of `lines`. Returns `None`
/// unless that line is a signature such as `#Life 1.06`, or the header of RLE that ends in `!`.
pub fn length(lines: &[Line<'_>]) -> Option<usize> {
    let (first, below) = lines.split_first()?;
    let format = signature(first.text.trim())?;
    let mut body = below.iter().take_while(|line| {
        let mut cells = line.text.chars().take_while(|&c| c != '!');
        let is_prose = cells.any(|c| c.is_alphabetic() && !CELL_LETTERS.contains(c));
        signature(line.text.trim()).is_none() && (is_comment(line) || !is_prose)
    });
    if format == Format::Rle {
        return Some(body.position(|line| !is_comment(line) && line.text.contains('!'))? + 2);
    }
    Some(body.count() + 1)
}

pub fn is_comment(line: &Line<'_>) -> bool {
    let tag = line.text.trim().strip_prefix('#');
    tag.is_some_and(|tag| tag.starts_with(char::is_alphabetic))
}

impl Search<'_> {
    /// Reads the lines of one pattern.
    pub fn pattern(&self, lines: &[Line<'_>]) -> Result<Answer> {
        let text: String = lines.iter().flat_map(|line| [&line.text, "\n"]).collect();
        // After an error, blank lines take the place of the text above, so that the message has the
        // right line number.
        let above = lines.first().map_or(0, |first| first.number as usize - 1);
        self.read(&text).or_else(|_| self.read(&("\n".repeat(above) + &text)))
    }

    /// Reads a text that holds one board, and nothing else.
    pub fn read(&self, text: &str) -> Result<Answer> {
        let reader = || self.reader.sibling(text.as_bytes());
        let single = |mut reader: Reader<'_>| Ok(Answer::read_by(reader.single()?, &reader));
        let rule = self.solution.result.rule();
        match single(reader()) {
            Ok(answer) => {
                // Kata, grid and plaintext may leave out any rule, but Golly's formats then mean Conway's.
                let states_rule = answer.board.rule != Rule::CONWAY
                    || matches!(
                        answer.board.format(),
                        Format::Rle | Format::Life105 | Format::Macrocell
                    );
                Ok(Answer { has_other_rule: states_rule && answer.board.rule != rule, ..answer })
            }
            // The cells can be judged even if the answer states a rule that is not supported.
            Err::<_, crate::Error>(error) if error.kind() == ErrorKind::Unsupported => {
                Ok(Answer { has_other_rule: true, ..single(reader().rule(rule))? })
            }
            Err(error) => Err(error),
        }
    }
}
