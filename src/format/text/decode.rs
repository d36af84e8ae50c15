//! From the bytes of a file to UTF-8: unpacks gzip, and obeys a byte-order mark.

use std::io::{self, Cursor, Read, Take};

use encoding_rs_io::DecodeReaderBytes;
use flate2::read::MultiGzDecoder;

use crate::error::{Error, Result};
use crate::limits;

pub type Bytes<'a> = Box<dyn Read + 'a>;

const GZIP_SIGNATURE: [u8; 2] = [0x1f, 0x8b];

/// Returns the decoded input, and whether it was gzipped.
pub fn decode(mut input: Bytes<'_>) -> Result<(Bytes<'_>, bool)> {
    let mut start = Vec::new();
    input.by_ref().take(GZIP_SIGNATURE.len() as u64).read_to_end(&mut start)?;
    let is_gzipped = start == GZIP_SIGNATURE;
    input = Box::new(Cursor::new(start).chain(input));
    if is_gzipped {
        // The compressed bytes are limited too, because an endless stream of empty gzip members
        // expands to nothing.
        let too_much = limits::GUNZIPPED_BYTES + 1;
        input = Box::new(Gunzip(MultiGzDecoder::new(input.take(too_much)).take(too_much)));
    }
    Ok((Box::new(DecodeReaderBytes::new(input)), is_gzipped))
}

/// Explains the errors of the gzip decoder, and fails when its output reaches the limit.
struct Gunzip<R>(Take<R>);

impl<R: Read> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        use io::ErrorKind::{InvalidInput, UnexpectedEof};
        let error = match self.0.read(buffer) {
            Ok(_) if self.0.limit() == 0 => {
                let limit = limits::GUNZIPPED_BYTES >> 20;
                Error::too_large(format!("the gzip data expands past {limit} MiB"))
                    .advise("if it really is that large, pipe it through `gzip -dc`")
            }
            Err(error) if [UnexpectedEof, InvalidInput].contains(&error.kind()) => {
                Error::invalid("the gzip data is damaged or cut short").advise(
                    "copy or download the file again; if it is only padded with zeros, pipe it through `gzip -dc`",
                )
            }
            read => return read,
        };
        Err(io::Error::other(error))
    }
}
