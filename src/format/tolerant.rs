//! Reads any input that the [strict reader](super::kata) did not accept, in any format.

use super::apgcode;
use super::contents::{Contents, Facts};
use super::detect::detect;
use super::diagnose;
use super::drawn::{json, read as drawn};
use super::golly::{life105, life106, macrocell, plaintext, rle};
use super::kata::StrictBoard;
use super::overrides::Overrides;
use super::text::{Line, Lines};
use crate::error::{Error, Result};
use crate::{Board, ErrorKind, Format, Region};

/// Reads one board. `format` is the format of the earlier boards, or `None` for the first board.
pub fn read(
    lines: &mut Lines<'_>,
    format: Option<Format>,
    overrides: Overrides,
) -> Result<(Board, Facts)> {
    let contents = match format {
        Some(format) => read_format(lines, format, true, overrides),
        None => read_first(lines, overrides),
    };
    finish(lines, contents)
}

/// Reads the rest of a board that the strict reader has begun.
pub fn resume(lines: &mut Lines<'_>, board: StrictBoard) -> Result<(Board, Facts)> {
    lines.note_progress();
    let contents = drawn::resume(lines, board).map(|contents| (contents, Format::Kata));
    finish(lines, contents)
}

fn finish(lines: &mut Lines<'_>, read: Result<(Contents, Format)>) -> Result<(Board, Facts)> {
    #[cfg(test)]
    tests::BOARDS_READ.set(tests::BOARDS_READ.get() + 1);
    // If the gzip checksum is wrong, report that instead, because the damage caused this error.
    let (mut contents, format) = read.or_else(|error| lines.finish().and(Err(error)))?;
    let facts = contents.take_facts();
    Ok((contents.into_board(format)?, facts))
}

fn read_first(lines: &mut Lines<'_>, overrides: Overrides) -> Result<(Contents, Format)> {
    let mut has_signature = false;
    let read = lines.look_ahead(|lines| detect(lines, overrides)).and_then(|detected| {
        has_signature = detected.has_signature;
        // A line of several words is a title, even if its first word is an apgcode.
        let is_an_apgcode =
            |line: Line<'_>| apgcode::has_prefix(line.text) && !line.text.contains(' ');
        if overrides.format.is_none()
            && !has_signature
            && let Some(line) = lines.next_if(is_an_apgcode)?
        {
            has_signature = true;
            let plane = apgcode::read(line.text).map_err(|error| error.at(line.start()))?;
            if let Some(line) = lines.next()? {
                return Err(line
                    .error("there is more after the apgcode")
                    .advise("put each apgcode in a file of its own"));
            }
            return Ok((
                Contents { has_position: false, ..Contents::of_plane(plane) },
                Format::Rle,
            ));
        }
        let format = overrides.format.unwrap_or(detected.format);
        if format == detected.format {
            lines.treat_as_title(detected.end_of_title);
        }
        read_format(lines, format, overrides.format.is_some(), overrides)
    });
    read.map_err(|error| {
        let is_unknown_text =
            !has_signature && overrides.format.is_none() && error.kind() == ErrorKind::Invalid;
        diagnose::explain(lines, is_unknown_text).unwrap_or(error)
    })
}

/// Reads one board as `format`, and returns it with its actual format. Unless `is_certain`, a grid
/// may turn out to be CSV.
fn read_format(
    lines: &mut Lines<'_>,
    format: Format,
    is_certain: bool,
    overrides: Overrides,
) -> Result<(Contents, Format)> {
    if format != Format::Json {
        lines.cut_long_lines(None);
    }
    let contents = match format {
        Format::Kata => drawn::read_kata(lines, overrides),
        Format::Grid | Format::Csv => {
            return drawn::read_bare(lines, format, is_certain, overrides);
        }
        Format::Rle => rle::read(lines, overrides),
        Format::Cells => plaintext::read(lines, overrides),
        Format::Life105 => life105::read(lines, overrides),
        Format::Life106 => life106::read(lines, overrides),
        Format::Macrocell => macrocell::read(lines, overrides),
        Format::Json => json::read(lines, overrides.characters),
    };
    Ok((contents?, format))
}

/// Checks that a board of a series has the size `size`, which the first board sets. A series is
/// several boards with blank lines between them. Without size lines, only the equal sizes show that
/// the input is several boards.
///
/// Returns a warning for the first board, if more boards follow. A board that has a size line is
/// not checked, and does not set `size`.
pub fn check_series(
    board: &Board,
    size: &mut Option<Region>,
    has_more: bool,
) -> Result<Option<Error>> {
    if board.presentation.dialect.as_ref().is_some_and(|dialect| dialect.size.is_some()) {
        return Ok(None);
    }
    match size.replace(board.extent()) {
        Some(size) if size != board.extent() => Err(Error::invalid(
            "the groups of rows between the blank lines differ in size, so they could be one board or several",
        )
        .advise("if this is one board, add a size line; if it is several, start each with a line like `Generation 1:`")),
        None if has_more => Ok(Some(
            Error::invalid("each blank line was read as the end of a board")
                .advise("if this is one board, add a size line with its rows and columns, such as `4 8`"),
        )),
        Some(_) | None => Ok(None),
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use crate::{Board, Format, Reader};

    thread_local! {
        pub static BOARDS_READ: Cell<usize> = const { Cell::new(0) };
    }

    /// Returns how many boards of `text` the tolerant reader has read, wholly or in part.
    fn tolerated_boards(text: &str) -> usize {
        BOARDS_READ.set(0);
        Reader::new(text.as_bytes()).for_each(|board| drop(board.unwrap()));
        BOARDS_READ.get()
    }

    #[test]
    fn the_kata_never_enters_the_tolerant_reader() {
        let kata = include_str!("../../fixtures/kata.txt");
        let wide = Board::random(3, 200, 0.5, 1).unwrap().to_text(Format::Kata).unwrap();
        for text in [kata, &wide, "Generation 0:\n1 1\n*\n"] {
            for saved in [text, text.trim_end(), &text.replace('\n', "\r\n"), &text.repeat(3)] {
                assert_eq!(tolerated_boards(saved), 0, "{saved}");
            }
        }
        assert_eq!(tolerated_boards(&format!("{kata}\n{kata}{kata}")), 1);
    }
}
