//! How the programs write CSV, so that a spreadsheet never runs a field as a formula.

use std::io::Write;

use csv::{Writer, WriterBuilder};

/// A row is short, and a writer is made for each board, so a larger buffer would only cost time.
const BUFFER_BYTES: usize = 256;

pub fn writer<W: Write>(out: W, delimiter: u8) -> Writer<W> {
    // Some spreadsheets split a row at semicolons, which would turn the end of `a;=1` into a
    // formula. The writer quotes every field that contains its comment character.
    WriterBuilder::new()
        .delimiter(delimiter)
        .comment(Some(b';'))
        .buffer_capacity(BUFFER_BYTES)
        .from_writer(out)
}

/// Returns one row as text, without a line end.
pub fn row(fields: impl IntoIterator<Item: AsRef<[u8]>>) -> String {
    let mut row = Vec::new();
    writer(&mut row, b',').write_record(fields).expect("writing to a vector cannot fail");
    String::from_utf8_lossy(&row).trim_end_matches('\n').to_owned()
}

/// Returns `text` with an apostrophe in front if it starts like a formula, as `=1+1` does.
pub fn as_plain_text(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{text}") } else { text.to_owned() }
}
