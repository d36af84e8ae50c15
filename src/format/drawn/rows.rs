//! From rows of characters to words of bits, and what the rows of one board must have in common.

use nom::Offset;

use super::alphabet::Alphabet;
use super::grammar::{self, glyph};
use super::layout::Layout;
use crate::board::Style;
use crate::cells::{Bitmap, Buffer, LiveCells};
use crate::error::{Error, Place, Result, quote};
use crate::format::bits::{RowStyle, append_row};
use crate::format::text::Line;
use crate::{Characters, Region, Remedy, limits};

/// Appends each row to `words`, starting a new word.
pub struct RowReader {
    pub words: Buffer<u64>,
    /// How many words there may come to be.
    pub expected_words: usize,
    pub alphabet: Alphabet,
    /// Unless it is given, the first row shows it.
    pub layout: Option<Layout>,
    pub blanks: Blanks,
}

/// What the spaces and the empty fields of the rows have been like.
#[derive(Default)]
pub struct Blanks {
    /// Of the first row.
    indentation: Option<usize>,
    /// The spaces between the first two cells.
    gap: Option<usize>,
    /// The first spaces that are unlike those, and so might be dead cells.
    pub uneven: Option<Place>,
    empty_fields: usize,
    /// How many rows start with one, and how many end with one.
    empty_ends: [usize; 2],
    /// The first row that has no other.
    pub empty_row: Option<Place>,
}

impl RowReader {
    pub fn new(chosen: Option<Characters>) -> Self {
        Self {
            words: Vec::new().into(),
            expected_words: (limits::CELLS / 64) as usize,
            alphabet: Alphabet::new(chosen),
            layout: None,
            blanks: Blanks::default(),
        }
    }

    /// Goes on from rows that are drawn in `.` and `*`, with nothing else on their lines.
    pub fn after_plain_rows(words: Buffer<u64>, columns: usize) -> Self {
        let cells = words.len() / columns.div_ceil(64) * columns;
        let live: usize = words.iter().map(|word| word.count_ones() as usize).sum();
        let set = (live > 0).then_some('*');
        let clear = (live < cells).then_some('.');
        Self {
            words,
            alphabet: Alphabet { chosen: None, set, clear },
            layout: Some(Layout::default()),
            blanks: Blanks { indentation: Some(0), gap: Some(0), ..Blanks::default() },
            ..Self::new(None)
        }
    }

    /// Appends a row, and gives its number of cells.
    pub fn read(&mut self, line: Line<'_>) -> Result<usize> {
        let layout = *self.layout.get_or_insert_with(|| Layout::of(line, self.alphabet.chosen));
        let Some(cells) = layout.cells(line) else {
            let help = "put one at both ends of every row, or of none";
            return Err(line.error("this row lacks a side of the frame").advise(help));
        };
        if let Some(delimiter) = layout.delimiter {
            self.blanks.indentation.get_or_insert(line.indentation());
            return self.read_fields(line, cells, delimiter);
        }
        let cells = cells.trim_ascii();
        let indentation = line.whole.offset(cells);
        if *self.blanks.indentation.get_or_insert(indentation) != indentation {
            self.blanks.uneven.get_or_insert_with(|| line.place(cells));
        }
        match self.read_by_vectors(line, cells)? {
            Some(columns) => Ok(columns),
            None => self.read_characters(line, cells),
        }
    }

    fn read_characters(&mut self, line: Line<'_>, mut rest: &str) -> Result<usize> {
        let mut columns = 0;
        loop {
            let here = rest.trim_ascii_start();
            let Ok((after, glyph)) = glyph(self.alphabet.chosen, here) else { return Ok(columns) };
            if columns > 0 {
                self.note_gap(rest.offset(here), line, rest);
            }
            let is_set = self.learn(glyph.character, line, here)?;
            for _ in 0..glyph.count {
                self.push_cell(columns, is_set)?;
                columns += 1;
            }
            rest = after;
        }
    }

    fn read_fields(&mut self, line: Line<'_>, cells: &str, delimiter: char) -> Result<usize> {
        // Any number of spaces or tabs is one delimiter, where a space is.
        let fields = cells.split(|c| c == delimiter || (delimiter == ' ' && c == '\t'));
        let mut columns = 0;
        let mut empty_fields = 0;
        let mut is_empty = false;
        for text in fields.filter(|text| delimiter != ' ' || !text.is_empty()) {
            let character = grammar::field(self.alphabet.chosen, text)
                .ok_or_else(|| not_a_field(line, text))?;
            let is_set = match character {
                Some(character) => self.learn(character, line, text.trim_ascii_start())?,
                None => false,
            };
            is_empty = character.is_none();
            empty_fields += usize::from(is_empty);
            self.blanks.empty_ends[0] += usize::from(is_empty && columns == 0);
            self.push_cell(columns, is_set)?;
            columns += 1;
        }
        self.blanks.empty_ends[1] += usize::from(is_empty);
        self.blanks.empty_fields += empty_fields;
        if empty_fields == columns {
            self.blanks.empty_row.get_or_insert_with(|| line.start());
        }
        Ok(columns)
    }

    /// Tells whether `character`, which stands at `here` in the line, is read as a set bit.
    #[inline]
    fn learn(&mut self, character: char, line: Line<'_>, here: &str) -> Result<bool> {
        self.alphabet =
            self.alphabet.with(character).map_err(|error| error.at(line.place(here)))?;
        Ok(self.alphabet.set == Some(character))
    }

    #[inline]
    pub fn push_cell(&mut self, column: usize, is_set: bool) -> Result<()> {
        if column.is_multiple_of(64) {
            self.words.grow(1, self.expected_words)?;
        }
        let last = self.words.len() - 1;
        self.words[last] |= u64::from(is_set) << (column % 64);
        Ok(())
    }

    /// `rest` is the part of the line that starts with the gap.
    fn note_gap(&mut self, gap: usize, line: Line<'_>, rest: &str) {
        if *self.blanks.gap.get_or_insert(gap) != gap || gap > 1 {
            self.blanks.uneven.get_or_insert_with(|| line.place(rest));
        }
    }

    /// Short cut: the first two different characters of a row nearly always tell all there is to
    /// know. If they do not, this changes nothing, and gives nothing.
    fn read_by_vectors(&mut self, line: Line<'_>, cells: &str) -> Result<Option<usize>> {
        let text = cells.as_bytes();
        let second = text.iter().position(|&byte| byte != text[0] && byte != b' ').unwrap_or(0);
        let learn = |alphabet: Alphabet, start: usize| {
            alphabet.with(char::from(*text.get(start).filter(|byte| byte.is_ascii())?)).ok()
        };
        let Some(alphabet) = [0, second].into_iter().try_fold(self.alphabet, learn) else {
            return Ok(None);
        };
        let spacing = text.get(1).copied().filter(|&byte| byte == b' ');
        let columns = text.len().div_ceil(1 + usize::from(spacing.is_some()));
        if !self.append_packed(text, columns, alphabet, spacing)? {
            return Ok(None);
        }
        self.alphabet = alphabet;
        if columns > 1 {
            self.note_gap(usize::from(spacing.is_some()), line, &cells[1..]);
        }
        Ok(Some(columns))
    }

    /// Short cut: appends a line that has not even been decoded, if it is `columns` cells that are
    /// drawn just like the rows so far. It tells whether it was.
    #[inline]
    pub fn read_like_the_others(&mut self, bytes: &[u8], columns: usize) -> Result<bool> {
        let Some(Layout { has_sides: false, delimiter }) = self.layout else { return Ok(false) };
        let is_space = |byte: &u8| *byte == b' ' || (*byte == b'\t' && delimiter.is_none());
        let start = bytes.iter().position(|byte| !is_space(byte));
        let last = bytes.iter().rposition(|byte| !is_space(byte));
        let (Some(start), Some(last)) = (start, last) else { return Ok(false) };
        let spacing = match (delimiter, self.blanks.gap) {
            (Some(delimiter), _) => Some(delimiter as u8),
            (None, None | Some(0)) => None,
            (None, Some(1)) => Some(b' '),
            (None, Some(2..)) => return Ok(false),
        };
        let is_row = self.blanks.indentation == Some(start)
            && self.append_packed(&bytes[start..=last], columns, self.alphabet, spacing)?;
        Ok(is_row)
    }

    #[inline]
    fn append_packed(
        &mut self,
        text: &[u8],
        columns: usize,
        alphabet: Alphabet,
        separator: Option<u8>,
    ) -> Result<bool> {
        // NUL stands for a character that is unseen or not ASCII, so the text must not hold it.
        let byte = |character: Option<char>| character.filter(char::is_ascii).unwrap_or('\0') as u8;
        let style = RowStyle { dead: byte(alphabet.clear), live: byte(alphabet.set), separator };
        Ok(memchr::memchr(0, text).is_none()
            && append_row(text, columns, style, &mut self.words, self.expected_words)?)
    }

    /// Fails if the rows so far could just as well use spaces as their dead cells.
    pub fn refuse_spaces_as_cells(&self) -> Result<()> {
        match &self.blanks.uneven {
            Some(place) if self.alphabet.clear.is_none() => {
                Err(Error::invalid("the spaces here could be dead cells, or just spaces")
                    .at(place.clone())
                    .advise("write each dead cell as `.`, or space all the rows alike")
                    .with_remedy(Remedy::NameCharacters))
            }
            _ => Ok(()),
        }
    }

    /// The rows so far, which all have `columns` cells.
    pub fn take_bitmap(&mut self, columns: usize, is_width_stated: bool) -> Result<Bitmap> {
        let mut bitmap =
            Bitmap::from_words(columns, std::mem::replace(&mut self.words, Vec::new().into()));
        let Blanks { empty_fields, empty_ends, .. } = self.blanks;
        if self.alphabet.is_inverted() {
            if empty_fields > 0 {
                let cause = "empty fields and two different characters make three kinds of cell";
                return Err(Error::invalid(cause).advise("fill in the dead cells"));
            }
            bitmap.invert();
        }
        // If all other cells are spelled out, an empty outer column is just a delimiter too many.
        let spare = empty_ends.map(|rows| usize::from(rows == bitmap.rows()));
        let is_only_spare =
            empty_fields > 0 && empty_fields == (spare[0] + spare[1]) * bitmap.rows();
        if is_only_spare && self.alphabet.clear.is_some() && !is_width_stated {
            let [left, right] = spare.map(|columns| columns as i64);
            let all = bitmap.region();
            bitmap = LiveCells::Bitmap(&bitmap).crop(Region {
                left,
                right: all.right - right,
                ..all
            })?;
            bitmap.move_to(0, 0);
        }
        Ok(bitmap)
    }

    /// How the rows are to be drawn again.
    pub fn style(&self) -> Style {
        let has_fields = self.layout.is_some_and(|layout| layout.delimiter.is_some());
        let is_spaced = has_fields || self.blanks.gap.is_some_and(|gap| gap > 0);
        let separator = is_spaced.then_some(b' ');
        Style { characters: self.alphabet.to_write(), separator, size_line: None }
    }
}

pub fn not_a_field(line: Line<'_>, text: &str) -> Error {
    Error::invalid(format!("{} is not a cell", quote(text.trim())))
        .at(line.place(text.trim_start()))
        .advise(if text == "..." || text.starts_with("np.") {
            "numpy shortens or wraps what it prints; print `array.tolist()`, or use `savetxt`"
        } else {
            "write 0 or 1, or FALSE or TRUE"
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The grammar would give the same cells, so no other test could tell.
    #[test]
    fn clean_rows_take_the_short_cuts() {
        for (first, second) in
            [("..*", "*.."), ("  o o .", "  . o . \t"), ("*", "*"), ("0,1", "1,1")]
        {
            let line = Line::new(1, 0, first);
            let columns = first.replace([' ', ','], "").len();
            let by_vectors = RowReader::new(None).read_by_vectors(line, line.text).unwrap();
            assert!(by_vectors == Some(columns) || first.contains(','));
            let mut rows = RowReader::new(None);
            rows.read(line).unwrap();
            assert!(rows.read_like_the_others(second.as_bytes(), columns).unwrap(), "{second}");
        }
    }
}
