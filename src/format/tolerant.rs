//! Reads any input that the [strict reader](super::kata) did not accept, in any format.

use super::contents::Contents;
use super::detect::{Detected, detect};
use super::golly::{life105, life106, macrocell, plaintext, rle};
use super::overrides::Overrides;
use super::text::Lines;
use super::{apgcode, diagnose, drawn, json};
use crate::error::Result;
use crate::{ErrorKind, Format};

/// Detects the format of the input, and reads its first board.
pub fn read_first(lines: &mut Lines<'_>, overrides: Overrides) -> Result<Contents> {
    let other_file = diagnose::other_kind_of_file(lines.waiting());
    detect_and_read(lines, overrides).map_err(|error| other_file.unwrap_or(error))
}

fn detect_and_read(lines: &mut Lines<'_>, overrides: Overrides) -> Result<Contents> {
    let Detected { format, signature_line, head } = detect(lines, overrides)?;
    let is_unknown = signature_line.is_none() && overrides.format.is_none();
    let chosen = overrides.format.unwrap_or(format);
    let end_of_title = signature_line.filter(|_| chosen == format).unwrap_or(0);
    match read(lines, chosen, end_of_title, overrides) {
        Err(error) if is_unknown && error.kind() == ErrorKind::Invalid => {
            Err(diagnose::other_kind_of_text(head.text()).unwrap_or(error))
        }
        read => read,
    }
}

/// Reads one board. In Golly's formats, the lines above line number `end_of_title` are a title.
pub fn read(
    lines: &mut Lines<'_>,
    format: Format,
    end_of_title: u64,
    overrides: Overrides,
) -> Result<Contents> {
    match format {
        Format::Kata | Format::Grid | Format::Csv => drawn::read(lines, format, overrides),
        Format::Json => json::read(lines.take_while(|_| true)?.text(), overrides),
        Format::Rle if lines.peek()?.is_some_and(apgcode::is_code) => apgcode::read_line(lines),
        Format::Rle => rle::read(lines, end_of_title, overrides),
        Format::Cells => plaintext::read(lines, overrides),
        Format::Life105 => life105::read(lines, end_of_title, overrides),
        Format::Life106 => life106::read(lines, end_of_title, overrides),
        Format::Macrocell => macrocell::read(lines, end_of_title, overrides),
    }
}
