//! Where the results go: standard output, a device, or a file that is replaced as a whole.

mod open;
#[cfg(unix)]
mod permissions;
mod replacement;

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use anstream::AutoStream;
use flate2::Compression;
use flate2::write::GzEncoder;
use life_step::Reader;
use life_step::cli::failure::{Failure, Result, name_of};
use life_step::cli::files::{file_of, is_standard};

use crate::args::is_gzipped;
use open::open_file;
use replacement::Replacement;

/// The time between two flushes. It is too short for the eye to notice, and long enough to cost nothing.
const FLUSH_INTERVAL: Duration = Duration::from_millis(20);

/// The buffer is as large as a pipe on Linux. A larger write bypasses the buffer.
const BUFFER_BYTES: usize = 1 << 16;

pub struct Output {
    writer: BufWriter<Sink>,
    replacement: Option<Replacement>,
    is_terminal: bool,
    last_flush: Option<Instant>,
}

enum Sink {
    Plain(File),
    /// A Windows console needs its text converted and its colours turned on, which a `File` does not do.
    Terminal(AutoStream<Stdout>),
    Gzip {
        encoder: Box<GzEncoder<File>>,
        bytes: u64,
    },
}

impl Output {
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let path = path.filter(|path| !is_standard(path));
        let (file, replacement) = match path {
            // `Stdout` would search every block for its last line end, and split the write there.
            None => (file_of(io::stdout())?, None),
            Some(path) => open_file(path).map_err(|error| cannot_write(path, &error))?,
        };
        let is_terminal = file.is_terminal();
        let sink = if path.is_some_and(is_gzipped) {
            Sink::Gzip { encoder: Box::new(GzEncoder::new(file, Compression::default())), bytes: 0 }
        } else if is_terminal && path.is_none() {
            Sink::Terminal(AutoStream::always(io::stdout()))
        } else {
            Sink::Plain(file)
        };
        Ok(Self {
            writer: BufWriter::with_capacity(BUFFER_BYTES, sink),
            replacement,
            is_terminal,
            last_flush: None,
        })
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    pub fn flush_now(&mut self) -> io::Result<()> {
        self.writer.flush()
    }

    /// Completes the output. A file that was to be replaced stays as it was if `may_replace` is
    /// false, or if this is never called.
    pub fn finish(mut self, may_replace: bool) -> Result<()> {
        self.flush_now()?;
        if let Sink::Gzip { encoder, .. } = self.writer.get_mut() {
            encoder.try_finish()?;
        }
        match self.replacement.filter(|_| may_replace) {
            Some(new) => new.commit().map_err(|error| cannot_write(&new.path, &error)),
            None => Ok(()),
        }
    }
}

fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Failure::Failed(format!("error: cannot write `{}`: {error}", name_of(path)))
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    /// Flushes only now and then, so that a slow stream can be watched and a fast one is not slowed.
    fn flush(&mut self) -> io::Result<()> {
        // Nobody can see a replacement before it is finished.
        let is_watched = self.replacement.is_none();
        if is_watched && self.last_flush.is_none_or(|last| last.elapsed() > FLUSH_INTERVAL) {
            self.flush_now()?;
            self.last_flush = Some(Instant::now());
        }
        Ok(())
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Plain(file) => file.write(bytes),
            Self::Terminal(terminal) => {
                terminal.write_all(bytes)?;
                terminal.flush().map(|()| bytes.len())
            }
            Self::Gzip { bytes: so_far, .. }
                if *so_far + bytes.len() as u64 > Reader::GUNZIP_LIMIT =>
            {
                Err(io::Error::other(
                    "a .gz file this large could not be read again; pipe the output through `gzip`",
                ))
            }
            Self::Gzip { encoder, bytes: so_far } => {
                encoder.write(bytes).inspect(|&length| *so_far += length as u64)
            }
        }
    }

    /// Only gzip holds anything back, and flushing that would only make the file larger.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
