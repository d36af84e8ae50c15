//! The lines of a board that hold no cells: its comments, and its rulers. A ruler is the top or the
//! bottom of a frame, such as `+---+`.

use super::alphabet::Alphabet;
use super::classify::{self, Kind, classify};
use super::dialect::Ruler;
use crate::Board;
use crate::board::Space;
use crate::error::{Error, Result};
use crate::format::comments::Comments;
use crate::format::text::{Line, Lines};

/// The comments, the warnings and the last ruler that were found while reading a board.
#[derive(Default)]
pub struct Remarks {
    pub comments: Comments,
    pub warnings: Vec<Error>,
    pub last_ruler: Option<Ruler>,
}

impl Remarks {
    /// Records a line that is not a row, such as a comment or a ruler.
    pub fn add(&mut self, line: Line<'_>, kind: Kind) -> Result<()> {
        let Some(text) = classify::comment(line.text).filter(|_| kind == Kind::Comment) else {
            self.last_ruler = Ruler::like(line.text);
            return self.comments.count(line);
        };
        if classify::generation_line(text).is_some() && self.warnings.is_empty() {
            let warning = line.error("the generation in this comment is not used");
            self.warnings.push(warning.advise(
                "to count from that generation, remove the comment mark at the start of the line",
            ));
        }
        self.comments.add_any(line, if line.text.starts_with('#') { line.text } else { text })
    }
}

/// How the rows of a board are drawn. This is used to tell a ruler next to them from another row.
#[derive(Clone, Copy)]
pub struct RowAppearance {
    pub alphabet: Alphabet,
    pub has_sides: bool,
    /// The number of rows, if that is stated.
    pub stated_rows: Option<usize>,
}

impl RowAppearance {
    /// Returns the appearance of a board that the strict reader has read.
    pub fn of_strict(board: &Board) -> Self {
        let (rows, columns) = board.extent().size();
        let words = if let Space::Finite(bitmap, _) = &board.space { bitmap.words() } else { &[] };
        let alphabet = Alphabet::of_plain_rows(words, (rows * columns) as usize);
        Self { alphabet, has_sides: false, stated_rows: Some(rows as usize) }
    }

    /// Whether a line is a comment or a ruler. A line such as `-----` could also be a row. It is a
    /// ruler if the rows have sides, or if its characters do not fit the board's alphabet and
    /// `is_no_row` returns true.
    pub fn is_remark(self, line: Line<'_>, kind: Kind, is_no_row: impl Fn() -> bool) -> bool {
        let is_foreign = || self.alphabet.with_all(line.text.chars()).is_none();
        match kind {
            Kind::Comment | Kind::Ruler => true,
            Kind::RulerOrRow => self.has_sides || (is_no_row() && is_foreign()),
            Kind::Generation | Kind::Other => false,
        }
    }

    /// Consumes the lines between the last row and the next board, and fails unless they are
    /// comments or rulers. A generation line starts the next board. If `is_series` is set, a blank
    /// line also starts the next board.
    pub fn read_trailer(
        self,
        lines: &mut Lines<'_>,
        is_series: bool,
        remarks: &mut Remarks,
    ) -> Result<()> {
        while let Some(line) = lines.peek()? {
            let kind = classify(line, self.alphabet.chosen);
            if kind == Kind::Generation
                || (is_series && line.blank_lines_above > 0 && kind != Kind::Comment)
            {
                break;
            }
            if !self.is_remark(line, kind, || true) {
                return Err(self.refuse(line));
            }
            remarks.add(line, kind)?;
            lines.next()?;
        }
        Ok(())
    }

    fn refuse(self, line: Line<'_>) -> Error {
        match self.stated_rows {
            _ if !classify::is_row(self.alphabet.chosen, line.text) => {
                line.error("there is text after the last row").advise(
                    "remove it; only kata boards, each with its generation line, can follow each other",
                )
            }
            Some(rows) => line
                .error(format!("too many rows: the size line says {rows}"))
                .advise("remove this row, or correct the size line"),
            None => line
                .error("this row comes after a comment or a border line, which was read as the end of the board")
                .advise("move that line, or write each dead cell as `.`"),
        }
    }
}
