//! The generation line and the size, which stand above the rows.

use super::dialect::{Dialect, Split};
use super::grammar::{Kind, classify, generation_line, is_drawn_in, is_row, size_line};
use crate::board::SizeSpelling;
use crate::error::{Error, Result};
use crate::format::numbers;
use crate::format::overrides::Overrides;
use crate::format::text::Line;
use crate::{Characters, Format, Remedy};

#[derive(Clone, Copy, Default)]
pub struct Heading<'a> {
    pub generation: Option<Number<'a>>,
    pub size: Option<Size<'a>>,
    /// The number of lines up to the end of the heading.
    pub lines: usize,
}

/// A number, and where it stands.
#[derive(Clone, Copy)]
pub struct Number<'a> {
    pub value: u64,
    pub line: Line<'a>,
    /// A slice of the line.
    pub digits: &'a str,
}

#[derive(Clone, Copy)]
pub struct Size<'a> {
    pub rows: Number<'a>,
    pub columns: Number<'a>,
    pub spelling: SizeSpelling,
}

impl<'a> Heading<'a> {
    pub fn of(lines: &[Line<'a>], format: Format, overrides: Overrides) -> Result<Self> {
        let chosen = overrides.characters;
        let mut heading =
            if format == Format::Kata { Self::of_kata(lines)? } else { Self::default() };
        let mut numbers: Vec<Number<'a>> = Vec::new();
        for (index, &line) in lines.iter().enumerate().skip(heading.lines) {
            if classify(line.text, chosen) != Kind::Data {
                continue;
            }
            let Some(more) = Number::all_in(line).filter(|_| format != Format::Csv) else { break };
            // A lone number under another one is the columns. It can be the first row of a square only if
            // it has as many digits as that square has columns, or if it has dead cells as margins.
            let fits_the_size = numbers.first().is_none_or(|side| {
                more.len() > 1
                    || side.value == line.text.len() as u64
                    || line.whole.len() > side.line.whole.len() + 1
            });
            // A kata board that ends after `1 1` has been cut short.
            let is_a_row = if lines[index + 1..].iter().all(|line| line.whole.is_empty()) {
                could_be_cells(line, chosen) && (heading.generation.is_none() || more.len() != 2)
            } else {
                fits_the_size && is_like_the_rows(line, &lines[index + 1..], chosen)
            };
            if is_a_row || numbers.len() > 1 {
                break;
            }
            numbers.extend(more);
            heading.lines = index + 1;
        }
        let (first, second, spelling) = match numbers[..] {
            [] => return Ok(heading),
            [side] => (side, side, SizeSpelling::Square),
            [first, second] if first.line.number == second.line.number => {
                (first, second, SizeSpelling::Joined)
            }
            [first, second] => (first, second, SizeSpelling::TwoLines),
            [_, _, third, ..] => return Err(third.as_steps("the size line has a third number")),
        };
        let (rows, columns) =
            if overrides.is_width_first { (second, first) } else { (first, second) };
        Ok(Self { size: Some(Size { rows, columns, spelling }), ..heading })
    }

    /// Returns the heading that ends with the generation line. Any text above that line is a title.
    fn of_kata(lines: &[Line<'a>]) -> Result<Self> {
        for (index, &line) in lines.iter().enumerate() {
            if let Some(digits) = generation_line(line.text) {
                let value = numbers::generation(line, digits)?;
                let generation = Some(Number { value, line, digits });
                return Ok(Self { generation, size: None, lines: index + 1 });
            }
            if line.text.is_ascii() && is_row(line.text) && classify(line.text, None) == Kind::Data
            {
                return Err(rows_above_generation(line));
            }
        }
        Err(Error::invalid("there is no generation line")
            .advise("start with a line like `Generation 1:`"))
    }

    /// Returns a line under the heading with its margins of `blank`, but without the heading's own
    /// indentation.
    pub fn with_margins<'b>(&self, line: Line<'b>, blank: char) -> Line<'b> {
        let margin =
            |line: Line<'_>| line.prefix().len() - line.prefix().trim_end_matches(blank).len();
        // Without a heading, only the space after a `>` is known to be indentation.
        let quoting = usize::from(blank == ' ' && line.prefix().contains('>'));
        let indentation = self.last_line().map_or(quoting, margin);
        Line { text: &line.with_margins(blank).text[indentation.min(margin(line))..], ..line }
    }

    /// Returns the last line of the heading, or `None` if the board has no heading.
    pub fn last_line(&self) -> Option<Line<'a>> {
        self.size.map(|size| size.columns).or(self.generation).map(|number| number.line)
    }
}

fn could_be_cells(line: Line<'_>, chosen: Option<Characters>) -> bool {
    !Dialect::of(&[line], Format::Grid, chosen).own_cells(line.text).contains(&false)
}

/// Whether a line that could be a size, such as `10` or `1 1`, looks like the rows `below` it.
fn is_like_the_rows(line: Line<'_>, below: &[Line<'_>], chosen: Option<Characters>) -> bool {
    // `101` above a few lines is a row, because a board of that size would have 101 rows.
    let is_too_large =
        line.text.len() > 2 && line.text.parse().is_ok_and(|side: usize| side > below.len());
    let is_a_list = size_line(line.text)
        .is_some_and(|all| all.len() > 2 && all.iter().all(|digits| digits.len() == 1));
    if could_be_cells(line, chosen) && (is_too_large || is_a_list || line.text.starts_with('0')) {
        return true;
    }
    let is_a_row = |row: &&Line<'_>| {
        classify(row.text, chosen) == Kind::Data || (is_row(row.text) && !row.is_blank())
    };
    let mut rows = below.iter().filter(is_a_row);
    let next = rows.next();
    // A line of spaces may be a dead row under a size such as `10`, and is then at least this wide.
    let dead_row = " ".repeat(10);
    let spaces = below.iter().rfind(|line| line.is_blank() && line.whole.ends_with(&dead_row));
    let Some(&last) = rows.next_back().or(spaces).or(next).or(below.first()) else { return false };
    let dialect = Dialect::of(&[last], Format::Grid, chosen);
    let could_have_dead_spaces = dialect.split == Split::Characters
        && !dialect.alphabet.shows_dead()
        && chosen.is_none_or(|chosen| chosen.dead == ' ');
    let is_alike = |line: &Line<'_>| {
        let are_equal =
            |measure: &dyn Fn(&str) -> usize| measure(line.whole) == measure(last.whole);
        let cells = dialect.own_cells(line.text);
        let is_as_wide = if [line, &last].iter().any(|line| line.whole.trim_start().contains('\t'))
        {
            are_equal(&|line| line.matches('\t').count())
        } else if could_have_dead_spaces {
            are_equal(&|line| line.chars().count())
                || are_equal(&|line| line.trim_end().chars().count())
        } else {
            cells.len() == dialect.columns
        };
        let has_same_characters = !cells.contains(&false)
            && is_drawn_in(chosen, line.text) == is_drawn_in(chosen, last.text);
        is_as_wide && has_same_characters && !dialect.has_sides
    };
    // The next line could be the second line of a size.
    is_alike(&line) && next.is_none_or(|next| size_line(next.text).is_none() || is_alike(next))
}

impl<'a> Number<'a> {
    /// Returns the numbers of a line such as `4 8`, or `None` if the line contains anything else.
    pub fn all_in(line: Line<'a>) -> Option<Vec<Self>> {
        // A number past 64 bits is still a size, though one that is too large.
        let number =
            |digits: &'a str| Self { value: digits.parse().unwrap_or(u64::MAX), line, digits };
        Some(size_line(line.text)?.into_iter().map(number).collect())
    }

    /// Returns the error for a number that is not part of the size. Many programs read the number
    /// of steps from their input.
    pub fn as_steps(self, cause: &str) -> Error {
        Error::invalid(format!("{cause}, which is probably a number of steps"))
            .at(self.line.place(self.digits))
            .advise("remove this number")
            .with_remedy(Remedy::TakeSteps(self.value))
    }
}

pub fn rows_above_generation(line: Line<'_>) -> Error {
    line.error("there are rows of cells with no generation line above them")
        .advise("remove those rows, or put a line like `Generation 1:` above them")
}
