//! Finds the boards in a text that also contains other things, such as a program's output.

use std::collections::HashSet;
use std::ops::Range;

use super::classify;
use super::grammar::{self, generation_line, is_ruler, size_line};
use super::json;
use crate::Characters;
use crate::error::{Result, printable};
use crate::format::golly::rle;
use crate::format::text::{Line, Lines};

/// The maximum number of prompts on one line. Trying every colon of a long line would take too
/// long.
const MAX_PROMPTS: usize = 16;

/// What a line could be a part of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Blank,
    Generation,
    Size,
    Row,
    Ruler,
    Other,
}

/// The lines of a text, without the escape codes and the prompts of a terminal.
pub struct Page {
    lines: Vec<String>,
    kinds: Vec<Kind>,
    has_prompts: bool,
    /// The rows and columns that the board should have.
    size: (u64, u64),
    /// If this page was split from a longer page, this is the number of lines above it.
    lines_above: usize,
}

/// Part of a page. Blank lines replace the text above it, so that each line keeps its number.
pub struct Excerpt {
    pub text: String,
    /// Whether the page has anything else on it.
    pub is_partial: bool,
    /// Whether a size line was inserted into the text. That line has the rows first.
    pub has_added_size: bool,
}

impl Page {
    pub fn new(text: &[u8], chosen: Option<Characters>, size: (u64, u64)) -> Result<Self> {
        let mut page =
            Self { lines: Vec::new(), kinds: Vec::new(), has_prompts: false, size, lines_above: 0 };
        let mut has_quoted_rows = false;
        let mut lines = Lines::new(Box::new(text), None)?;
        loop {
            let line = lines.next()?.map(|line| line.whole.to_owned());
            for (_, blank) in lines.numbered_blank_lines() {
                page.lines.push(blank.to_text());
                page.kinds.push(Kind::Blank);
            }
            let Some(line) = line else { break };
            for (index, line) in screens(&line).into_iter().enumerate() {
                if index > 0 {
                    page.kinds.push(Kind::Other);
                    page.lines.push(String::new());
                }
                let quoted = quoted_rows(&line, chosen, size.1);
                has_quoted_rows |= quoted.is_some();
                for line in quoted.unwrap_or_else(|| vec![line]) {
                    page.kinds.push(kind_of(&line, chosen, size));
                    page.lines.push(line);
                }
            }
        }
        for (line, kind) in page.lines.iter().zip(&mut page.kinds) {
            if has_quoted_rows && matches!(line.trim(), "[" | "]" | "],") {
                *kind = Kind::Other;
            }
        }
        page.redraw_frames();
        page.cut_prompts(chosen);
        page.find_rulers();
        Ok(page)
    }

    /// Replaces each frame of characters such as `#` or `█` by a frame of `=` and `|`, which the
    /// reader recognises. The original frame looks like live cells, and only the expected size
    /// shows that it is a frame.
    fn redraw_frames(&mut self) {
        let (rows, columns) = self.size;
        for top in 0..self.lines.len() {
            let bottom = top.saturating_add(rows as usize).saturating_add(1);
            let ruler = &self.lines[top];
            let Some(stroke) = ruler.chars().next().filter(|&stroke| "#*█▓▒".contains(stroke))
            else {
                continue;
            };
            let width = ruler.chars().count();
            let has_sides = |row: &String| {
                row.starts_with(stroke) && row.ends_with(stroke) && row.chars().count() == width
            };
            let is_frame = width as u64 >= columns.saturating_add(2)
                && ruler.chars().all(|character| character == stroke)
                && self.lines.get(bottom) == Some(ruler)
                && self.lines[top + 1..bottom].iter().all(has_sides);
            for index in (top..=bottom).take_while(|_| is_frame) {
                let line = &self.lines[index];
                let inside = &line[stroke.len_utf8()..line.len() - stroke.len_utf8()];
                (self.lines[index], self.kinds[index]) = if index == top || index == bottom {
                    ("=".repeat(width), Kind::Ruler)
                } else {
                    (format!("|{inside}|"), Kind::Row)
                };
            }
        }
    }

    /// Removes the prompts. A prompt has no line end, so the answer starts on the same line.
    fn cut_prompts(&mut self, chosen: Option<Characters>) {
        let has_rows = self.kinds.contains(&Kind::Row);
        for index in 0..self.lines.len() {
            if self.kinds[index] != Kind::Other {
                continue;
            }
            let below =
                self.kinds[index + 1..].iter().take_while(|&&kind| kind == Kind::Row).count();
            let lacks_a_row =
                (below as u64 + 1).is_multiple_of(self.size.0) && (below > 0 || !has_rows);
            let starts_the_answer = |rest: &&str| match kind_of(rest, chosen, self.size) {
                Kind::Generation => true,
                Kind::Row => lacks_a_row || (rest.len() > 1 && rest.starts_with('[')),
                Kind::Blank | Kind::Size | Kind::Ruler | Kind::Other => false,
            };
            let line = &self.lines[index];
            let ends = line.match_indices([':', '>', '?']).take(MAX_PROMPTS);
            if let Some(rest) = ends.map(|(end, _)| line[end + 1..].trim()).find(starts_the_answer)
            {
                self.kinds[index] = kind_of(rest, chosen, self.size);
                self.lines[index] = rest.to_owned();
                self.has_prompts = true;
            }
        }
    }

    /// Marks a line such as `-----` as a ruler if the other rows do not use its characters.
    fn find_rulers(&mut self) {
        let rows = self.lines.iter().zip(&self.kinds).filter(|&(_, &kind)| kind == Kind::Row);
        let is_dashes = |line: &str| {
            let line = line.trim();
            let inside = line.strip_prefix('+').and_then(|line| line.strip_suffix('+'));
            inside
                .filter(|inside| !inside.is_empty())
                .unwrap_or(line)
                .chars()
                .all(|c| "-_".contains(c))
        };
        let others = rows.map(|(line, _)| line.trim()).filter(|line| !is_dashes(line));
        let drawn: HashSet<char> = others.flat_map(str::chars).collect();
        for (line, kind) in self.lines.iter().zip(&mut self.kinds) {
            let is_foreign = !drawn.is_empty() && !line.trim().contains(|c| drawn.contains(&c));
            if *kind == Kind::Row && is_dashes(line) && is_foreign {
                *kind = Kind::Ruler;
            }
        }
    }

    /// Splits the page into parts that each hold one board, with the text above it. A blank line or
    /// a ruler does not end a board until the board has at least `min_rows` rows.
    ///
    /// Only the last part keeps its line numbers, since only its errors are reported.
    pub fn split(&self, min_rows: u64) -> impl Iterator<Item = Self> {
        let mut starts = vec![0];
        let (mut rows, mut has_gap) = (0, false);
        for (index, (line, &kind)) in self.lines.iter().zip(&self.kinds).enumerate() {
            let ends_board = match kind {
                Kind::Generation | Kind::Size | Kind::Other => true,
                Kind::Row if line.contains("[[") => true,
                Kind::Row | Kind::Blank | Kind::Ruler => {
                    self.is_row(index) && has_gap && rows >= min_rows
                }
            };
            if rows > 0 && ends_board {
                starts.push(index);
                rows = 0;
            }
            has_gap = !self.is_row(index);
            rows += u64::from(!has_gap);
        }
        // Text after the last board stays in that board's part. A page with RLE is not split,
        // because RLE is not made of rows.
        let has_rle = self.lines.iter().any(|line| rle::is_header(line) && line.contains("rule"));
        starts.truncate(if has_rle { 1 } else { (starts.len() - usize::from(rows == 0)).max(1) });
        (0..starts.len()).map(move |part| {
            let end = starts.get(part + 1).copied();
            let lines = starts[part]..end.unwrap_or(self.lines.len());
            Self {
                lines_above: if end.is_none() { lines.start } else { 0 },
                lines: self.lines[lines.clone()].to_vec(),
                kinds: self.kinds[lines].to_vec(),
                ..*self
            }
        })
    }

    /// Returns the text of a dead board if the page's only rows are rows of spaces, and their
    /// number is as expected. Otherwise returns `None`.
    pub fn blank_board(&self) -> Option<String> {
        let (rows, columns) = self.size;
        let blank_rows = (0..self.lines.len()).filter(|&index| self.is_row(index)).count();
        let is_blank = !self.kinds.contains(&Kind::Row) && blank_rows as u64 == rows;
        is_blank.then(|| format!("{}\n", ".".repeat(columns as usize)).repeat(rows as usize))
    }

    /// Whether the last rows are more likely to be a board than a stray line such as `-----`.
    pub fn is_like_a_board(&self) -> bool {
        self.last_rows().is_some_and(|rows| self.is_board(&rows))
    }

    /// Returns the word after `Generation` above the last board, even if it is not a number, as in
    /// `Generation NaN:`. Returns `None` if there is no such line, or if the last rows hold two
    /// boards.
    pub fn counter(&self) -> Option<String> {
        let rows = self.last_rows().filter(|rows| !self.has_two_boards(rows))?;
        let above = (0..rows.start).rev().take_while(|&index| self.kinds[index] != Kind::Row);
        above.map(|index| &self.lines[index]).find_map(|line| {
            let (word, counter) = line.trim().strip_suffix(':')?.split_once(' ')?;
            let is_counter = word.eq_ignore_ascii_case("generation") && !counter.contains(' ');
            is_counter.then(|| printable(counter).to_string())
        })
    }

    fn has_two_boards(&self, lines: &Range<usize>) -> bool {
        let rows = self.kinds[lines.clone()].iter().filter(|&&kind| kind == Kind::Row);
        rows.count() as u64 == self.size.0.saturating_mul(2)
    }

    /// Returns the excerpts that could be the last board, with the most likely one first.
    pub fn last_board(&self) -> Vec<Excerpt> {
        if let Some(header) = self.lines.iter().rposition(|line| rle::is_header(line))
            && self.lines[header..].iter().any(|line| line.trim_end().ends_with('!'))
        {
            let comments =
                self.lines[..header].iter().rev().take_while(|line| line.starts_with('#'));
            return vec![self.excerpt(header - comments.count()..self.lines.len(), None)];
        }
        let Some(rows) = self.last_rows() else { return Vec::new() };
        let start = self.heading_of(rows.start);
        let mut ways = vec![self.excerpt(start..rows.end, None)];
        // Try only the last unbroken group of rows. The rows above a ruler or a blank line may be a
        // banner, or an echo of the input.
        let is_row = |&index: &usize| self.kinds[index] == Kind::Row;
        if let Some(last) = rows.clone().rfind(is_row) {
            let first = (rows.start..last)
                .rev()
                .find(|index| !is_row(index))
                .map_or(rows.start, |gap| gap + 1);
            let is_at_top = !(rows.start..first).any(|index| is_row(&index));
            ways.push(self.excerpt(if is_at_top { start } else { first }..last + 1, None));
        }
        // Try the rows without the heading. The heading may belong to an echo of the input, with
        // the answer right under the echo.
        if self.has_two_boards(&rows) {
            ways.push(self.excerpt(rows.clone(), None));
        }
        // Try adding a size line. It shows the reader whether spaces are cells, and that the first
        // row is not a size.
        if !self.kinds[start..rows.start].contains(&Kind::Size) {
            let top = (start..rows.start).rfind(|&index| self.kinds[index] == Kind::Generation);
            ways.push(self.excerpt(start..rows.end, Some(top.map_or(start, |line| line + 1))));
        }
        // Try leaving out the outer rulers. If the real rows are all spaces, the rulers could be
        // mistaken for the board.
        let inside = || rows.clone().filter(|&index| self.is_row(index));
        if let Some((first, last)) = inside().next().zip(inside().next_back()) {
            ways.push(self.excerpt(first..last + 1, Some(first)));
        }
        ways
    }

    /// Whether a line is a row. A line of spaces counts as a row if it is at least as wide as the
    /// board.
    fn is_row(&self, index: usize) -> bool {
        let kind = self.kinds[index];
        kind == Kind::Row || (kind == Kind::Blank && self.lines[index].len() as u64 >= self.size.1)
    }

    /// Returns the last group of rows, with the blank lines and rulers in and around it. A group
    /// that looks like a board is preferred. Returns `None` if the page has no rows or rulers.
    fn last_rows(&self) -> Option<Range<usize>> {
        let is_inside = |kind: &Kind| matches!(kind, Kind::Row | Kind::Ruler | Kind::Blank);
        let mut runs = Vec::new();
        let mut start = 0;
        for run in self.kinds.chunk_by(|a, b| is_inside(a) && is_inside(b)) {
            if run.iter().any(|kind| matches!(kind, Kind::Row | Kind::Ruler)) {
                let array =
                    (start..start + run.len()).rfind(|&index| self.lines[index].contains("[["));
                runs.push(array.unwrap_or(start)..start + run.len());
            }
            start += run.len();
        }
        runs.iter().rfind(|run| self.is_board(run)).or(runs.last()).cloned()
    }

    /// Whether the lines in `run` look like a board. One line alone, such as `-----` or `10`, is a
    /// board only if it has a heading, a `[` or the expected size.
    fn is_board(&self, run: &Range<usize>) -> bool {
        let lines = self.lines[run.clone()].iter().map(|line| line.trim());
        let drawn: Vec<&str> = lines.filter(|line| !line.is_empty()).collect();
        let Some(first) = drawn.first() else { return false };
        let cells = first.chars().filter(|c| !" ,".contains(*c)).count() as u64;
        let heading = &self.kinds[self.heading_of(run.start)..run.start];
        let has_heading = heading.iter().any(|&kind| kind != Kind::Blank);
        let has_rows = self.kinds[run.clone()].contains(&Kind::Row);
        let is_likely = drawn.len() > 1 || has_heading || first.contains('[');
        (has_rows && is_likely) || self.size == (drawn.len() as u64, cells)
    }

    /// Returns the index at which the heading above line `rows` starts. The heading is the
    /// generation line and the size. Returns `rows` if there is no heading.
    fn heading_of(&self, rows: usize) -> usize {
        let mut start = rows;
        for index in (0..rows).rev() {
            match self.kinds[index] {
                Kind::Generation => return index,
                Kind::Size => start = index,
                Kind::Blank | Kind::Ruler => {}
                Kind::Row | Kind::Other => break,
            }
        }
        start
    }

    /// Returns these lines as an excerpt. If `size_at` is given, the expected size is inserted
    /// before the line with that index.
    fn excerpt(&self, lines: Range<usize>, size_at: Option<usize>) -> Excerpt {
        let mut text = "\n".repeat(self.lines_above + lines.start);
        for index in lines.clone() {
            if size_at == Some(index) {
                let (rows, columns) = self.size;
                text += &format!("{rows} {columns}\n");
            }
            text += &self.lines[index];
            text.push('\n');
        }
        let is_other_text =
            |(index, &kind): (usize, &Kind)| kind != Kind::Blank && !lines.contains(&index);
        Excerpt {
            text,
            has_added_size: size_at.is_some(),
            is_partial: self.has_prompts || self.kinds.iter().enumerate().any(is_other_text),
        }
    }
}

/// Splits a line wherever it clears the screen or moves the cursor back up, as an animation does
/// between its frames. All other escape codes are dropped.
fn screens(line: &str) -> Vec<String> {
    let starts_frame = |code: &str| {
        let last = code
            .strip_prefix('[')
            .map(|code| code.trim_start_matches(|c| "0123456789;".contains(c)));
        code.starts_with('c')
            || last.is_some_and(|last| last.starts_with(['J', 'A', 'F']))
            || ["[H", "[;H", "[0;0H", "[1;1H"].iter().any(|home| code.starts_with(home))
    };
    let cuts =
        line.match_indices('\x1b').map(|(at, _)| at).filter(|at| starts_frame(&line[at + 1..]));
    let cuts: Vec<usize> = [0].into_iter().chain(cuts).chain([line.len()]).collect();
    let screen = |cut: &[usize]| anstream::adapter::strip_str(&line[cut[0]..cut[1]]).to_string();
    cuts.windows(2).map(screen).collect()
}

/// Returns the rows in a printed list of strings, such as `['.', '*']` or `['.*', '*.']`. Returns
/// `None` if the line is not such a list.
fn quoted_rows(line: &str, chosen: Option<Characters>, columns: u64) -> Option<Vec<String>> {
    let words = |list: &str| -> Vec<String> {
        let words = list.split(|c| "[]'\", ".contains(c));
        words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
    };
    let all = words(line);
    if !line.contains(['\'', '"']) || all.is_empty() || !grammar::is_row(chosen, &all.concat()) {
        return None;
    }
    if columns == 1 || all.iter().any(|word| word.chars().count() > 1) {
        return Some(all);
    }
    Some(line.split(']').map(|list| words(list).concat()).filter(|row| !row.is_empty()).collect())
}

fn kind_of(text: &str, chosen: Option<Characters>, size: (u64, u64)) -> Kind {
    let line = Line::new(0, 0, text);
    let is_in_array = |c: char| "[], ".contains(c);
    let is_array =
        line.text.split(is_in_array).all(|word| word.is_empty() || classify::is_truth(word));
    let cells = grammar::between_sides(line.text).unwrap_or(line.text).replace(grammar::SIDES, " ");
    if line.text.is_empty() {
        Kind::Blank
    } else if generation_line(line.text).is_some() {
        Kind::Generation
    } else if is_size(line.text, size) {
        Kind::Size
    } else if is_ruler(line.text) && !grammar::is_row(chosen, line.text) {
        Kind::Ruler
    } else if cells.trim().is_empty()
        || grammar::is_row(chosen, cells.trim())
        || is_array
        || classify::is_table_row(line)
        || json::is_start(line.text)
    {
        Kind::Row
    } else {
        Kind::Other
    }
}

/// Whether a line is a size. The expected size, in either order, is always accepted. Any other line
/// needs a digit from 2 to 9, because ones and zeros could be cells. It must then be a pair of
/// numbers, or one number that is the expected height or width.
fn is_size(line: &str, (rows, columns): (u64, u64)) -> bool {
    let has_other_digits = line.contains(|c| ('2'..='9').contains(&c));
    let is_pair = size_line(line).is_some_and(|numbers| numbers.len() == 2);
    [format!("{rows} {columns}"), format!("{columns} {rows}")].iter().any(|size| size == line)
        || (has_other_digits && (is_pair || [Ok(rows), Ok(columns)].contains(&line.parse())))
}
