//! From rows of characters to words of bits, and what the rows of one board must have in common.

use super::alphabet::Alphabet;
use super::grammar::spaced_glyph;
use super::pack::{Spacing, pack};
use crate::board::Style;
use crate::cells::Buffer;
use crate::error::{Error, Place, Result};
use crate::format::input::Line;
use crate::limits;

/// Appends each row to `words`, 64 cells to a word, starting a new word.
pub struct RowReader {
    pub words: Buffer<u64>,
    /// How many words there may come to be.
    pub expected_words: usize,
    alphabet: Alphabet,
    /// Of the first row.
    indentation: Option<usize>,
    /// The spaces between the first two cells.
    gap: Option<usize>,
    /// The first spaces that are unlike those, and so might be dead cells.
    uneven_spaces: Option<Place>,
}

impl Default for RowReader {
    fn default() -> Self {
        Self {
            words: Vec::new().into(),
            expected_words: (limits::CELLS / 64) as usize,
            alphabet: Alphabet::default(),
            indentation: None,
            gap: None,
            uneven_spaces: None,
        }
    }
}

impl RowReader {
    /// Appends a row, and gives its number of cells.
    pub fn read(&mut self, line: Line<'_>) -> Result<usize> {
        if *self.indentation.get_or_insert(line.indentation()) != line.indentation() {
            self.uneven_spaces.get_or_insert_with(|| line.start());
        }
        match self.read_by_vectors(line)? {
            Some(columns) => Ok(columns),
            None => self.read_by_grammar(line),
        }
    }

    fn read_by_grammar(&mut self, line: Line<'_>) -> Result<usize> {
        let mut rest = line.text;
        let mut columns = 0;
        while !rest.is_empty() {
            let here = rest.trim_ascii_start();
            let (after, (gap, glyph)) = spaced_glyph(rest).map_err(|_| not_a_cell(line, here))?;
            if columns > 0 {
                self.note_gap(gap.len(), line, rest);
            }
            self.alphabet =
                self.alphabet.with(glyph).map_err(|error| error.at(line.place(here)))?;
            for _ in 0..glyph.count {
                self.push_cell(columns, glyph.live)?;
                columns += 1;
            }
            rest = after;
        }
        Ok(columns)
    }

    fn push_cell(&mut self, column: usize, live: bool) -> Result<()> {
        if column.is_multiple_of(64) {
            self.words.grow(1, self.expected_words)?;
        }
        let last = self.words.len() - 1;
        self.words[last] |= u64::from(live) << (column % 64);
        Ok(())
    }

    /// `rest` is the part of the line that starts with the gap.
    fn note_gap(&mut self, gap: usize, line: Line<'_>, rest: &str) {
        if *self.gap.get_or_insert(gap) != gap || gap > 1 {
            self.uneven_spaces.get_or_insert_with(|| line.place(rest));
        }
    }

    /// Short cut: the first two different characters of a row nearly always tell all there is to
    /// know. If they do not, this changes nothing, and gives nothing.
    fn read_by_vectors(&mut self, line: Line<'_>) -> Result<Option<usize>> {
        let text = line.text.as_bytes();
        let second = text.iter().position(|&byte| byte != text[0] && byte != b' ').unwrap_or(0);
        let learn = |alphabet: Alphabet, start: usize| {
            let (_, (_, glyph)) = spaced_glyph(line.text.get(start..)?).ok()?;
            alphabet.with(glyph).ok()
        };
        let Some(alphabet) = [0, second].into_iter().try_fold(self.alphabet, learn) else {
            return Ok(None);
        };
        let spacing = if text.get(1) == Some(&b' ') { Spacing::Spaced } else { Spacing::Tight };
        let columns = spacing.columns(text.len());
        if !self.append_packed(text, columns, alphabet, spacing)? {
            return Ok(None);
        }
        self.alphabet = alphabet;
        if columns > 1 {
            self.note_gap(spacing.gap(), line, &line.text[1..]);
        }
        Ok(Some(columns))
    }

    /// Short cut: appends a line that has not even been decoded, if it is `columns` cells that are
    /// drawn just like the rows so far. It tells whether it was.
    #[inline]
    pub fn read_like_the_others(&mut self, bytes: &[u8], columns: usize) -> Result<bool> {
        let is_space = |byte: &u8| matches!(byte, b' ' | b'\t');
        let start = bytes.iter().position(|byte| !is_space(byte));
        let last = bytes.iter().rposition(|byte| !is_space(byte));
        let (Some(start), Some(last)) = (start, last) else { return Ok(false) };
        let spacing = match self.gap {
            None | Some(0) => Spacing::Tight,
            Some(1) => Spacing::Spaced,
            Some(2..) => return Ok(false),
        };
        let is_indented_alike = self.indentation == Some(start);
        Ok(is_indented_alike
            && self.append_packed(&bytes[start..=last], columns, self.alphabet, spacing)?)
    }

    #[inline]
    fn append_packed(
        &mut self,
        text: &[u8],
        columns: usize,
        alphabet: Alphabet,
        spacing: Spacing,
    ) -> Result<bool> {
        if text.len() != spacing.length(columns) {
            return Ok(false);
        }
        let length = self.words.len();
        let words = self.words.grow(columns.div_ceil(64), self.expected_words)?;
        let is_row = pack(text, alphabet, spacing, words);
        if !is_row {
            self.words.truncate(length);
        }
        Ok(is_row)
    }

    /// Fails if the rows so far could just as well use spaces as their dead cells.
    pub fn refuse_spaces_as_cells(&self) -> Result<()> {
        match &self.uneven_spaces {
            Some(place) if self.alphabet.dead.is_none() => {
                Err(Error::invalid("the spaces here could be dead cells, or just spaces")
                    .at(place.clone())
                    .advise("write each dead cell as `.`, or space all the rows alike"))
            }
            _ => Ok(()),
        }
    }

    /// How the rows were drawn.
    pub fn style(&self) -> Style {
        let (live, dead) = self.alphabet.completed();
        Style { live, dead, spaced: self.gap.is_some_and(|gap| gap > 0), size_line: false }
    }
}

fn not_a_cell(line: Line<'_>, rest: &str) -> Error {
    let help = if rest.starts_with(['–', '—']) {
        "a word processor made this dash out of one or more `-`; type them again"
    } else {
        "a live cell is one of `* o O x X # @ 1`, and a dead cell one of `. 0 - _`"
    };
    line.unexpected(rest).advise(help)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The grammar would give the same cells, so no other test could tell.
    #[test]
    fn clean_rows_take_the_short_cuts() {
        for (first, second) in [("..*", "*.."), ("  o o .", "  . o . \t"), ("*", "*")] {
            let line = Line::new(1, 0, first);
            let columns = first.replace(' ', "").len();
            assert_eq!(RowReader::default().read_by_vectors(line).unwrap(), Some(columns));
            let mut rows = RowReader::default();
            rows.read(line).unwrap();
            assert!(rows.read_like_the_others(second.as_bytes(), columns).unwrap(), "{second}");
        }
    }
}
