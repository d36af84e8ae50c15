//! Undoes gzip and UTF-16, both told by their first bytes.

use std::io::{self, Cursor, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;

use crate::error::{Error, Result};
use crate::limits;

pub type Bytes<'a> = Box<dyn Read + 'a>;

pub fn decode(input: Bytes<'_>) -> Result<Bytes<'_>> {
    let (mut start, mut input) = peek(input)?;
    if start.starts_with(&[0x1f, 0x8b]) {
        (start, input) = peek(gunzip(input)?)?;
    }
    Ok(match encoding(&start)? {
        None => input,
        utf16 => Box::new(DecodeReaderBytesBuilder::new().encoding(utf16).build(input)),
    })
}

fn peek(mut input: Bytes<'_>) -> io::Result<(Vec<u8>, Bytes<'_>)> {
    let mut start = Vec::with_capacity(4);
    input.by_ref().take(4).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(input))))
}

fn encoding(start: &[u8]) -> Result<Option<&'static Encoding>> {
    let refuse = |what: &str, help: &str| {
        Err(Error::unsupported(format!("this is {what}, not a board")).advise(help))
    };
    match start {
        [0xff, 0xfe, 0, 0] | [0, 0, 0xfe, 0xff] => refuse("UTF-32 text", "save it as UTF-8"),
        [0xff, 0xfe, ..] | [1..=255, 0] | [1..=255, 0, 1..=255, 0] => Ok(Some(UTF_16LE)),
        [0xfe, 0xff, ..] | [0, 1..=255] | [0, 1..=255, 0, 1..=255] => Ok(Some(UTF_16BE)),
        b"PK\x03\x04" => refuse("a zip archive", "unpack it, or save the document as plain text"),
        b"{\\rt" => refuse("a rich text document", "save it as plain text"),
        b"%PDF" => refuse("a PDF document", "copy the board into a text file"),
        b"\x89PNG" | b"GIF8" => refuse("a picture", "pictures can be written, but not read"),
        _ => Ok(None),
    }
}

/// Unpacks the data once just to measure it, so that a bomb or a damaged file is refused at once,
/// and before any of its boards is used.
fn gunzip(input: Bytes<'_>) -> Result<Bytes<'_>> {
    let (mut packed, too_much) = (Vec::new(), limits::GUNZIPPED_BYTES + 1);
    input.take(too_much).read_to_end(&mut packed)?;
    let unpacked = io::copy(&mut MultiGzDecoder::new(&packed[..]).take(too_much), &mut io::sink());
    let cause = match unpacked {
        _ if packed.len() as u64 == too_much || unpacked.as_ref().is_ok_and(|&n| n == too_much) => {
            let cause = format!("the gzip data expands past {} MiB", limits::GUNZIPPED_BYTES >> 20);
            return Err(Error::too_large(cause)
                .advise("if it really is that large, pipe it through `gzip -dc`"));
        }
        Ok(_) => return Ok(Box::new(MultiGzDecoder::new(Cursor::new(packed)))),
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => "the gzip data is cut short",
        Err(_) => "the gzip data is damaged",
    };
    Err(Error::invalid(cause).advise("copy or download the file again"))
}
