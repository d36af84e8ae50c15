//! Guesses the dialect of a board from its first lines, in one pure function.
//!
//! [`sniff`] decides which lines are the size, the top of a frame and the first row, and how the
//! cells of a row are set out. It asks for another line only if it needs one. So a board from a pipe
//! is never held back for a line that does not matter, and the guess never depends on how much of
//! the input has come.

use std::collections::BTreeSet;

use super::classify::{self, Kind, Layout};
use super::dialect::{Dialect, Ruler, SizeSpelling};
use super::sample::{Sample, SampledLine, common_width};
use crate::cells::check_size;
use crate::error::{Error, Place};
use crate::format::overrides::Overrides;
use crate::format::text::Blank;
use crate::{Characters, Format, Remedy};

/// What is known about the board before its sample is inspected.
#[derive(Clone, Copy)]
pub struct Context {
    /// Kata, grid or CSV. A grid may turn out to be CSV, unless `is_format_certain`.
    pub format: Format,
    pub is_format_certain: bool,
    pub chosen: Option<Characters>,
    is_width_first: bool,
}

impl Context {
    pub fn new(format: Format, is_format_certain: bool, overrides: Overrides) -> Self {
        let Overrides { characters: chosen, is_width_first, .. } = overrides;
        Self { format, is_format_certain, chosen, is_width_first }
    }
}

/// How the rows are to be read.
pub struct Guess {
    pub format: Format,
    /// The dialect. Its field `cells` is not known until the rows have been read.
    pub dialect: Dialect,
    pub layout: Layout,
    pub size: Option<Size>,
    /// The number of the last line above the rows that is a comment, a ruler or a size. It is 0 if
    /// there is no such line.
    pub end_of_heading: u64,
    pub warning: Option<Error>,
}

pub struct Size {
    pub rows: usize,
    pub columns: usize,
    pub place: Place,
}

/// Why there is no guess.
pub enum Undecided {
    NeedsAnotherLine,
    Refused(Error),
}

type Decided<T> = Result<T, Undecided>;

pub fn sniff(sample: &Sample, context: Context) -> Decided<Guess> {
    let mut sniffer = Sniffer { sample, context, next: 0, top: None, end_of_heading: 0 };
    let mut dialect = Dialect::bare('.', '*');
    sniffer.skip_decoration(None)?;
    let format = if sniffer.is_table()? { Format::Csv } else { context.format };
    let size = if format == Format::Csv { None } else { sniffer.take_size(&mut dialect)? };
    let (layout, warning) = sniffer.layout(format, size.as_ref())?;
    dialect.frame.top = sniffer.top;
    if let Some(row) = sniffer.line(0)? {
        describe_row(row, layout, &mut dialect);
    }
    Ok(Guess { format, dialect, layout, size, end_of_heading: sniffer.end_of_heading, warning })
}

/// Records in `dialect` the prefix, the sides and the separator of the first row.
fn describe_row(row: &SampledLine, layout: Layout, dialect: &mut Dialect) {
    let mut cells = row.text.as_str();
    if layout.has_sides {
        dialect.frame.side = cells.chars().next();
        cells = cells.trim_matches(|character| Some(character) == dialect.frame.side);
        dialect.frame.is_padded = cells.starts_with(' ');
    }
    if dialect.size.is_none() {
        let has_tabs = layout.delimiter == Some('\t');
        dialect.prefix = row.prefix.trim_end_matches(|c| has_tabs && c == '\t').to_owned();
    }
    let candidates = match layout.delimiter {
        Some(' ') | None => vec!["\t".to_owned(), " ".to_owned()],
        Some(mark) => vec![format!(" {mark} "), format!("{mark} ")],
    };
    let found = candidates.into_iter().find(|separator| cells.trim().contains(separator));
    dialect.separator = found.unwrap_or_else(|| String::from_iter(layout.delimiter));
}

struct Sniffer<'a> {
    sample: &'a Sample,
    context: Context,
    /// The index of the first line of the sample that has not been consumed yet.
    next: usize,
    top: Option<Ruler>,
    end_of_heading: u64,
}

impl<'a> Sniffer<'a> {
    /// Returns the line that is `ahead` lines after the next one, or `None` if the board ends
    /// before that line.
    fn line(&self, ahead: usize) -> Decided<Option<&'a SampledLine>> {
        match self.sample.lines.get(self.next + ahead) {
            None if !self.sample.is_complete => Err(Undecided::NeedsAnotherLine),
            line => Ok(line),
        }
    }

    /// Returns the next `count` lines, or as many as there are.
    fn lines(&self, count: usize) -> Decided<&'a [SampledLine]> {
        self.line(count - 1)?;
        let rest = &self.sample.lines[self.next..];
        Ok(&rest[..count.min(rest.len())])
    }

    fn skip_decoration(&mut self, size: Option<&Size>) -> Decided<()> {
        while let Some(line) = self.line(0)? {
            match line.kind {
                // This ruler is the bottom of a frame whose rows are all spaces, so stop here.
                Kind::Ruler if self.top.is_some() && line.blank_above.is_some() => break,
                Kind::Comment => {}
                Kind::Ruler => self.top = Ruler::like(&line.text),
                Kind::RulerOrRow if self.is_top_of_frame(line, size)? => {
                    self.top = Ruler::like(&line.text);
                }
                Kind::RulerOrRow | Kind::Generation | Kind::Other => break,
            }
            self.end_of_heading = line.number;
            self.next += 1;
        }
        Ok(())
    }

    /// Whether a line such as `-----` is the top of a frame, and not the first row of the board.
    fn is_top_of_frame(&self, ruler: &SampledLine, size: Option<&Size>) -> Decided<bool> {
        if size.is_some_and(|size| (size.rows, size.columns) == (1, ruler.visible_width)) {
            return Ok(false);
        }
        let mut is_around_a_comment = false;
        let mut ahead = 1;
        while let Some(line) = self.line(ahead)? {
            ahead += 1;
            match line.row {
                Some(_) if is_around_a_comment && line.text == ruler.text => {}
                _ if line.layout.has_sides => return Ok(true),
                Some((columns, alphabet)) => {
                    let is_foreign = alphabet.with_all(ruler.text.chars()).is_none();
                    let has_other_width = ruler.visible_width != columns;
                    let is_above_spaces = has_other_width
                        && !alphabet.has_dead()
                        && ruler.row.is_some_and(|(_, own)| own.has_dead());
                    // Without a size, a ruler could be a mistyped row. So it must differ from the
                    // rows in both its characters and its width.
                    return Ok(match size {
                        Some(_) => is_foreign || is_above_spaces,
                        None => is_foreign && has_other_width,
                    });
                }
                None if line.numbers.is_some() => return Ok(true),
                None if line.kind == Kind::Comment => is_around_a_comment = true,
                None => break,
            }
        }
        Ok(false)
    }

    fn is_table(&self) -> Decided<bool> {
        let Context { format, is_format_certain, .. } = self.context;
        if is_format_certain || self.top.is_some() {
            return Ok(format == Format::Csv);
        }
        let Some(first) = self.line(0)?.filter(|line| line.is_table_row && !line.is_as_chosen)
        else {
            return Ok(false);
        };
        let Some(second) = self.line(1)? else {
            return Ok(first.numbers.is_none()
                || self.sample.blank_at_end.is_none()
                || self.is_row_of_ones(first)?);
        };
        // The labels of a data frame with one or two columns could be mistaken for cells.
        let labels = classify::labels(&second.text);
        let has_index = labels.len() == classify::labels(&first.text).len() + 1 && labels[0] == "0";
        if first.is_numbered_header && labels.len() > 1 && has_index {
            return Err(Undecided::Refused(data_frame_error(first.place.clone())));
        }
        // `1,1` is a size if the line under it is not a row of a table.
        Ok(first.numbers.is_none()
            || second.is_table_row
            || second.text.len() > 1 && second.text.starts_with('#')
            || second.kind == Kind::Comment)
    }

    /// Consumes the size and the comments and rulers under it. Returns `None` if there is no size.
    fn take_size(&mut self, dialect: &mut Dialect) -> Decided<Option<Size>> {
        self.refuse_words()?;
        let Some((first, second, spelling)) = self.size()? else { return Ok(None) };
        dialect.is_width_first = self.context.is_width_first;
        let (rows, columns) =
            if dialect.is_width_first { (second, first) } else { (first, second) };
        let SampledLine { place, prefix, .. } = &self.sample.lines[self.next];
        check_size(rows, columns).map_err(|error| Undecided::Refused(error.at(place.clone())))?;
        let size = Size { rows: rows as usize, columns: columns as usize, place: place.clone() };
        self.next += if spelling == SizeSpelling::TwoLines { 2 } else { 1 };
        self.end_of_heading = self.sample.lines[self.next - 1].number;
        (dialect.size, dialect.prefix, self.top) = (Some(spelling), prefix.clone(), None);
        self.skip_decoration(Some(&size))?;
        Ok(Some(size))
    }

    /// Returns the layout of the first row, and perhaps a warning.
    fn layout(&self, format: Format, size: Option<&Size>) -> Decided<(Layout, Option<Error>)> {
        let Some(row) = self.line(0)? else { return Ok((Layout::default(), None)) };
        if format == Format::Csv {
            let delimiter = row.table_delimiter.or(Some(','));
            return Ok((Layout { has_sides: false, delimiter }, None));
        }
        // `0.0` is one number, or three cells that are drawn in `0` and `.`.
        let is_number = |line: &SampledLine| line.is_one_decimal && !line.is_as_chosen;
        let is_ambiguous = is_number(row) && row.layout.delimiter.is_none();
        if is_ambiguous && size.is_some_and(|size| size.columns == 1) {
            return Ok((Layout { delimiter: Some(' '), ..row.layout }, None));
        }
        let is_ambiguous = is_ambiguous
            && size.is_none()
            && self.line(1)?.is_none_or(|next| is_number(next) || next.kind != Kind::Other);
        let warning = Error::invalid(
            "each character of this row was read as a cell, though it could be one number",
        );
        let warning = warning
            .at(row.place.clone())
            .advise("add a size line with the rows and columns, such as `4 1`");
        Ok((row.layout, is_ambiguous.then_some(warning)))
    }

    /// Fails if a grid starts with words or with a generation line. Words above a grid could be a
    /// mistyped generation line, so they are never skipped.
    fn refuse_words(&self) -> Decided<()> {
        /// A line with at most this many different letters is more likely to be a row than words.
        const LETTERS_OF_A_ROW: usize = 2;
        let Some(line) = self.line(0)?.filter(|_| self.context.format == Format::Grid) else {
            return Ok(());
        };
        let letters: BTreeSet<char> =
            line.text.chars().filter(|&c| c.is_alphabetic() && !"oOxX".contains(c)).collect();
        let error = if line.kind == Kind::Generation {
            Error::invalid("a grid has no generation line")
                .advise("read it as kata")
                .with_remedy(Remedy::ReadAs(Format::Kata))
        } else if letters.len() > LETTERS_OF_A_ROW && line.row.is_none() {
            Error::invalid("this is not a generation line, a size line or a row of cells")
                .advise("write a line like `Generation 1:` here, or put `//` before a comment")
        } else {
            return Ok(());
        };
        Err(Undecided::Refused(error.at(line.place.clone())))
    }

    /// Returns the two numbers of the size and their spelling, or `None` if the next line or two
    /// are not a size.
    fn size(&self) -> Decided<Option<(u64, u64, SizeSpelling)>> {
        let Some(line) = self.line(0)? else { return Ok(None) };
        let Some(numbers) = &line.numbers else { return Ok(None) };
        match numbers[..] {
            _ if self.is_row_of_ones(line)? => Ok(None),
            [side] => self.size_from_one_number(side),
            [rows, columns] => {
                // Only these pairs could also be a row of cells. Any other pair is a size.
                let could_be_a_row =
                    matches!((rows, columns), (0, _) | (_, 0) | (1, 1)) || line.is_as_chosen;
                let sign = line.text.trim_matches(|c: char| c.is_ascii_digit()).to_owned();
                let is_row = could_be_a_row && self.is_first_row(line)?;
                Ok((!is_row).then_some((rows, columns, SizeSpelling::Joined(sign))))
            }
            _ if numbers.contains(&0) || line.row.is_some() => Ok(None),
            _ => {
                let count = numbers.len();
                let cause = format!(
                    "a size line has the rows and the columns, but this has {count} numbers"
                );
                let error = Error::invalid(cause).advise("remove the other numbers");
                Err(Undecided::Refused(error.at(line.place.clone())))
            }
        }
    }

    /// Whether a line that looks like the size `1 1` is a row of a board whose dead cells are not
    /// drawn. It is a row if the line next to it is just as wide. So ` 1 1` above `1   ` is a row,
    /// but above `*` it is a size.
    fn is_row_of_ones(&self, line: &SampledLine) -> Decided<bool> {
        let is_chosen = line.is_as_chosen && self.context.chosen.is_some_and(|own| own.dead == ' ');
        let is_like_a_row = |line: &SampledLine| is_chosen || has_only_ones(line);
        // Tabs before `11`, `1 1` or `1 ` are only indentation.
        let is_one_cell = line.text.len() == 1 && !line.is_before_spaces;
        let has_tabs = line.text.contains('\t') || (line.tabs > 0 && is_one_cell);
        let width_of = |line: &SampledLine| if has_tabs { line.tabs } else { line.full_width };
        let has_blanks = has_tabs || line.full_width > line.visible_width;
        if !is_like_a_row(line) || !(is_chosen || has_blanks) {
            return Ok(false);
        }
        let is_as_wide = |blank: Blank| blank.count(has_tabs) == width_of(line);
        let is_alike = |other: &SampledLine| {
            is_like_a_row(other)
                && width_of(other) == width_of(line)
                && !(has_tabs && other.text.contains("11"))
        };
        let compare_with = |ahead| -> Decided<Option<bool>> {
            let other = self.line(ahead)?;
            let blank = other.map_or(self.sample.blank_at_end, |other| other.blank_above);
            Ok(blank.map(is_as_wide).or(other.map(is_alike)))
        };
        // An indented `11` above a second `11` could be a size on two lines, so the third line
        // decides.
        let could_be_two_lines = line.text == "11" && !line.is_before_spaces && !is_chosen;
        match compare_with(1)? {
            Some(true) if could_be_two_lines => Ok(compare_with(2)?.unwrap_or(true)),
            Some(is_row) => Ok(is_row),
            None => Ok(line.blank_above.map_or(is_chosen, is_as_wide)),
        }
    }

    /// Whether a line such as `1 1` is the first row, and not a size. It is a row if the next line
    /// is a row of the same width, in matching characters.
    fn is_first_row(&self, line: &SampledLine) -> Decided<bool> {
        let has_spaces_as_cells = self.context.chosen.is_some_and(|chosen| chosen.dead == ' ');
        Ok(match self.lines(2)? {
            lines @ [_, _] => {
                common_width(lines).is_some() && !(has_spaces_as_cells && line.is_as_chosen)
            }
            // With no line after it, the line could be a whole grid. Under a generation line, it is
            // more likely the size of a board that was cut short.
            _ => {
                line.row.is_some()
                    && self.context.format == Format::Grid
                    && self.sample.blank_at_end.is_none()
            }
        })
    }

    /// Returns the size that starts with a lone number, or `None` if that number is a row.
    ///
    /// A lone number is the side of a square, the number of rows, or a row such as `10`. The two
    /// lines under it show which: `10` above `01` is a row, `2` above `.*` is a square, and `2`
    /// above `3` and `.*.` is a size on two lines.
    fn size_from_one_number(&self, first: u64) -> Decided<Option<(u64, u64, SizeSpelling)>> {
        let lines = self.lines(3)?;
        let under = &lines[1..];
        let second = under.first().and_then(|line| match line.numbers.as_deref() {
            Some(&[number])
                if !line.text.starts_with('0')
                    && (line.prefix == lines[0].prefix || !has_only_ones(line)) =>
            {
                Some(number)
            }
            Some(_) | None => None,
        });
        // Rows that are all dead may be blank lines, which are not in `sample.lines`.
        let at_end = self.sample.blank_at_end.filter(|_| lines.len() < 3);
        let mut blank_lines = under.iter().filter_map(|line| line.blank_above).chain(at_end);
        let narrowest = first.min(second.unwrap_or(first));
        if narrowest > 1
            && blank_lines.any(|blank| u64::from(blank.spaces.max(blank.tabs + 1)) >= narrowest)
        {
            let is_two_lines = under.first().is_some_and(|line| line.blank_above.is_none());
            let two_lines = second
                .filter(|_| is_two_lines)
                .map(|columns| (first, columns, SizeSpelling::TwoLines));
            return Ok(two_lines.or(Some((first, first, SizeSpelling::Square))));
        }
        if !starts_with_size(lines, narrowest) {
            return Ok(None);
        }
        let has_other_width = common_width(under).is_some_and(|width| width as u64 != first);
        Ok(Some(match second {
            Some(columns) if has_other_width || starts_with_size(under, columns) => {
                (first, columns, SizeSpelling::TwoLines)
            }
            Some(_) | None => (first, first, SizeSpelling::Square),
        }))
    }
}

fn has_only_ones(line: &SampledLine) -> bool {
    line.text.chars().all(|character| "1 \t".contains(character))
}

/// Whether the number on the first of these lines is the size of a board that is `columns` wide. A
/// number such as `10` counts as a row, unless the other lines differ from it by more than a typing
/// mistake would explain.
fn starts_with_size(lines: &[SampledLine], columns: u64) -> bool {
    let is_unlike = |line: &SampledLine| {
        line.full_width as u64 >= columns || line.text.contains(|c| !"01 ".contains(c))
    };
    lines[0].row.is_none()
        || (columns > 0 && common_width(lines).is_none() && lines[1..].iter().any(is_unlike))
}

pub fn data_frame_error(header: Place) -> Error {
    Error::invalid("this is the header of a data frame, not a row of cells")
        .at(header)
        .advise("save it without its header and index, as with `to_csv(header=False, index=False)`")
}
