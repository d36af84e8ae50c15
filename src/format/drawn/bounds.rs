//! Finds where a drawn board ends, in an input that may hold more boards.

use super::grammar::{Kind, classify, generation_line, is_row, size_line};
use super::{remarks, rows, stated};
use crate::Format;
use crate::error::Result;
use crate::format::comments::Comments;
use crate::format::overrides::Overrides;
use crate::format::text::{Line, Lines, Taken, clean};

/// Takes the lines of one board. A kata board ends before the next generation line.
pub fn take_board(lines: &mut Lines<'_>, format: Format, overrides: Overrides) -> Result<Taken> {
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
