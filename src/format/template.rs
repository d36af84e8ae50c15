//! Writes any board exactly as a sample is written, for a program that reads only that form.
//!
//! The text around the sample's cells is copied, and only the numbers of its heading are replaced.
//! The sample is then drawn again in that way, and is refused if the copy differs from it.

use std::io::Read;
use std::ops::Range;

use nom::Offset;

use super::bits::Punctuation;
use super::drawn::dialect::{Dialect, Split};
use super::drawn::draw::draw;
use super::drawn::grammar::{Kind, classify};
use super::drawn::heading::Heading;
use super::drawn::stated::take_facts;
use super::overrides::Overrides;
use super::text::Text;
use super::{drawn, json, writer};
use crate::board::SizeSpelling;
use crate::error::{Error, Result};
use crate::{Board, Characters, Feature, Format, Reader, Rule};

/// A sample only has to show how boards are written, so a file of this size is probably the wrong
/// file.
const MAX_SAMPLE_BYTES: u64 = 1 << 26;

/// The form of a sample: everything that is needed to write other boards in the same way.
pub struct Template {
    sample: Board,
    /// `None` for Golly's formats, which are written by their usual writers.
    form: Option<Form>,
    line_end: &'static str,
    overrides: Overrides,
    is_from_file: bool,
}

struct Form {
    /// Each number of the heading, with the text before it.
    heading: Vec<(String, Fact)>,
    before_rows: String,
    between_rows: String,
    after_rows: String,
    /// The dead cell, and then the live cell.
    cells: [String; 2],
    separator: String,
}

#[derive(Clone, Copy)]
enum Fact {
    Generation,
    Rows,
    Columns,
}

impl Template {
    /// Returns the form in which we write `format`.
    pub fn of_format(format: Format, chosen: Option<Characters>) -> Result<Self> {
        let mut board = Board::open([(0, 0), (1, 2)])?;
        board.set_bare(true);
        let text = board.to_text(format)?;
        let mut template = Self::of_sample(Reader::new(text.as_bytes()).format(format))?;
        template.is_from_file = false;
        template.choose(chosen);
        Ok(template)
    }

    /// Returns the form of the one board in an input that has not been read yet.
    pub fn of_sample(mut reader: Reader<'_>) -> Result<Self> {
        let mut bytes = Vec::new();
        if let Some(input) = reader.input.take() {
            input.take(MAX_SAMPLE_BYTES).read_to_end(&mut bytes)?;
        }
        if bytes.len() as u64 == MAX_SAMPLE_BYTES {
            let cause = format!("a sample must be smaller than {} MiB", MAX_SAMPLE_BYTES >> 20);
            return Err(Error::too_large(cause));
        }
        let sample = reader.sibling(&bytes[..]).single().or_else(|error| {
            reader.overrides.is_width_first = true;
            reader.sibling(&bytes[..]).single().or(Err(error))
        })?;
        let text = String::from_utf8_lossy(&bytes);
        let line_end = ["\r\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n");
        let text = text.trim_start_matches('\u{feff}').replace(line_end, "\n");
        let overrides = Overrides { format: None, ..reader.overrides };
        let mut form = None;
        if matches!(sample.format(), Format::Kata | Format::Grid | Format::Csv | Format::Json) {
            // The boards are bare, so the form is that of the sample without its rule and edges.
            let text = without_facts(&text, sample.format(), overrides)?;
            let sample =
                reader.sibling(text.as_bytes()).single().unwrap_or_else(|_| sample.clone());
            let text = Text { first_line: 1, text: &text };
            form = Some(Form::of(&sample, text, overrides).ok_or_else(|| {
                Error::invalid("other boards cannot be written exactly as this sample is").advise(
                    "save it as UTF-8, with all rows spaced alike, nothing between them, no border above or below them, and the size only in a size line",
                )
            })?);
        }
        let mut template = Self { sample, form, line_end, overrides, is_from_file: true };
        template.choose(overrides.characters);
        Ok(template)
    }

    /// Draws the boards in the characters that the user has chosen. CSV and JSON keep their own.
    fn choose(&mut self, chosen: Option<Characters>) {
        self.overrides.characters = chosen;
        let has_characters = matches!(self.sample.format(), Format::Kata | Format::Grid);
        if let Some((form, chosen)) = self.form.as_mut().zip(chosen).filter(|_| has_characters) {
            let cells = [chosen.dead, chosen.live].map(String::from);
            // Spaces between the cells would look like dead cells.
            if chosen.dead == ' ' && form.cells != cells {
                form.separator.clear();
            }
            form.cells = cells;
        }
    }

    /// Returns the board of the sample.
    pub fn sample(&self) -> &Board {
        &self.sample
    }

    /// Returns the rule that the sample states, or `None` if it has Conway's rule.
    pub fn stated_rule(&self) -> Option<Rule> {
        Some(self.sample.rule).filter(|&rule| rule != Rule::CONWAY)
    }

    /// Whether the sample is a file, and not just the name of a format.
    pub fn is_from_file(&self) -> bool {
        self.is_from_file
    }

    /// Whether boards are drawn cell by cell, and not written in one of Golly's formats.
    pub fn is_drawn(&self) -> bool {
        self.form.is_some()
    }

    /// Whether the size is one number, which only a square board can have.
    pub fn needs_squares(&self) -> bool {
        self.sample.presentation.size_line == Some(SizeSpelling::Square)
    }

    /// Whether the sample's size is two equal numbers, such as `3 3`. Such a size does not show
    /// whether the rows or the columns come first.
    pub fn hides_order_of_size(&self) -> bool {
        let (rows, columns) = self.sample.extent().size();
        self.sample.presentation.size_line.is_some() && !self.needs_squares() && rows == columns
    }

    /// Gives a board the sample's format, and removes a generation or a position that the sample's
    /// form does not state.
    pub fn adapt(&self, board: &mut Board) {
        let own = &self.sample.presentation;
        board.presentation.format = own.format;
        // In RLE, the generation and the position share the `#CXRLE` line. So a sample that states
        // a position can hold a generation too.
        let has_generation =
            own.format.holds(Feature::Generation) && (own.has_position || !own.lacks_generation);
        if !has_generation {
            board.generation = 0;
        }
        board.presentation.lacks_generation = board.generation == 0 && own.format != Format::Kata;
        board.presentation.has_position = own.has_position && !self.is_drawn();
        board.set_bare(true);
    }

    /// Writes a board that has been [adapted](Self::adapt).
    pub fn write(&self, board: &Board) -> Result<String> {
        if let Some(form) = &self.form {
            return Ok(form.write(board)?.replace('\n', self.line_end));
        }
        let text = board.to_text(self.sample.format())?;
        let has_no_position = !self.sample.presentation.has_position;
        let lines = text.lines().filter(|line| !(has_no_position && line.starts_with("#CXRLE")));
        Ok(lines.map(|line| line.to_owned() + self.line_end).collect())
    }

    /// Returns a reader that expects this form's characters, and its order of the size.
    pub fn reader<'a>(&self, text: &'a [u8]) -> Reader<'a> {
        let mut reader = Reader::new(text);
        reader.overrides.characters = self.overrides.characters;
        reader.overrides.is_width_first = self.overrides.is_width_first;
        reader
    }
}

impl Form {
    /// Returns `None` if the sample cannot be copied exactly.
    fn of(sample: &Board, source: Text<'_>, overrides: Overrides) -> Option<Self> {
        let text = source.text;
        let (heading, dialect, rows) = find_rows(sample, source, overrides)?;
        let (first, last) = (span(text, rows[0]), span(text, rows[rows.len() - 1]));
        let (heading, end_of_heading) = cut_heading(text, &heading);
        let between_rows = match rows.get(1) {
            Some(second) => text[first.end..span(text, second).start].to_owned(),
            None if sample.format() == Format::Json => {
                let comma = if text.contains(", ") { "], [" } else { "],[" };
                text[..first.start].ends_with('[').then_some(comma)?.to_owned()
            }
            None => {
                let start = text[..first.start].rsplit('\n').next()?;
                [text[first.end..].lines().next().unwrap_or_default(), "\n", start].concat()
            }
        };
        // This is a comment, which must not be repeated between all rows.
        if between_rows.contains(char::is_alphanumeric) {
            return None;
        }
        let cells = spell_cells(sample, &rows, &dialect);
        let columns = sample.extent().columns() as usize;
        let cell = |column: usize| &cells[usize::from(sample.is_live(0, column as i64))];
        let spare = first.len().saturating_sub((0..columns).map(|column| cell(column).len()).sum());
        let separator =
            rows[0].get(cell(0).len()..).and_then(|rest| rest.get(..spare / (columns - 1).max(1)));
        let form = Self {
            heading,
            before_rows: text[end_of_heading..first.start].to_owned(),
            between_rows,
            after_rows: text[last.end..].to_owned(),
            separator: separator.unwrap_or_default().to_owned(),
            cells,
        };
        let copy = form.write(sample).ok()?;
        copy.lines().map(str::trim_end).eq(text.lines().map(str::trim_end)).then_some(form)
    }

    fn write(&self, board: &Board) -> Result<String> {
        let (rows, columns) = board.extent().size();
        let mut first = String::new();
        for (before, fact) in &self.heading {
            let number = match fact {
                Fact::Generation => board.generation(),
                Fact::Rows => rows,
                Fact::Columns => columns,
            };
            first += &format!("{before}{number}");
        }
        first += &self.before_rows;
        let punctuation =
            Punctuation { first: &first, between: &self.between_rows, last: &self.after_rows };
        let cells = self.cells.each_ref().map(String::as_str);
        writer::text(|out| {
            draw(punctuation, &*board.to_bitmap(board.extent())?, cells, &self.separator, out)
        })
    }
}

fn without_facts(text: &str, format: Format, overrides: Overrides) -> Result<String> {
    let mut lines = Text { first_line: 1, text }.lines()?;
    take_facts(&mut lines, format == Format::Kata, overrides)?;
    let kept = text.split_inclusive('\n').zip(lines).map(|(old, new)| match new.whole {
        "" if old != "\n" => String::new(),
        whole => whole.to_owned() + if old.ends_with('\n') { "\n" } else { "" },
    });
    Ok(kept.collect())
}

/// Returns where `part`, which is a slice of `text`, lies in it.
fn span(text: &str, part: &str) -> Range<usize> {
    text.offset(part)..text.offset(part) + part.len()
}

/// Returns each number of the heading with the text before it, and where the last number ends.
fn cut_heading(text: &str, heading: &Heading<'_>) -> (Vec<(String, Fact)>, usize) {
    let numbers = [
        (heading.generation, Fact::Generation),
        (heading.size.map(|size| size.rows), Fact::Rows),
        (heading.size.map(|size| size.columns), Fact::Columns),
    ];
    let found =
        numbers.into_iter().filter_map(|(number, fact)| Some((span(text, number?.digits), fact)));
    let mut found: Vec<_> = found.collect();
    found.sort_by_key(|(digits, _)| digits.start);
    // The size of a square is one number.
    found.dedup_by_key(|(digits, _)| digits.start);
    let mut end = 0;
    let cut = |(digits, fact): (Range<usize>, Fact)| {
        (text[std::mem::replace(&mut end, digits.end)..digits.start].to_owned(), fact)
    };
    (found.into_iter().map(cut).collect(), end)
}

/// Returns the heading and the dialect of a sample, and the text of each row from its first cell to
/// its last. Returns `None` if other text depends on the size, as the border of a frame does.
fn find_rows<'a>(
    sample: &Board,
    text: Text<'a>,
    overrides: Overrides,
) -> Option<(Heading<'a>, Dialect, Vec<&'a str>)> {
    if sample.format() == Format::Json {
        let json = json::to_json(text).ok()?;
        let rows = json::find_matrix(&json, text, overrides.characters).ok()?.rows;
        let rows: Vec<_> =
            rows.iter().map(|row| &text.text[json.offset(row)..][..row.len()]).collect();
        let (height, width) = sample.extent().size();
        let around = [
            &text.text[..text.text.offset(rows[0])],
            text.text.rsplit_once(rows[rows.len() - 1])?.1,
        ];
        let mut words =
            around.into_iter().flat_map(|part| part.split(|c: char| !c.is_alphanumeric()));
        let split = match rows[0] {
            row if !row.starts_with('[') => Split::Characters,
            row if row.contains(',') => Split::Fields(','),
            _ => Split::Words,
        };
        let rows = rows.iter().map(|row| row[1..row.len() - 1].trim_ascii()).collect();
        let states_size =
            words.any(|word| word.parse().is_ok_and(|side| [height, width].contains(&side)));
        return (!states_size).then_some((Heading::default(), Dialect::new(split, None), rows));
    }
    let lines = text.lines().ok()?;
    let drawing = drawn::parse(&lines, sample.format(), overrides).ok()?;
    let (top, bottom) = (drawing.rows.first()?.number, drawing.rows.last()?.number);
    let mut around = lines.iter().filter(|line| [top - 1, bottom + 1].contains(&line.number));
    let is_padded = matches!(drawing.dialect.split, Split::Characters | Split::Words);
    let rows =
        drawing.rows.iter().map(|row| if is_padded { row.text.trim_ascii() } else { row.text });
    let has_border = around.any(|line| classify(line.text, None) == Kind::Ruler);
    (!has_border).then(|| (drawing.heading, drawing.dialect, rows.collect()))
}

/// Returns how the sample spells a dead cell and a live cell. If it shows only one of them, the
/// other is its usual partner.
fn spell_cells(sample: &Board, rows: &[&str], dialect: &Dialect) -> [String; 2] {
    const PARTNERS: [[&str; 2]; 5] =
        [["false", "true"], ["False", "True"], ["FALSE", "TRUE"], ["0", "1"], [".", "*"]];
    let mut found = [None, None];
    for (row, text) in (0..).zip(rows) {
        for (column, cell) in (0..).zip(dialect.cells(text)) {
            found[usize::from(sample.is_live(row, column))].get_or_insert(cell.text);
        }
    }
    let partner = |state: usize| {
        let other = found[1 - state]?;
        let pair = PARTNERS.iter().find(|pair| other.contains(pair[1 - state]))?;
        Some(other.replacen(pair[1 - state], pair[state], 1))
    };
    [0, 1].map(|state| {
        found[state]
            .map(String::from)
            .or_else(|| partner(state))
            .unwrap_or_else(|| [".", "*"][state].to_owned())
    })
}

#[cfg(test)]
mod tests {
    use super::Template;
    use crate::error::Result;
    use crate::{Board, Format, Reader};

    fn copy(sample: &str, board: &str) -> Result<String> {
        let template = Template::of_sample(Reader::new(sample.as_bytes()))?;
        let mut board: Board = board.parse()?;
        template.adapt(&mut board);
        template.write(&board)
    }

    #[test]
    fn a_board_is_written_exactly_as_the_sample_is() {
        for (sample, expected) in [
            ("Generation 1:\r\n1 2\r\n.*\r\n", "Generation 7:\r\n2 3\r\n*..\r\n.**\r\n"),
            ("Title\nGen 1\n\n1x2\n\n-X", "Title\nGen 7\n\n2x3\n\nX--\n-XX"),
            ("\u{feff}3\n4\n....\n.oo.\n....\n", "2\n3\no..\n.oo\n"),
            ("4 2\n0 1 0 0 \n0 0 0 0 \n", "3 2\n1 0 0 \n0 1 1 \n"),
            ("Generation 1:\n3 1\n.*.\n", "Generation 7:\n3 2\n*..\n.**\n"),
            ("true,true\ntrue,true\n", "true,false,false\nfalse,true,true\n"),
            ("0 1 \n0 0\n", "1 0 0 \n0 1 1\n"),
            ("[[0,1]]\n", "[[1,0,0],[0,1,1]]\n"),
            ("0,1\r1,1\r", "1,0,0\r0,1,1\r"),
            ("0,1,\n1,0,\n", "1,0,0,\n0,1,1,\n"),
            (" O \nO  \n  O", "O  \n OO"),
            ("| 0 1 |\n| 1 1 |\n", "| 1 0 0 |\n| 0 1 1 |\n"),
            ("[[False, False], [False, False]]", "[[True, False, False], [False, True, True]]"),
            (
                "{\"tags\": [], \"cells\": [\n \".#\",\n \"#.\"\n]}",
                "{\"tags\": [], \"cells\": [\n \"#..\",\n \".##\"\n]}",
            ),
            ("x = 1, y = 1\r\no!\r\n", "x = 3, y = 2, rule = B3/S23:P3,2\r\no$b2o!\r\n"),
        ] {
            assert_eq!(copy(sample, "Generation 7:\n*..\n.**").unwrap(), expected);
        }
    }

    #[test]
    fn a_single_cell_keeps_the_spelling_of_the_size() {
        assert_eq!(copy("2\n01\n00\n", "*").unwrap(), "1\n1\n");
        assert_eq!(copy("2\n3\n010\n000\n", "*").unwrap(), "1\n1\n1\n");
        assert_eq!(copy("2 3\n0 1 0\n0 0 0\n", ".").unwrap(), "1 1\n0\n");
    }

    #[test]
    fn a_form_that_cannot_be_copied_is_refused() {
        for sample in [
            "2 3\n.*.\n// the middle\n...\n",
            "[[0,1], [1, 0]]",
            "+--+\n|.*|\n|..|\n+--+\n",
            "{\"width\": 3, \"cells\": [[0,1,0],[1,0,0]]}",
        ] {
            let error = copy(sample, "*").unwrap_err();
            assert!(error.to_string().contains("cannot be written exactly"), "{sample}: {error}");
        }
    }

    #[test]
    fn the_name_of_a_format_gives_what_we_write() {
        for &format in Format::ALL {
            let template = Template::of_format(format, None).unwrap();
            let mut board = Board::random(3, 5, 0.5, 1).unwrap();
            board.set_bare(true);
            let expected = board.to_text(format).unwrap();
            template.adapt(&mut board);
            assert_eq!(template.write(&board).unwrap(), expected);
        }
    }
}
