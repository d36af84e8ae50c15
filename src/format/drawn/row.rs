//! From one row of characters or fields to words of bits.

use std::collections::BTreeSet;

use nom::Offset;

use super::alphabet::Alphabet;
use super::classify::Layout;
use super::grammar::{self, glyph};
use crate::board::Style;
use crate::cells::{Bitmap, Buffer};
use crate::error::{Error, Place, Result, quote};
use crate::format::bits::{RowStyle, append_row};
use crate::format::text::Line;
use crate::{Characters, Remedy, limits};

/// Appends rows to `words` as bits. Each row starts a new word.
pub struct RowReader {
    pub words: Buffer<u64>,
    /// An estimate of the final length of `words`.
    pub final_words: usize,
    pub alphabet: Alphabet,
    pub layout: Layout,
    pub blanks: Blanks,
    /// The text of the first field that was read as a clear bit, and of the first that was read as
    /// a set bit.
    spellings: [Option<String>; 2],
    /// The different characters of the board, collected once a bad character has been found.
    /// [`RowReader::check_advice`] counts them.
    characters_at_fault: BTreeSet<char>,
}

/// What has been seen of the spaces and the empty fields in the rows.
#[derive(Default)]
pub struct Blanks {
    /// The indentation of the first row.
    indentation: Option<usize>,
    /// The number of spaces between the first two cells.
    gap: Option<usize>,
    /// The first place with spaces that might be dead cells: the indentation or a gap differs from
    /// the first one, or a gap is wider than one space.
    pub uneven: Option<Place>,
    empty_fields: usize,
    /// How many rows start with an empty field, and how many end with one.
    empty_ends: [usize; 2],
    /// The first row in which all fields are empty.
    pub empty_row: Option<Place>,
}

impl RowReader {
    pub fn new(layout: Layout, chosen: Option<Characters>) -> Self {
        Self {
            words: Buffer::default(),
            final_words: (limits::CELLS / 64) as usize,
            alphabet: Alphabet::new(chosen),
            layout,
            blanks: Blanks::default(),
            spellings: [None, None],
            characters_at_fault: BTreeSet::new(),
        }
    }

    /// Returns a reader that continues after the rows in `words`, which had no indentation and no
    /// gaps.
    pub fn after_plain_rows(words: Buffer<u64>, alphabet: Alphabet) -> Self {
        let blanks = Blanks { indentation: Some(0), gap: Some(0), ..Blanks::default() };
        Self { words, alphabet, blanks, ..Self::new(Layout::default(), None) }
    }

    /// Replaces the rows so far by rows that are all live.
    pub fn replace_by_live_rows(&mut self, rows: usize, columns: usize) -> Result<()> {
        self.words.truncate(0);
        for _ in 0..rows {
            let row = self.words.grow(columns.div_ceil(64), self.final_words)?;
            row.fill(u64::MAX);
            row[(columns - 1) / 64] >>= columns.next_multiple_of(64) - columns;
        }
        Ok(())
    }

    /// Appends a row, and returns its number of cells.
    pub fn read(&mut self, line: Line<'_>) -> Result<usize> {
        let layout = self.layout;
        let Some(cells) = layout.cells(line) else {
            let help = "put a side such as `|` at both ends of every row, or remove all the sides";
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
        let mut columns = 0;
        let mut empty_fields = 0;
        let mut is_empty = false;
        for text in grammar::fields(cells, delimiter) {
            let character = grammar::field(self.alphabet.chosen, text)
                .ok_or_else(|| not_a_field(line, text))?;
            let is_set = match character {
                Some(character) => self.learn(character, line, text.trim_ascii_start())?,
                None => false,
            };
            self.spellings[usize::from(is_set)].get_or_insert_with(|| text.trim().to_owned());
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

    /// Records `character` as one of the board's two cell characters, and returns whether it is
    /// stored as a 1 bit. A 1 bit may later turn out to mean dead, if the alphabet is inverted.
    /// `here` is the slice of `line` that starts with the character, so that an error can point to
    /// it.
    #[inline]
    pub fn learn(&mut self, character: char, line: Line<'_>, here: &str) -> Result<bool> {
        match self.alphabet.with(character) {
            Ok(alphabet) => self.alphabet = alphabet,
            Err(error) => {
                self.characters_at_fault.extend(self.alphabet.seen().chain([character]));
                return Err(self.check_advice(error.at(line.place(here)), [line.text.to_owned()]));
            }
        }
        Ok(self.alphabet.set == Some(character))
    }

    /// Removes from `error` the advice to name the dead and the live character, if that advice
    /// cannot help. It cannot help if the board, including `rows`, has more than two different
    /// characters.
    #[cold]
    pub fn check_advice(&mut self, error: Error, rows: impl IntoIterator<Item = String>) -> Error {
        if error.remedy() != Some(Remedy::NameCharacters) {
            return error;
        }
        let is_cell = |&c: &char| !" \t\"'[],;".contains(c) && !grammar::SIDES.contains(&c);
        for row in rows {
            self.characters_at_fault.extend(row.chars().filter(is_cell));
        }
        if self.characters_at_fault.len() > 2 { error.without_remedy() } else { error }
    }

    #[inline]
    pub fn push_cell(&mut self, column: usize, is_set: bool) -> Result<()> {
        if column.is_multiple_of(64) {
            self.words.grow(1, self.final_words)?;
        }
        let last = self.words.len() - 1;
        self.words[last] |= u64::from(is_set) << (column % 64);
        Ok(())
    }

    /// Records a gap of `gap` spaces between two cells. `rest` is the slice of `line` that starts
    /// with the gap.
    fn note_gap(&mut self, gap: usize, line: Line<'_>, rest: &str) {
        if *self.blanks.gap.get_or_insert(gap) != gap || gap > 1 {
            self.blanks.uneven.get_or_insert_with(|| line.place(rest));
        }
    }

    /// Short cut: appends a row with vector instructions, and returns its number of cells. It
    /// assumes that the first two different characters are the only ones, and that the gaps are
    /// even, which is nearly always true. Otherwise it changes nothing, and returns `None`.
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

    /// Short cut: appends a line without decoding it, if it has `columns` cells that are drawn just
    /// like the earlier rows. Returns whether the line was appended.
    #[inline]
    pub fn read_like_the_others(&mut self, bytes: &[u8], columns: usize) -> Result<bool> {
        let Layout { has_sides: false, delimiter } = self.layout else { return Ok(false) };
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
        // NUL replaces a cell character that is not ASCII or has not appeared yet. So text that
        // contains a real NUL is refused below.
        let byte = |character: Option<char>| character.filter(char::is_ascii).unwrap_or('\0') as u8;
        let style = RowStyle { dead: byte(alphabet.clear), live: byte(alphabet.set), separator };
        Ok(memchr::memchr(0, text).is_none()
            && append_row(text, columns, style, &mut self.words, self.final_words)?)
    }

    /// Fails if the rows so far could just as well use spaces as their dead cells.
    pub fn refuse_spaces_as_cells(&self) -> Result<()> {
        match &self.blanks.uneven {
            Some(place) if !self.alphabet.has_dead() => {
                Err(Error::invalid("the spaces here could be dead cells, or just spaces")
                    .at(place.clone())
                    .advise("write each dead cell as `.`, or space all the rows alike")
                    .with_remedy(Remedy::NameCharacters))
            }
            _ => Ok(()),
        }
    }

    /// Returns the rows so far, which all have `columns` cells.
    pub fn take_bitmap(&mut self, columns: usize, is_width_stated: bool) -> Result<Bitmap> {
        let mut bitmap = Bitmap::from_words(columns, std::mem::take(&mut self.words));
        let Blanks { empty_fields, empty_ends, .. } = self.blanks;
        if self.alphabet.is_inverted() {
            if empty_fields > 0 {
                let cause =
                    "the table has three kinds of cell: empty fields and two different characters";
                return Err(Error::invalid(cause).advise("fill in the dead cells"));
            }
            bitmap.invert();
        }
        // If all other cells are written out, an empty first or last column comes from an extra
        // delimiter.
        let spare = empty_ends.map(|rows| usize::from(rows == bitmap.rows()));
        let is_only_spare =
            empty_fields > 0 && empty_fields == (spare[0] + spare[1]) * bitmap.rows();
        if is_only_spare && self.alphabet.has_dead() && !is_width_stated {
            bitmap.keep_columns(spare[0]..columns - spare[1]);
        }
        Ok(bitmap)
    }

    /// Returns how the rows are written back as a grid.
    pub fn style(&self) -> Style {
        let has_gaps =
            self.layout.delimiter.is_some() || self.blanks.gap.is_some_and(|gap| gap > 0);
        Style { characters: self.alphabet.to_write(), has_gaps }
    }

    /// Returns the text of a dead cell and of a live cell. A state that never appeared gets the
    /// usual partner of the other state's text, such as `FALSE` for `TRUE`.
    pub fn spellings(&self) -> [String; 2] {
        let Characters { dead, live } = self.alphabet.characters();
        let mut found = self.spellings.clone();
        if self.alphabet.is_inverted() {
            found.reverse();
        }
        spell_both(found, [dead, live])
    }
}

/// Completes the spellings of a dead and a live cell. A missing spelling is derived from the other
/// one, so `TRUE` gives `FALSE`. If that fails, the character in `defaults` is used.
pub fn spell_both(found: [Option<String>; 2], defaults: [char; 2]) -> [String; 2] {
    const PARTNERS: [[&str; 2]; 4] =
        [["false", "true"], ["False", "True"], ["FALSE", "TRUE"], ["0", "1"]];
    let partner = |state: usize| {
        let other = found[1 - state].as_ref()?;
        let pair = PARTNERS.iter().find(|pair| other.contains(pair[1 - state]))?;
        Some(other.replacen(pair[1 - state], pair[state], 1))
    };
    [0, 1].map(|state| {
        found[state].clone().or_else(|| partner(state)).unwrap_or(defaults[state].into())
    })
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

    /// The slow path would give the same cells, so no other test would notice a short cut that is
    /// never taken.
    #[test]
    fn clean_rows_take_the_short_cuts() {
        for (first, second) in
            [("..*", "*.."), ("  o o .", "  . o . \t"), ("*", "*"), ("0,1", "1,1")]
        {
            let line = Line::new(1, 0, first);
            let columns = first.replace([' ', ','], "").len();
            let by_vectors = RowReader::new(Layout::of(line, None), None)
                .read_by_vectors(line, line.text)
                .unwrap();
            assert!(by_vectors == Some(columns) || first.contains(','));
            let mut rows = RowReader::new(Layout::of(line, None), None);
            rows.read(line).unwrap();
            assert!(rows.read_like_the_others(second.as_bytes(), columns).unwrap(), "{second}");
        }
    }
}
