//! Joins rows into runs, and runs into boards.

use std::ops::Range;

use super::decoration::PROMPT_ENDS;
use super::heading::{self, heading, is_heading};
use super::lines::{Kind, Line};
use super::misfit::check_colours;
use super::row::{Palette, Row};
use super::{Found, Search, patterns};
use crate::analysis::judge::Answer;
use crate::error::Result;
use crate::{Board, Characters, Edges};

/// Boards with nothing between them are an animation if there are at least this many. Only then
/// are extra rows at the end a frame that was cut off, and not a board that is too tall.
const FRAMES_OF_AN_ANIMATION: usize = 3;

/// Consecutive rows of one width, in at most two characters.
pub struct Run<'a> {
    pub rows: Vec<(&'a Line<'a>, &'a Row)>,
    /// The indices of the lines from the first row to the last.
    pub lines: Range<usize>,
    pub width: usize,
    pub palette: Palette,
}

impl Search<'_> {
    /// Returns the boards in the lines, in order.
    pub fn boards(&self, lines: &[Line<'_>]) -> Vec<Found> {
        let pairs = self.pairs(lines);
        let mut found = Vec::new();
        let mut has_other_text = false;
        // `end` is the index of the line after the latest board.
        let (mut index, mut end) = (0, 0);
        while index < lines.len() {
            let above = &lines[end..index];
            let (mut boards, length) = self.boards_at(lines, end..index, &pairs);
            if boards.is_empty() {
                index += length;
                continue;
            }
            if let Some(Found { board: Ok(first), .. }) = boards.first_mut() {
                self.give_heading(first, above);
            }
            let has_prompt =
                lines[index].row().is_some() && lines[index].text.contains(PROMPT_ENDS);
            has_other_text |= has_prompt || above.iter().any(is_other_text);
            found.extend(boards);
            index += length;
            end = index;
        }
        found.extend(self.unread_result(&found, &lines[end..]).map(|error| Err(error).into()));
        has_other_text |= lines[end..].iter().any(is_other_text);
        let has_labels_below = has_labels_below(&found, lines);
        for board in found.iter_mut().flat_map(|found| &mut found.board) {
            board.has_other_text |= has_other_text;
            board.counter.take_if(|_| has_labels_below);
        }
        found
    }

    /// Returns the boards that start after the lines `above`, and the number of lines that they
    /// take. If no board starts there, that is the number of lines to pass over.
    fn boards_at(
        &self,
        lines: &[Line<'_>],
        above: Range<usize>,
        pairs: &[Characters],
    ) -> (Vec<Found>, usize) {
        let start = above.end;
        if let Some(length) = patterns::length(&lines[start..]) {
            let comments = lines[above].iter().rev().take_while(|line| patterns::is_comment(line));
            let pattern = self.pattern(&lines[start - comments.count()..start + length]);
            // Where a pattern is broken, it is not known where the next board starts.
            let length = if pattern.is_ok() { length } else { lines.len() - start };
            return (vec![pattern.into()], length);
        }
        if matches!(lines[start].kind, Kind::EmptyList) && self.size.is_none() {
            return (vec![Board::open([]).map(Answer::of).into()], 1);
        }
        let Some(run) = self.run_at(lines, start) else { return (Vec::new(), 1) };
        let is_first = above.start == 0;
        // One last line after other boards is the start of a frame that was cut off.
        let is_last_line = !is_first && start + 1 == lines.len();
        let is_cut_off = is_last_line && self.size.is_some_and(|(rows, _)| rows > 1);
        let is_board = !is_cut_off && !self.is_stray(&run, pairs);
        let boards = is_board.then(|| self.boards_of(&run, lines, is_first, pairs));
        (boards.unwrap_or_default(), run.lines.len())
    }

    /// Returns the run that starts at a line, or `None` if that line is no row. The rows may have
    /// a blank line or a ruler between them, if all of them have.
    fn run_at<'a>(&self, lines: &'a [Line<'a>], start: usize) -> Option<Run<'a>> {
        let first = lines[start].row()?;
        let is_divider = |index: usize| {
            let line = &lines[index];
            matches!(line.kind, Kind::Text)
                && line.is_wordless()
                && line.text == lines[start + 1].text
        };
        let may_be_divided = self.size.is_none_or(|(rows, width)| rows > 1 && width == first.width);
        let is_divided = may_be_divided && start + 1 < lines.len() && is_divider(start + 1);
        let distance = if is_divided { 2 } else { 1 };
        let mut run = Run {
            rows: Vec::new(),
            lines: start..start,
            width: first.width,
            palette: first.palette,
        };
        for (index, line) in lines.iter().enumerate().skip(start).step_by(distance) {
            let Some(row) = line.row().filter(|row| row.width == run.width) else { break };
            let Some(palette) = self.alphabet.join(run.palette, row.palette) else { break };
            // Boards of one cell are not joined, or a population of `0` under `.` would be a live cell.
            let is_apart = self.size == Some((1, 1));
            if index > start && (is_apart || (is_divided && !is_divider(index - 1))) {
                break;
            }
            run.rows.push((line, row));
            (run.palette, run.lines.end) = (palette, index + 1);
        }
        Some(run)
    }

    /// Whether a run is no board, but a ruler, a column of numbers or a line such as `...`.
    fn is_stray(&self, run: &Run<'_>, pairs: &[Characters]) -> bool {
        if run.rows.len() > 1 {
            let is_numbers =
                run.rows.iter().any(|(_, row)| row.may_be_numbers()) && !self.is_whole(run);
            let is_ruler = run.palette.only().is_some() && run.rows[0].1.stroke().is_some();
            let has_no_board = |(rows, columns)| run.width != columns || run.rows.len() < rows;
            return self.size.is_some_and(|size| is_numbers || (is_ruler && has_no_board(size)));
        }
        let (task, result) = self.solution.boards();
        let has_size = |board: &Board| board.extent().size() == (1, run.width as u64);
        let shows = |stroke| pairs.is_empty() || pairs.iter().any(|pair| pair.has(stroke));
        let may_be_cells = run.rows[0].1.stroke().is_none_or(shows);
        let is_drawn = pairs.iter().any(|&pair| run.palette == Palette::Two(pair));
        let is_likely = (has_size(task) || has_size(result)) && may_be_cells;
        !(is_likely || (is_drawn && !run.palette.has_digits()))
    }

    /// Whether a run is one or more boards of the size of the task.
    fn is_whole(&self, run: &Run<'_>) -> bool {
        self.size
            .is_some_and(|(rows, width)| run.width == width && run.rows.len().is_multiple_of(rows))
    }

    /// Cuts a run into boards. `is_first` means that no board stands above the run.
    fn boards_of(
        &self,
        run: &Run<'_>,
        lines: &[Line<'_>],
        is_first: bool,
        pairs: &[Characters],
    ) -> Vec<Found> {
        let (rows, columns) = self.size.unwrap_or((run.rows.len(), run.width));
        // The last line may be a row that was cut off, or the end of a list.
        let is_at_end = match &lines[run.lines.end..] {
            [last] => last.row().is_some() || last.is_wordless(),
            below => below.is_empty(),
        };
        let is_animation =
            is_at_end && run.width == columns && run.rows.len() >= FRAMES_OF_AN_ANIMATION * rows;
        let ends_series = is_at_end && !is_first && run.width == columns;
        let is_short = ends_series && run.rows.len() < rows;
        let is_regular = self.is_whole(run) || is_animation;
        if !is_regular
            && !is_short
            && let Some(error) = self.misfit(run, lines)
        {
            return vec![Err(error).into()];
        }
        let height = if is_regular { rows } else { run.rows.len() };
        let live = self.live_character(run.palette, pairs);
        let board = |drawn: &[(&Line<'_>, &Row)]| {
            check_colours(drawn, run.palette)?;
            board(drawn, run.width, live).map(Answer::of)
        };
        let found = |drawn: &[_]| Found {
            board: board(drawn),
            may_be_cut_off: drawn.len() < height || (ends_series && !is_regular),
        };
        run.rows.chunks(height).map(found).collect()
    }

    /// Returns the pairs of characters that the rows of the expected width show.
    fn pairs(&self, lines: &[Line<'_>]) -> Vec<Characters> {
        /// An output has one pair or two. This limit keeps the search quick for any text.
        const MAX_PAIRS: usize = 8;
        let rows = lines.iter().filter_map(Line::row);
        let mut pairs = Vec::new();
        for row in rows.filter(|row| self.size.is_none_or(|(_, columns)| row.width == columns)) {
            if let Palette::Two(pair) = row.palette
                && !pairs.contains(&pair)
                && pairs.len() < MAX_PAIRS
            {
                pairs.push(pair);
            }
        }
        pairs
    }

    /// Returns the live character of a palette, or `None` if it has only a dead one. A character
    /// such as `0` may be either, and then the other boards of the output decide.
    fn live_character(&self, palette: Palette, pairs: &[Characters]) -> Option<char> {
        match palette {
            Palette::Two(pair) => Some(pair.live),
            Palette::One(only) => {
                let pair = pairs.iter().rfind(|pair| pair.has(only));
                let is_live = pair.map_or(self.alphabet.is_live_alone(only), |p| p.live == only);
                is_live.then_some(only)
            }
        }
    }

    /// Records in a board what the lines above it state: its size, counter, rule and position.
    fn give_heading(&self, board: &mut Answer, above: &[Line<'_>]) {
        let heading = heading(above);
        let drawn = board.board.extent().size();
        let expected =
            if self.reader.overrides.is_width_first { (drawn.1, drawn.0) } else { drawn };
        let is_drawn = board.board.edges() != Edges::Open;
        let wrong_size = heading.size.filter(|&size| is_drawn && size != expected);
        board.wrong_size_line = wrong_size.map(|given| [given, expected]);
        board.counter = board.counter.take().or(heading.counter);
        // The heading need not state anything, but a position or a rule that it states counts.
        if let Some(facts) = heading.facts.filter(|_| is_drawn) {
            let mut stated = board.board.clone();
            if facts.apply(&mut stated).is_ok() {
                board.has_other_rule = stated.rule != self.solution.result.rule;
                if self.size.is_none() && facts.edges == Some(Edges::Open) {
                    board.board = stated;
                }
            }
        }
    }
}

/// Returns the board that some rows draw. `live` is its live character, if it has one.
fn board(drawn: &[(&Line<'_>, &Row)], width: usize, live: Option<char>) -> Result<Board> {
    let live_cells = (0..).zip(drawn).flat_map(|(index, (_, row))| {
        let cells = (0..).zip(row.cells.chars()).filter(move |&(_, cell)| Some(cell) == live);
        cells.map(move |(column, _)| (index, column))
    });
    Board::new(drawn.len() as u64, width as u64, live_cells)
}

fn is_other_text(line: &Line<'_>) -> bool {
    !line.is_blank() && !is_heading(&line.text) && !patterns::is_comment(line)
}

/// Whether each generation line stands below its board. The first board then has none above it,
/// although there are as many such lines as boards.
fn has_labels_below(found: &[Found], lines: &[Line<'_>]) -> bool {
    let labels = lines.iter().filter(|line| heading::counter(line.text.trim()).is_some());
    let first = found.first().and_then(|first| first.board.as_ref().ok());
    first.is_some_and(|first| first.counter.is_none()) && labels.count() >= found.len()
}
