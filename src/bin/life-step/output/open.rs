//! Opens the file that `-o` names. An ordinary file is replaced, and anything else is written directly.

use std::fs::{self, File};
use std::io;
use std::iter::successors;
use std::path::{self, Path, PathBuf};

use life_step::cli::files::{file_of, is_same_file};

use super::replacement::{Replacement, directory};

/// Returns the file to write to. If that is a new file that must still take the place of `path`,
/// this also returns its replacement.
pub fn open_file(path: &Path) -> io::Result<(File, Option<Replacement>)> {
    /// No system follows more links than this.
    const MAX_LINKS: usize = 64;
    if is_a_windows_device(path) {
        return Ok((File::options().write(true).open(path)?, None));
    }
    // Unlike `canonicalize`, this shows each link, and follows one to a file that is yet to be made.
    let target = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let mut links: Vec<PathBuf> =
        successors(Some(path.to_owned()), target).take(MAX_LINKS).collect();
    if links.iter().any(|link| is_descriptor(link))
        || fs::metadata(path).is_ok_and(|found| !found.is_file())
    {
        return Ok((open_directly(path)?, None));
    }
    let (file, replacement) = Replacement::begin(links.pop().unwrap_or_default())?;
    Ok((file, Some(replacement)))
}

fn open_directly(path: &Path) -> io::Result<File> {
    // If we opened our own output again, it would not share its file position with the shell.
    if is_same_file(path, Path::new("/dev/stdout")) {
        file_of(io::stdout())
    } else if is_same_file(path, Path::new("/dev/stderr")) {
        file_of(io::stderr())
    } else {
        File::options().append(true).open(path)
    }
}

/// Whether a path names an open file descriptor, such as `/proc/self/fd/1` or `/dev/fd/1`.
fn is_descriptor(path: &Path) -> bool {
    let directory = directory(path).canonicalize().unwrap_or_default();
    directory.starts_with("/proc") || directory == Path::new("/dev/fd")
}

/// Whether a path names a device of Windows, such as `NUL`, `CON` or a named pipe.
fn is_a_windows_device(path: &Path) -> bool {
    cfg!(windows)
        && path::absolute(path).is_ok_and(|path| path.to_string_lossy().starts_with(r"\\.\"))
}
