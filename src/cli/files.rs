//! Questions about paths, files and the standard streams.

use std::fs::File;
use std::io::{self, Seek};
use std::path::Path;

use file_id::get_file_id;

/// Whether two paths lead to one file. Neither is opened, so they may be FIFOs or sockets.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    get_file_id(a).is_ok_and(|a| get_file_id(b).is_ok_and(|b| a == b))
}

/// Returns the number of bytes that are left in a file, or `None` for a pipe or a device. An empty
/// file also gives `None`, because the files in `/proc` report a length of 0.
pub fn length_of(mut file: &File) -> Option<u64> {
    let metadata = file.metadata().ok().filter(|found| found.is_file() && found.len() > 0)?;
    Some(metadata.len().saturating_sub(file.stream_position().ok()?))
}

/// Returns a standard stream as a file, without the buffer that Rust puts in front of it.
#[cfg(unix)]
pub fn file_of(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

#[cfg(windows)]
pub fn file_of(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}

/// Whether a path stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}
