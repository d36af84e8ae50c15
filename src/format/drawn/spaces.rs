//! Boards whose dead cells are not drawn: they are spaces, or nothing between two tabs.
//!
//! Spaces are usually indentation, gaps between cells, or left over from editing. They can be dead
//! cells only on a board that shows no dead character, and only the whole board shows whether they
//! are. So the lines are kept as a [`Picture`], with a bit for each character. When the board ends,
//! each [`Spacing`] is tried on the picture. The spacing that explains the text best wins, and a
//! tie between two different boards gives a warning.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use super::alphabet::Alphabet;
use super::classify::{Kind, Layout, classify, is_before_spaces};
use super::grammar;
use super::sniff::Size;
use crate::cells::{Bitmap, Buffer, check_size};
use crate::error::{Error, Result};
use crate::format::text::{Blank, Line};
use crate::{Remedy, limits};

/// The indentation to try on a board that has no heading and whose left columns are empty. It is 2,
/// because a single empty column is far more likely to be dead cells than indentation.
const MIN_INDENTATION: usize = 2;

/// The lines of a board in which only live cells are drawn, all with the same character. The rest
/// is spaces and tabs.
pub struct Picture {
    /// A row of `stride` words for each line. A bit is set for each live character. One more bit is
    /// set just past the end of the line, to record its length.
    words: Buffer<u64>,
    stride: usize,
    /// The number of lines that are not blank.
    pub drawn_lines: usize,
    pub alphabet: Alphabet,
    layout: Layout,
    /// The spaces and tabs before the heading, or `None` if there is no heading.
    margin: Option<Blank>,
    is_quoted: bool,
    /// Whether there are tabs between the cells, in which case spaces are ignored. The first line
    /// decides, and this is `None` until then.
    has_tabs: Option<bool>,
}

/// One way in which the characters of a picture could be cells.
#[derive(Clone, Copy)]
pub struct Spacing {
    /// The number of characters before the first cell. In a frame, the same number also follows the
    /// last cell.
    pub offset: usize,
    /// The number of characters in a dead cell. It is usually 1, may be 2 beside an emoji, and is 0
    /// between tabs.
    pub dead_width: usize,
    /// The number of characters between two cells.
    pub gap: usize,
}

/// The board that a spacing gives.
#[derive(Clone, Copy)]
pub struct Fit {
    pub spacing: Spacing,
    pub has_tabs: bool,
    first_row: usize,
    rows: usize,
    columns: usize,
    rank: Rank,
    /// A hash of the size and the cells, which tells whether two fits give the same board.
    fingerprint: u64,
    is_all_live: bool,
}

/// A lower rank is better. The second part is true if the rows are indented differently from the
/// heading.
type Rank = (LineEnds, bool);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum LineEnds {
    /// Every line is just as long as its cells.
    Exact,
    /// An editor has trimmed the spaces at the ends of some lines.
    Trimmed,
    /// Some line goes on after its last cell.
    TooLong,
}

impl Picture {
    pub fn new(layout: Layout, alphabet: Alphabet, margin: Option<Blank>) -> Self {
        let words = Buffer::default();
        let (is_quoted, has_tabs) = (false, None);
        Self { words, stride: 1, drawn_lines: 0, alphabet, layout, margin, is_quoted, has_tabs }
    }

    /// Adds a line and the blank lines above it. Returns false, and adds nothing, if the line has
    /// any character other than live cells and white space.
    pub fn add_line(&mut self, above: &[Blank], line: Line<'_>) -> Result<bool> {
        let has_tabs = self.has_tabs.unwrap_or_else(|| self.is_between_tabs(line));
        let cells = self.cells(line, has_tabs);
        let mut alphabet = self.alphabet;
        let Some(row) = cells.and_then(|cells| pack(cells, has_tabs, &mut alphabet)) else {
            return Ok(false);
        };
        (self.alphabet, self.has_tabs) = (alphabet, Some(has_tabs));
        self.is_quoted |= line.prefix().contains('>');
        self.add_blank_lines(above)?;
        self.add_row(&row)?;
        self.drawn_lines += 1;
        Ok(true)
    }

    pub fn add_blank_lines(&mut self, lines: &[Blank]) -> Result<()> {
        let tabs_of_margin = self.margin.map_or(0, |margin| margin.tabs);
        // A blank line is a row with tabs only if it has at most two spaces, which is the width of
        // its last cell.
        let has_tabs = || lines.iter().any(|line| line.tabs > tabs_of_margin && line.spaces <= 2);
        let has_tabs = *self.has_tabs.get_or_insert_with(has_tabs);
        // Blank lines inside a frame are not rows, because even a dead row has the frame's sides.
        for line in if self.layout.has_sides { &[] } else { lines } {
            let length = line.count(has_tabs);
            let mut row = vec![0; length / 64 + 1];
            row[length / 64] = 1 << (length % 64);
            self.add_row(&row)?;
        }
        Ok(())
    }

    /// Whether a line such as `\t*\t` has tabs between its cells, and not only as indentation.
    fn is_between_tabs(&self, line: Line<'_>) -> bool {
        let tabs_of_margin = self.margin.filter(|_| !self.layout.has_sides).map_or(0, |m| m.tabs);
        let mut scratch_alphabet = self.alphabet;
        !is_before_spaces(line)
            && self.cells(line, true).is_some_and(|cells| {
                cells.matches('\t').count() > tabs_of_margin as usize
                    && pack(cells, true, &mut scratch_alphabet).is_some()
            })
    }

    /// Returns the part of a line that may be cells, or `None` if it lacks a side of the frame.
    fn cells<'a>(&self, line: Line<'a>, has_tabs: bool) -> Option<&'a str> {
        if !self.layout.has_sides {
            return Some(line.with_margins(blank(has_tabs)));
        }
        grammar::between_sides(line.text)
            .map(|cells| if has_tabs { cells.trim_matches(' ') } else { cells })
    }

    fn add_row(&mut self, row: &[u64]) -> Result<()> {
        if row.len() > self.stride {
            // Extra room avoids copying the picture for every row when each row is longer than the
            // one before.
            self.widen(row.len().max(self.stride + self.stride / 4))?;
        }
        // Only a quarter of the width counts against the limit, because gaps and wide dead cells
        // can make a picture three times as wide as its board.
        check_size(self.height() as u64 + 1, (64 * (self.stride as u64 - 1) / 4).max(1))?;
        let final_words = (limits::CELLS / 64) as usize;
        self.words.grow(self.stride, final_words)?[..row.len()].copy_from_slice(row);
        Ok(())
    }

    fn widen(&mut self, stride: usize) -> Result<()> {
        let (height, old) = (self.height(), std::mem::replace(&mut self.stride, stride));
        self.words.grow(height * (stride - old), 0)?;
        for row in (0..height).rev() {
            self.words.copy_within(row * old..(row + 1) * old, row * stride);
            self.words[row * stride + old..(row + 1) * stride].fill(0);
        }
        Ok(())
    }

    fn height(&self) -> usize {
        self.words.len() / self.stride
    }

    fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.stride..][..self.stride]
    }

    /// Whether the board ends before `line`, which could not be added to the picture. A line such
    /// as `---` is a row of dead cells, and does not end the board, if its width equals the number
    /// of live cells in some line.
    pub fn ends_at(&self, line: Line<'_>) -> bool {
        let is_as_wide = |row| live_count(self.row(row)) == line.text.replace(' ', "").len();
        match classify(line, self.alphabet.chosen) {
            Kind::Generation | Kind::Comment | Kind::Ruler => true,
            Kind::RulerOrRow => self.drawn_lines > 0 && !(0..self.height()).any(is_as_wide),
            Kind::Other => false,
        }
    }

    /// Returns the best way to read the spaces as dead cells, or `None` if they are not cells. The
    /// second value is a warning, which is possible in both cases.
    pub fn best_fit(&self, size: Option<&Size>) -> (Option<Fit>, Option<Error>) {
        let chosen = self.alphabet.chosen;
        let is_chosen = chosen.is_some_and(|chosen| {
            chosen.dead == ' ' && self.alphabet.set.is_none_or(|live| live == chosen.live)
        });
        let Some(rows) = self.rows_of_the_board(size) else { return (None, None) };
        let spacings = self.spacings(size.is_none() && is_chosen);
        let mut fits: Vec<Fit> = spacings
            .into_iter()
            .filter_map(|spacing| self.fit(spacing, rows.clone(), size))
            .collect();
        fits.retain(|fit| size.is_some() || is_chosen || fit.rank.0 == LineEnds::Exact);
        let best_rank = fits.iter().map(|fit| fit.rank).min();
        fits.retain(|fit| Some(fit.rank) == best_rank);

        let are_cells = size.is_some() || is_chosen || self.shows_dead_cells(rows.clone());
        let Some(&best) = fits.first().filter(|_| are_cells) else {
            let is_explained = !fits.is_empty() && fits.iter().all(|fit| fit.is_all_live);
            let is_ambiguous = size.is_none() && !is_explained && self.has_ambiguous_spaces();
            let cause = "the spaces were not read as dead cells, though they could be";
            return (None, is_ambiguous.then(|| warning(cause)));
        };
        // Most boards are square. So if there is no size or frame, a square best fit wins a tie
        // without a warning.
        let is_plain_square = best.rows == best.columns && best.spacing.dead_width < 2;
        let is_settled = is_chosen || (size.is_none() && !self.layout.has_sides && is_plain_square);
        let cause = if !is_settled && fits.iter().any(|fit| fit.fingerprint != best.fingerprint) {
            Some("the spaces were read as dead cells, though some could be gaps or indentation")
        } else if best.rank.0 == LineEnds::TooLong && self.alphabet.set.is_some() {
            Some("some lines are wider than the size says, so the rows could be indented")
        } else {
            size.and_then(|_| self.warning_about_empty_lines(rows))
        };
        (Some(best), cause.map(warning))
    }

    /// If the size is stated, an empty line is read as a row of dead cells that an editor has
    /// trimmed. Returns a warning if that reading may be wrong, and otherwise `None`.
    fn warning_about_empty_lines(&self, rows: Range<usize>) -> Option<&'static str> {
        let is_empty = |row| length(self.row(row)) <= self.offset_of_heading().unwrap_or(0);
        if !rows.clone().any(is_empty) {
            return None;
        }
        let mut lines_below = rows.end..self.height();
        let could_start_lower = is_empty(rows.start) && !lines_below.is_empty();
        let ends_in_a_space = |row| {
            let last_live = positions(self.row(row)).take(live_count(self.row(row))).last();
            last_live.is_some_and(|last| last + 1 < length(self.row(row)))
        };
        let has_empty_end = is_empty(rows.start) || is_empty(rows.end - 1);
        if could_start_lower || lines_below.any(|row| !is_empty(row)) {
            Some("there are more lines than rows, and the first blank ones were read as rows")
        } else if has_empty_end
            && self.has_tabs != Some(true)
            && rows.into_iter().any(ends_in_a_space)
        {
            Some(
                "an empty line was read as a row, though other dead cells at the ends of rows are written as spaces",
            )
        } else {
            None
        }
    }

    fn offset_of_heading(&self) -> Option<usize> {
        let margin = self.margin.filter(|_| !self.layout.has_sides)?;
        Some(margin.count(self.has_tabs == Some(true)))
    }

    /// Returns the lines that are rows, or `None` if no spacing could make a board of them.
    fn rows_of_the_board(&self, size: Option<&Size>) -> Option<Range<usize>> {
        let has_space_after_quote = self.is_quoted && self.has_tabs != Some(true);
        let margin = self.offset_of_heading().unwrap_or(usize::from(has_space_after_quote));
        let has_text = |&row: &usize| {
            self.layout.has_sides || length(self.row(row)) > margin || live_count(self.row(row)) > 0
        };
        let all = 0..self.height();
        let trimmed = all.clone().find(has_text)?..all.clone().rfind(has_text)? + 1;
        let Some(size) = size else { return Some(trimmed) };
        let is_full = |&row: &usize| live_count(self.row(row)) == size.columns;
        let rows = if trimmed.len() == size.rows { trimmed } else { 0..size.rows };
        let fits =
            rows.end <= all.end && (rows.end..all.end).all(|row| live_count(self.row(row)) == 0);
        // If the rows have no spaces and no empty lines, the board has no dead cells to find. Its
        // rows have just been cut short.
        let has_spaces = |row| live_count(self.row(row)) < length(self.row(row)).max(1);
        (all.filter(is_full).count() != size.rows && fits && rows.clone().any(has_spaces))
            .then_some(rows)
    }

    /// Returns the spacings to try. If two fit equally well, the earlier one is used.
    fn spacings(&self, is_certain: bool) -> Vec<Spacing> {
        let has_tabs = self.has_tabs == Some(true);
        let offsets = match self.offset_of_heading() {
            _ if self.layout.has_sides && !has_tabs => vec![0, 1],
            Some(offset) => vec![offset, 0],
            None if has_tabs => vec![0],
            None if self.is_quoted => vec![1, 0],
            None if is_certain => vec![0],
            None => vec![0, MIN_INDENTATION],
        };
        let widths_and_gaps: &[(usize, usize)] = match self.alphabet.set {
            _ if has_tabs => &[(0, 1)],
            _ if is_certain => &[(1, 0)],
            Some(live) if super::alphabet::is_wide(live) => &[(1, 0), (2, 0), (1, 1), (2, 1)],
            Some(_) | None => &[(1, 0), (1, 1)],
        };
        let with_offset = |offset| {
            widths_and_gaps.iter().map(move |&(dead_width, gap)| Spacing {
                offset,
                dead_width,
                gap,
            })
        };
        offsets.into_iter().flat_map(with_offset).collect()
    }

    /// Returns the board that `spacing` gives, or `None` if a live character would lie between two
    /// cells or outside the board.
    fn fit(&self, spacing: Spacing, rows: Range<usize>, size: Option<&Size>) -> Option<Fit> {
        let padding = if self.layout.has_sides { spacing.offset } else { 0 };
        let mut hasher = DefaultHasher::new();
        let (mut narrowest, mut widest, mut population) = (usize::MAX, 0, 0);
        for row in rows.clone().map(|row| self.row(row)) {
            let count = live_count(row);
            let width = spacing.width(length(row).saturating_sub(padding), count);
            count.hash(&mut hasher);
            for (index, position) in positions(row).take(count).enumerate() {
                let column = spacing.column(position, index)?;
                if column >= size.map_or(width, |size| size.columns.min(width)) {
                    return None;
                }
                column.hash(&mut hasher);
            }
            (narrowest, widest) = (narrowest.min(width), widest.max(width));
            population += count;
        }
        let columns = size.map_or(widest, |size| size.columns);
        columns.hash(&mut hasher);
        let line_ends = match (narrowest < columns, widest > columns) {
            (_, true) => LineEnds::TooLong,
            (true, false) => LineEnds::Trimmed,
            (false, false) => LineEnds::Exact,
        };
        (columns > 0).then(|| Fit {
            spacing,
            has_tabs: self.has_tabs == Some(true),
            first_row: rows.start,
            rows: rows.len(),
            columns,
            rank: (line_ends, self.offset_of_heading().is_some_and(|own| own != spacing.offset)),
            fingerprint: hasher.finish(),
            is_all_live: population == rows.len() * columns,
        })
    }

    /// Whether the spaces of a board with no size look like dead cells. Spaces that are only the
    /// same indentation or the same gaps in every line do not count.
    fn shows_dead_cells(&self, mut rows: Range<usize>) -> bool {
        let first = self.row(rows.start);
        let is_blank_at = |position: usize| first[position / 64] >> (position % 64) & 1 == 0;
        let has_both_margins =
            length(first) > 0 && is_blank_at(0) && is_blank_at(length(first) - 1);
        rows.len() > 1 && (has_both_margins || rows.any(|row| self.row(row) != first))
    }

    /// Whether the picture has spaces that could be dead cells. The spaces in `1 1` do not count,
    /// because that is how we write live cells with gaps between them. No spaces count if the board
    /// is drawn in the live character that the user named.
    pub fn has_ambiguous_spaces(&self) -> bool {
        let Alphabet { set, chosen, .. } = self.alphabet;
        let mut rows = (0..self.height()).map(|row| (self.row(row), live_count(self.row(row))));
        let is_usual = |(row, count): (&[u64], usize)| {
            let has_gaps = length(row) + 1 == 2 * count && row[0] & 1 == 1;
            (length(row) == count && !(count == 0 && self.layout.has_sides))
                || (set == Some('1') && has_gaps)
        };
        chosen.is_none_or(|chosen| set != Some(chosen.live)) && !rows.all(is_usual)
    }

    /// Turns the picture into the board, in the same memory.
    pub fn into_bitmap(mut self, fit: Fit) -> Result<Bitmap> {
        check_size(fit.rows as u64, fit.columns as u64)?;
        let stride = fit.columns.div_ceil(64);
        self.widen(stride.max(self.stride))?;
        for row in 0..fit.rows {
            let line = self.row(fit.first_row + row).to_vec();
            let cells = &mut self.words[row * stride..][..stride];
            cells.fill(0);
            let live = positions(&line).take(live_count(&line)).enumerate();
            for column in live.filter_map(|(index, position)| fit.spacing.column(position, index)) {
                cells[column / 64] |= 1 << (column % 64);
            }
        }
        self.words.truncate(fit.rows * stride);
        Ok(Bitmap::from_words(fit.columns, self.words))
    }
}

impl Spacing {
    /// Returns the column of the character at `position`, which has `live_before` live characters
    /// before it. Returns `None` if no cell starts there.
    fn column(self, position: usize, live_before: usize) -> Option<usize> {
        let distance = self.as_if_all_dead(position, live_before)?;
        let pitch = self.dead_width + self.gap;
        distance.is_multiple_of(pitch).then_some(distance / pitch)
    }

    /// Returns the number of cells in a line of this length. A gap may follow the last cell.
    fn width(self, length: usize, live_count: usize) -> usize {
        let distance = self.as_if_all_dead(length, live_count).unwrap_or(0);
        (distance + self.gap) / (self.dead_width + self.gap)
    }

    /// Returns the distance from the first cell, if each live cell were as wide as a dead one.
    fn as_if_all_dead(self, position: usize, live_before: usize) -> Option<usize> {
        (position + live_before * self.dead_width).checked_sub(live_before + self.offset)
    }
}

fn blank(has_tabs: bool) -> char {
    if has_tabs { '\t' } else { ' ' }
}

/// Returns the bits of a line, or `None` if it has anything other than white space and the board's
/// live character.
fn pack(mut text: &str, has_tabs: bool, alphabet: &mut Alphabet) -> Option<Vec<u64>> {
    let mut words = vec![0];
    let mut length = 0;
    let mut previous = '\t';
    while let Ok((rest, glyph)) = grammar::glyph(alphabet.chosen, text) {
        let character = glyph.character;
        // Between two tabs there is one live character alone, or nothing but spaces.
        if has_tabs && ![previous, character].contains(&'\t') && [previous, character] != [' '; 2] {
            return None;
        }
        if character != ' ' && character != blank(has_tabs) {
            *alphabet = alphabet.with(character).ok().filter(|new| !new.has_dead())?;
            words[length / 64] |= 1 << (length % 64);
        }
        length += usize::from(!(has_tabs && character == ' '));
        words.resize(length / 64 + 1, 0);
        (text, previous) = (rest, character);
    }
    words[length / 64] |= 1 << (length % 64);
    Some(words)
}

/// Returns the positions of the set bits of a row. The last position is the length of the line.
fn positions(row: &[u64]) -> impl Iterator<Item = usize> {
    row.iter().enumerate().flat_map(|(index, &word)| {
        let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rests
            .take_while(|&rest| rest != 0)
            .map(move |rest| 64 * index + rest.trailing_zeros() as usize)
    })
}

fn length(row: &[u64]) -> usize {
    row.iter().rposition(|&word| word != 0).map_or(0, |last| 64 * last + row[last].ilog2() as usize)
}

fn live_count(row: &[u64]) -> usize {
    row.iter().map(|word| word.count_ones() as usize).sum::<usize>() - 1
}

fn warning(cause: &str) -> Error {
    Error::invalid(cause).advise("write each dead cell as `.`").with_remedy(Remedy::NameCharacters)
}
