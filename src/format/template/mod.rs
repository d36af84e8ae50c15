//! Writes any board exactly as a sample is written, for a program that reads only that form.

mod form;

use std::io::Read;

use form::Form;

use super::drawn::stated::take_facts;
use super::overrides::Overrides;
use super::text::Text;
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

impl Template {
    /// Returns the form in which we write `format`.
    pub fn of_format(format: Format, chosen: Option<Characters>) -> Result<Self> {
        let mut board = Board::open([(0, 0), (1, 2)])?;
        board.set_bare(true);
        let text = board.to_text(format)?;
        let mut template = Self::of_sample(Reader::new(text.as_bytes()).format(format))?;
        template.is_from_file = false;
        template.set_characters(chosen);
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
        // Some programs read the width before the height.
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
        template.set_characters(overrides.characters);
        Ok(template)
    }

    /// Draws the boards in the characters that the user has chosen. CSV and JSON keep their own.
    fn set_characters(&mut self, chosen: Option<Characters>) {
        self.overrides.characters = chosen;
        let has_characters = matches!(self.sample.format(), Format::Kata | Format::Grid);
        if let Some((form, chosen)) = self.form.as_mut().zip(chosen).filter(|_| has_characters) {
            form.set_characters(chosen);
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

/// Returns the text of a sample without the words that state its rule and its edges.
fn without_facts(text: &str, format: Format, overrides: Overrides) -> Result<String> {
    let mut lines = Text { first_line: 1, text }.lines()?;
    take_facts(&mut lines, format == Format::Kata, overrides)?;
    let kept = text.split_inclusive('\n').zip(lines).map(|(old, new)| match new.whole {
        "" if old != "\n" => String::new(),
        whole => whole.to_owned() + if old.ends_with('\n') { "\n" } else { "" },
    });
    Ok(kept.collect())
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
