//! Boards that are printed as lists, such as `[[0, 1], [1, 0]]` or `['.*', '*.']`.
//!
//! A language may print a whole list on one line, or one row on several lines. So each list is
//! collected first, and then cut into a line for each row.

use std::iter::Peekable;

use super::Search;
use super::lines::{Kind, Line};

const QUOTES: [char; 2] = ['\'', '"'];

impl Search<'_> {
    /// Replaces each list of cells by its label, its rows, and the text after it.
    pub fn unfold_lists<'a>(&self, lines: Vec<Line<'a>>) -> Vec<Line<'a>> {
        let mut unfolded = Vec::new();
        let mut lines = lines.into_iter().peekable();
        while let Some(line) = lines.next() {
            let Some((label, list)) = self.take_list(&line.text, &mut lines) else {
                unfolded.push(line);
                continue;
            };
            unfolded.extend((!label.trim().is_empty()).then(|| line.part(label, Kind::Text)));
            let rows = self.rows_of_list(&list, &line);
            // A list of one row joins the lists on the lines around it.
            let is_whole_board = rows.len() > 1;
            unfolded.extend(is_whole_board.then(|| line.part("", Kind::Break)));
            unfolded.extend(rows);
            unfolded.extend(is_whole_board.then(|| line.part("", Kind::Break)));
        }
        unfolded
    }

    /// Returns the text before the list that starts in `first`, and the whole list. The other lines
    /// of the list are taken from `below`. Returns `None` if no list of cells starts in `first`.
    fn take_list<'a, 'b>(
        &self,
        first: &'a str,
        below: &mut Peekable<impl Iterator<Item = Line<'b>>>,
    ) -> Option<(&'a str, String)> {
        let (label, rest) = first.split_at(first.find('[')?);
        let mut depth = 0;
        let mut list = inside_list(rest, &mut depth).to_owned();
        // A line such as `[ ][*][ ]` is a row with brackets around each cell.
        let is_row = rest[list.len()..].trim_start().starts_with('[');
        if is_row || self.alphabet.is_chosen('[') || !self.alphabet.has_only_cells(&list) {
            return None;
        }
        while let Some(line) = below.peek().filter(|_| depth > 0) {
            let part = inside_list(&line.text, &mut depth);
            if !self.alphabet.has_only_cells(part) {
                break;
            }
            list.extend([" ", part]);
            below.next();
        }
        Some((label, list))
    }

    /// Returns a line for each row of a list that starts on the line `first`.
    fn rows_of_list<'a>(&self, list: &str, first: &Line<'a>) -> Vec<Line<'a>> {
        if matches!(list.replace(' ', "").as_str(), "[]" | "[[]]") {
            return vec![first.part(list, Kind::EmptyList)];
        }
        let has_one_column = self.size.is_some_and(|(_, columns)| columns == 1);
        let line = |text, row: Option<_>| first.part(text, row.map_or(Kind::Text, Kind::Row));
        let mut rows = Vec::new();
        for items in list.split(']').map(|items| items.trim_start_matches(['[', ',', ' '])) {
            let strings: Vec<&str> = items.split(QUOTES).skip(1).step_by(2).collect();
            if strings.is_empty() {
                rows.extend((!items.is_empty()).then(|| line(items, self.row(items))));
            } else if has_one_column || strings.iter().any(|text| text.chars().count() > 1) {
                rows.extend(strings.into_iter().map(|text| line(text, self.row(text))));
            } else {
                rows.push(line(items, self.alphabet.row_of(strings.concat(), items)));
            }
        }
        rows
    }
}

/// Returns the part of `text` up to the bracket that closes the list, or all of it if the list goes
/// on. `depth` is the number of open brackets, and is updated.
fn inside_list<'a>(text: &'a str, depth: &mut usize) -> &'a str {
    for (index, bracket) in text.match_indices(['[', ']']) {
        *depth = if bracket == "[" { *depth + 1 } else { depth.saturating_sub(1) };
        if *depth == 0 {
            return &text[..=index];
        }
    }
    text
}
