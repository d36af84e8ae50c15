//! Reads any input that the [strict reader](super::kata) did not accept, in any format.

use super::comments::Comments;
use super::contents::Contents;
use super::detect::{Detected, detect};
use super::drawn::grammar::{Kind, classify, generation_line, is_row, size_line};
use super::drawn::{remarks, rows, stated};
use super::golly::{life105, life106, macrocell, plaintext, rle};
use super::overrides::Overrides;
use super::text::{Line, Lines, Taken, clean};
use super::{apgcode, diagnose, drawn, json};
use crate::error::Result;
use crate::{ErrorKind, Format};

/// Detects the format of the input, and reads its first board.
pub fn read_first(lines: &mut Lines<'_>, overrides: Overrides) -> Result<Contents> {
    let other_file = diagnose::other_kind_of_file(lines.waiting());
    let read = detect(lines, overrides).and_then(|Detected { format, signature_line, head }| {
        let is_unknown = signature_line.is_none() && overrides.format.is_none();
        let chosen = overrides.format.unwrap_or(format);
        let end_of_title = signature_line.filter(|_| chosen == format).unwrap_or(0);
        read(lines, chosen, end_of_title, overrides).map_err(|error| {
            let may_be_other_text = is_unknown && error.kind() == ErrorKind::Invalid;
            may_be_other_text
                .then(|| diagnose::other_kind_of_text(head.text()))
                .flatten()
                .unwrap_or(error)
        })
    });
    read.map_err(|error| other_file.unwrap_or(error))
}

/// Reads one board. In Golly's formats, the lines above line number `end_of_title` are a title.
pub fn read(
    lines: &mut Lines<'_>,
    format: Format,
    end_of_title: u64,
    overrides: Overrides,
) -> Result<Contents> {
    match format {
        Format::Kata | Format::Grid | Format::Csv => {
            let text = text_of_a_drawn_board(lines, format, overrides)?;
            let mut lines = text.text().lines()?;
            let facts = stated::take_facts(&mut lines, format == Format::Kata, overrides)?;
            Ok(Contents {
                facts,
                ..drawn::read(&lines, format, overrides)?.into_contents(overrides.format)
            })
        }
        Format::Json => json::read(lines.take_while(|_| true)?.text(), overrides),
        Format::Rle if lines.peek()?.is_some_and(apgcode::is_code) => apgcode::read_line(lines),
        Format::Rle => rle::read(lines, end_of_title, overrides),
        Format::Cells => plaintext::read(lines, overrides),
        Format::Life105 => life105::read(lines, end_of_title, overrides),
        Format::Life106 => life106::read(lines, end_of_title, overrides),
        Format::Macrocell => macrocell::read(lines, end_of_title, overrides),
    }
}

/// Takes the lines of one board. A kata board ends before the next generation line.
fn text_of_a_drawn_board(
    lines: &mut Lines<'_>,
    format: Format,
    overrides: Overrides,
) -> Result<Taken> {
    if format == Format::Kata {
        let mut generation_lines = 0;
        return lines.take_while(|line| {
            generation_lines += usize::from(is_generation_line(line));
            generation_lines < 2
        });
    }
    if !overrides.is_series {
        return lines.take_while(|_| true);
    }
    // In a series, an empty line ends a grid that has the rows that its size line states, or else
    // at least two rows.
    let (mut rows, mut needed, mut width) = (0, None, 0);
    lines.take_while(|line| {
        let text = String::from_utf8_lossy(line);
        let is_data = !text.trim().is_empty()
            && (is_row(&text) || classify(text.trim(), overrides.characters) == Kind::Data);
        let stated =
            size_line(&text).filter(|_| !is_row(&text)).and_then(|size| size[0].parse().ok());
        match stated {
            Some(stated) => needed = needed.or(Some(stated)),
            None => rows += u64::from(is_data),
        }
        // Spaces that are as wide as the line above could be a row of dead cells.
        let is_blank = text.trim().is_empty() && text.chars().count() != width;
        width = text.chars().count();
        !(is_blank && rows >= needed.unwrap_or(2))
    })
}

fn is_generation_line(line: &[u8]) -> bool {
    // Nearly all lines are rows, and this test is much quicker than the parser.
    memchr::memchr2(b'G', b'g', line).is_some()
        && clean(line, 1).is_ok_and(|line| generation_line(Line::new(1, &line).text).is_some())
}

/// Takes the lines between a strict kata board of `rows` rows and the next board, and returns the
/// comments among them. Fails unless the lines are comments or rulers.
pub fn read_trailer(lines: &mut Lines<'_>, rows: u64) -> Result<Comments> {
    let mut comments = Comments::default();
    while let Some(line) = lines.next_if(|line| generation_line(line.text).is_none())? {
        match classify(line.text, None) {
            Kind::Comment => stated::refuse_facts(line).and(comments.add_comment(line))?,
            Kind::Ruler if !line.text.starts_with('*') => {}
            Kind::Words => return Err(remarks::stray_text(line)),
            Kind::Ruler | Kind::Data | Kind::Blank | Kind::Generation => {
                return Err(
                    rows::as_steps(line, 0).unwrap_or_else(|| rows::too_many_rows(line, rows))
                );
            }
        }
    }
    Ok(comments)
}
