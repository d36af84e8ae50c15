//! The cells of one line.

use crate::Characters;
use crate::format::syntax::{self, SIDES, truth};

/// The characters that may be cells, but that programs also draw rulers and frames with.
const STROKES: &str = " -_*#+@█▓▒░■";

/// A line that gives cells.
pub struct Row {
    /// One character for each cell.
    pub cells: String,
    pub width: usize,
    pub palette: Palette,
    /// Whether the line has nothing between or around its cells, except for margins of spaces.
    pub is_bare: bool,
}

impl Row {
    /// Whether the row could also be one or two numbers, as `-1` and `0 1` could.
    pub fn may_be_numbers(&self) -> bool {
        self.width <= 2 && self.palette.has_digits()
    }

    /// Returns the character of a row such as `-----`, which could also be a ruler. Returns `None`
    /// for any other row.
    pub fn stroke(&self) -> Option<char> {
        self.palette.only().filter(|&character| self.is_bare && is_stroke(character))
    }
}

pub fn is_stroke(character: char) -> bool {
    STROKES.contains(character)
}

/// The characters that some rows show: a dead one, a live one, or both.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Palette {
    One(char),
    Two(Characters),
}

impl Palette {
    /// Returns the only character, or `None` if there are two.
    pub fn only(self) -> Option<char> {
        match self {
            Self::One(character) => Some(character),
            Self::Two(_) => None,
        }
    }

    pub fn has(self, character: char) -> bool {
        match self {
            Self::One(only) => only == character,
            Self::Two(both) => both.has(character),
        }
    }

    pub fn has_digits(self) -> bool {
        self.has('0') || self.has('1')
    }
}

/// Says which characters are cells, and which of them are live.
#[derive(Clone, Copy)]
pub struct Alphabet {
    /// The two characters that the user has named. The usual characters are cells too.
    pub chosen: Option<Characters>,
}

impl Alphabet {
    pub fn is_chosen(self, character: char) -> bool {
        self.chosen.is_some_and(|chosen| chosen.has(character))
    }

    fn is_cell(self, character: char) -> bool {
        character == ' ' || self.is_chosen(character) || syntax::is_cell(character)
    }

    /// Whether a character is live on a board that shows no other character.
    pub fn is_live_alone(self, character: char) -> bool {
        syntax::Alphabet::new(self.chosen).is_live_alone(character) == Some(true)
    }

    /// Returns which of two characters is dead and which is live, or `None` if that cannot be
    /// told, as for `O` and `X`.
    pub fn pair(self, one: char, other: char) -> Option<Characters> {
        // A space is a dead cell wherever a dot would be one.
        let shown = |c| if c == ' ' && !self.is_chosen(c) { '.' } else { c };
        let [dead, _] = syntax::Alphabet::new(self.chosen).order(shown(one), shown(other))?;
        let (dead, live) = if dead == shown(one) { (one, other) } else { (other, one) };
        Some(Characters { dead, live })
    }

    /// Returns the palette of two groups of rows together, or `None` if one board cannot have both.
    pub fn join(self, one: Palette, other: Palette) -> Option<Palette> {
        match (one, other) {
            _ if one == other => Some(one),
            (Palette::One(one), Palette::One(other)) => self.pair(one, other).map(Palette::Two),
            (Palette::One(only), both) | (both, Palette::One(only)) => {
                both.has(only).then_some(both)
            }
            (Palette::Two(_), Palette::Two(_)) => None,
        }
    }

    /// Returns the cells of a line, or `None` if the line is no row. Spaces are read as dead cells
    /// only if that gives `columns` cells.
    pub fn row(self, line: &str, columns: Option<usize>) -> Option<Row> {
        let is_corner_to_corner = line.contains("+-") && line.trim().ends_with("-+");
        if is_corner_to_corner && !self.is_chosen('+') {
            return None;
        }
        let shown = self.shown_cells(line, columns).and_then(|cells| self.row_of(cells, line));
        match columns {
            Some(columns) if shown.as_ref().is_none_or(|row| row.width != columns) => {
                let cells = self.cells_among_spaces(line, columns);
                cells.and_then(|cells| self.row_of(cells, line)).or(shown)
            }
            Some(_) | None => shown,
        }
    }

    /// Returns the row that has these cells, or `None` unless they are a dead and a live character.
    pub fn row_of(self, cells: String, line: &str) -> Option<Row> {
        let first = cells.chars().next().filter(|&first| self.is_cell(first))?;
        let palette = match cells.chars().find(|&cell| cell != first) {
            Some(second) => Palette::Two(self.pair(first, second)?),
            None => Palette::One(first),
        };
        cells.chars().all(|cell| palette.has(cell)).then(|| Row {
            width: cells.chars().count(),
            palette,
            is_bare: line.trim() == cells.trim(),
            cells,
        })
    }

    /// Whether a text has nothing but cells and what may stand between them.
    pub fn has_only_cells(self, text: &str) -> bool {
        self.words(text).all(|word| truth(word).is_some() || word.chars().all(|c| self.is_cell(c)))
    }

    /// Whether a character may stand between or around cells.
    fn is_gap(self, character: char) -> bool {
        let is_punctuation = matches!(character, ',' | ';' | '[' | ']' | '\'' | '"' | '>')
            || SIDES.contains(&character);
        matches!(character, ' ' | '\t') || (is_punctuation && !self.is_chosen(character))
    }

    fn words(self, line: &str) -> impl Iterator<Item = &str> {
        line.split(move |character| self.is_gap(character)).filter(|word| !word.is_empty())
    }

    /// Returns the cells of a line that shows every cell, as in `.*.`, `| . * . |` or `[1.0, 0.0]`.
    /// Returns `None` if the line shows nothing.
    fn shown_cells(self, line: &str, columns: Option<usize>) -> Option<String> {
        let first = self.words(line).next()?;
        let digit = |word| truth(word).map(|is_live| if is_live { '1' } else { '0' });
        // One word such as `0.0` is three cells, unless the board has one column.
        let may_be_spelled = self.words(line).nth(1).is_some() || columns == Some(1);
        let spelled = (may_be_spelled || first.contains(char::is_alphabetic))
            .then(|| self.words(line).map(digit).collect::<Option<String>>());
        Some(spelled.flatten().unwrap_or_else(|| self.words(line).collect()))
    }

    /// Returns the cells of a line whose dead cells are spaces, as in `|  *  |`. Returns `None`
    /// unless the line has the exact length for `columns` cells at an even distance.
    fn cells_among_spaces(self, line: &str, columns: usize) -> Option<String> {
        let between_sides = line.trim().strip_prefix(SIDES).and_then(|s| s.strip_suffix(SIDES));
        let text = between_sides.unwrap_or(line);
        let characters = || text.chars().map(|c| if self.is_gap(c) { ' ' } else { c });
        let shown = |c: &char| *c != ' ';
        let length = text.chars().count();
        // Each layout is the length of the line, the place of its first cell, and the distance from
        // one cell to the next.
        let layouts = [
            (columns, 0, 1),
            (2 * columns - 1, 0, 2),
            (2 * columns, 0, 2),
            (2 * columns, 1, 2),
            (2 * columns + 1, 1, 2),
            (columns + 2, 1, 1),
            (3 * columns, 1, 3),
            (4 * columns - 1, 1, 4),
        ];
        let fitting = layouts.into_iter().filter(|layout| layout.0 == length);
        fitting
            .map(|(_, first, distance)| characters().skip(first).step_by(distance).take(columns))
            .map(String::from_iter)
            .find(|cells| cells.chars().filter(shown).eq(characters().filter(shown)))
            .filter(|cells| cells.contains(' '))
    }
}
