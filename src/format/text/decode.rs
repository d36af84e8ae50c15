//! From bytes to text: gzip and encodings.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Cursor, Read, Take};

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::GzDecoder;

use crate::error::{Error, NoMemory, Result};
use crate::limits;

pub type Bytes<'a> = Box<dyn Read + 'a>;

/// The number of bytes to peek at. It is enough for a file signature. It is also less than any kata
/// board with a size line, so peeking does not block on a pipe that has sent one.
const SIGNATURE: u64 = 8;

/// An input after gzip has been unpacked and UTF-16 has been converted to UTF-8.
pub struct Decoded<'a> {
    pub bytes: Bytes<'a>,
    pub was_gzipped: bool,
    /// The first few bytes after unpacking, which may show that this is another kind of file.
    pub start: Vec<u8>,
}

impl<'a> Decoded<'a> {
    pub fn new(input: Bytes<'a>) -> Result<Self> {
        let (mut start, mut input) = peek(input)?;
        let was_gzipped = infer::archive::is_gz(&start);
        if was_gzipped {
            // The compressed bytes are limited too, because an endless stream of empty gzip members
            // expands to nothing.
            let too_much = limits::GUNZIPPED_BYTES + 1;
            let unpacked =
                Members(Some(GzDecoder::new(BufReader::new(input.take(too_much))))).take(too_much);
            (start, input) = peek(Box::new(Gunzip { unpacked, damage: None }))?;
        }
        let without_byte_order_mark = match start[..] {
            [1..=255, 0] | [1..=255, 0, 1..=255, 0, ..] => Some(UTF_16LE),
            [0, 1..=255] | [0, 1..=255, 0, 1..=255, ..] => Some(UTF_16BE),
            _ => None,
        };
        let mut decoder = DecodeReaderBytesBuilder::new();
        let bytes = decoder.encoding(without_byte_order_mark).utf8_passthru(true).build(input);
        Ok(Self { bytes: Box::new(bytes), was_gzipped, start })
    }

    /// Fails if gzip input is damaged. The checksum is at the end, so this reads all the input.
    pub fn verify(&mut self) -> Result<()> {
        if self.was_gzipped {
            io::copy(&mut self.bytes, &mut io::sink())?;
        }
        Ok(())
    }
}

/// Returns a line as text. A line that is not UTF-8 is read as Windows-1252.
pub fn text(line: &[u8]) -> Result<Cow<'_, str>, NoMemory> {
    if let Ok(utf8) = str::from_utf8(line) {
        return Ok(utf8.into());
    }
    let mut text = String::new();
    let mut decoder = WINDOWS_1252.new_decoder_without_bom_handling();
    text.try_reserve(decoder.max_utf8_buffer_length(line.len()).ok_or(NoMemory)?)?;
    let _cannot_fail = decoder.decode_to_string(line, &mut text, true);
    Ok(text.into())
}

/// Returns the first bytes, and an input that still starts with those bytes.
fn peek(mut input: Bytes<'_>) -> io::Result<(Vec<u8>, Bytes<'_>)> {
    let mut start = Vec::new();
    input.by_ref().take(SIGNATURE).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(input))))
}

/// Reads the members of a gzip file, one after another. Like `gzip`, and unlike flate2's
/// `MultiGzDecoder`, it skips the zeros that tapes and archives pad a file with.
struct Members<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Read for Members<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(mut member) = self.0.take_if(|_| !buffer.is_empty()) {
            let length = member.read(buffer);
            if !matches!(length, Ok(0)) {
                self.0 = Some(member);
                return length;
            }
            let mut rest = member.into_inner();
            while let zeros @ 1.. = rest.fill_buf()?.iter().take_while(|&&byte| byte == 0).count() {
                rest.consume(zeros);
            }
            self.0 = (!rest.fill_buf()?.is_empty()).then(|| GzDecoder::new(rest));
        }
        Ok(0)
    }
}

/// Explains the errors of the gzip decoder, and fails when its output reaches the limit.
struct Gunzip<R> {
    unpacked: Take<R>,
    /// What is wrong with the data. Once this is set, every read fails, so that the error cannot be
    /// missed.
    damage: Option<&'static str>,
}

impl<R: Read> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(damage) = self.damage {
            let error = Error::invalid(format!("the gzip data is {damage}"));
            return Err(io::Error::other(error.advise("copy or download the file again")));
        }
        self.damage = Some(match self.unpacked.read(buffer) {
            Ok(length) if self.unpacked.limit() > 0 => return Ok(length),
            Ok(_) => {
                let limit = limits::GUNZIPPED_BYTES >> 20;
                let error = Error::too_large(format!("the gzip data expands past {limit} MiB"));
                let help = "if it really is that large, pipe it through `gzip -dc`";
                return Err(io::Error::other(error.advise(help)));
            }
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => "cut short",
            Err(error) if error.kind() == io::ErrorKind::InvalidInput => "damaged",
            Err(error) => return Err(error),
        });
        self.read(buffer)
    }
}
