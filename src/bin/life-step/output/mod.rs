//! Where the results go: standard output, a device, or a file that is replaced as a whole.

mod replacement;

use std::fs::{self, File};
use std::io::{self, BufWriter, IntoInnerError, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use flate2::Compression;
use flate2::write::GzEncoder;
use life_step::Reader;

use crate::common::failure::{Failure, Result, name_of};
use crate::common::source::is_standard;
use replacement::Replacement;

/// Too short for the eye to notice, and long enough to cost nothing.
const FLUSH_INTERVAL: Duration = Duration::from_millis(20);

pub struct Output {
    writer: BufWriter<Sink>,
    replacement: Option<Replacement>,
    is_terminal: bool,
    flushed: Option<Instant>,
}

enum Sink {
    Plain(File),
    Gzip { encoder: Box<GzEncoder<File>>, bytes: u64 },
}

impl Output {
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let path = path.filter(|path| !is_standard(path));
        let (file, replacement) = match path {
            None => (standard_output()?, None),
            Some(path) => open_file(path).map_err(|error| {
                Failure::Failed(format!("error: cannot write `{}`: {error}", name_of(path)))
            })?,
        };
        let is_terminal = file.is_terminal();
        let sink = if path.is_some_and(|path| without_gz(path) != path) {
            Sink::Gzip { encoder: Box::new(GzEncoder::new(file, Compression::default())), bytes: 0 }
        } else {
            Sink::Plain(file)
        };
        Ok(Self { writer: BufWriter::new(sink), replacement, is_terminal, flushed: None })
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Promises that at least this many bytes will follow.
    pub fn expect(&mut self, bytes: u64) {
        if let Sink::Plain(file) = self.writer.get_ref() {
            reserve(file, bytes);
        }
    }

    /// Lets a slow stream be watched as it comes, without slowing a fast one.
    pub fn flush_now_and_then(&mut self) -> io::Result<()> {
        let is_due = self.flushed.is_none_or(|last| last.elapsed() > FLUSH_INTERVAL);
        if is_due && self.replacement.is_none() {
            self.flush()?;
            self.flushed = Some(Instant::now());
        }
        Ok(())
    }

    /// Without this, a file that was to be replaced stays as it was.
    pub fn finish(self) -> Result<()> {
        if let Sink::Gzip { encoder, .. } =
            self.writer.into_inner().map_err(IntoInnerError::into_error)?
        {
            encoder.finish()?;
        }
        Ok(self.replacement.map_or(Ok(()), Replacement::commit)?)
    }
}

pub fn without_gz(path: &Path) -> PathBuf {
    let is_gz = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
    if is_gz { path.with_extension("") } else { path.to_owned() }
}

fn open_file(path: &Path) -> io::Result<(File, Option<Replacement>)> {
    let is_open_already =
        ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|p| path.starts_with(p));
    if is_open_already || fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return Ok((File::options().append(true).open(path)?, None));
    }
    Replacement::begin(path).map(|(file, replacement)| (file, Some(replacement)))
}

/// Short cut: ext4 takes a large file faster when it has found room for all of it at once.
#[cfg(target_os = "linux")]
fn reserve(file: &File, bytes: u64) {
    use rustix::fs::{FallocateFlags, fallocate, fstatfs, tell};
    const EXT4: rustix::fs::FsWord = 0xef53;
    /// A smaller file gains less than the system calls cost.
    const LARGE: u64 = 4 << 20;
    if bytes >= LARGE && fstatfs(file).is_ok_and(|system| system.f_type == EXT4) {
        let _only_advice =
            tell(file).and_then(|at| fallocate(file, FallocateFlags::KEEP_SIZE, at, bytes));
    }
}

#[cfg(not(target_os = "linux"))]
fn reserve(_: &File, _: u64) {}

/// `Stdout` would search every block for its last line end, and split the write there.
fn standard_output() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
    handle.map(File::from)
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Plain(file) => file.write(bytes),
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

    /// Neither has anything to gain from it.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
