//! Replacing a file so that it is either the old one or the new one, whatever happens.
//!
//! The new file has no name while it is written, so nothing is left of it however the run ends. It
//! gets a temporary name only just before it is renamed over the old file.
//!
//! The `atomic-write-file` crate would break three promises of the manual. It fails on a file system
//! that has no `fsync`. A signal leaves its temporary file behind, on macOS, Windows and NFS. And it
//! keeps the group of a file only if it can keep the owner too.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use life_step::cli::ending_signals;
use tempfile::{Builder, TempPath};

pub struct Replacement {
    pub path: PathBuf,
    new: File,
}

impl Replacement {
    /// Returns the new file to write to, and the replacement that will put it in place. `path` must
    /// not be a symbolic link.
    pub fn begin(path: PathBuf) -> io::Result<(File, Self)> {
        if path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::NotADirectory.into());
        }
        // Renaming needs no right to write the old file, but its owner may have meant to protect it.
        if let Err(error) = File::options().append(true).open(&path)
            && error.kind() != io::ErrorKind::NotFound
        {
            return Err(error);
        }
        fs::metadata(directory(&path))?;
        let new = tempfile::tempfile_in(directory(&path))
            .map_err(|error| blame_directory(&error, &path))?;
        Ok((new.try_clone()?, Self { path, new }))
    }

    pub fn commit(&self) -> io::Result<()> {
        self.copy_permissions(&self.new)?;
        unless_unsupported(self.new.sync_all())?;
        // Signals are ignored from here on, because one could leave the temporary file behind.
        for signal in ending_signals() {
            signal_hook::flag::register(signal, Arc::default())?;
        }
        let named = link(&self.new, directory(&self.path)).or_else(|_| self.copy())?;
        named
            .persist(&self.path)
            .map_err(|failure| explain_failed_rename(&failure.error, &self.path))
    }

    /// Copies the new file to a file with a temporary name. Most systems need this, because they cannot
    /// give a name to a file that has none.
    fn copy(&self) -> io::Result<TempPath> {
        // Nobody else may open the copy of a private file before it has its permissions. But a file
        // that replaces none is made in the usual way, which gives it the usual permissions.
        let mut copy = if self.path.exists() {
            Builder::new().tempfile_in(directory(&self.path))?
        } else {
            Builder::new().make_in(directory(&self.path), |name| File::create_new(name))?
        };
        (&self.new).rewind()?;
        io::copy(&mut &self.new, copy.as_file_mut())?;
        self.copy_permissions(copy.as_file())?;
        unless_unsupported(copy.as_file().sync_all())?;
        Ok(copy.into_temp_path())
    }

    fn copy_permissions(&self, new: &File) -> io::Result<()> {
        if !self.path.exists() {
            return Ok(());
        }
        #[cfg(unix)]
        let copied = super::permissions::copy(&self.path, new);
        #[cfg(windows)]
        let copied = new.set_permissions(fs::metadata(&self.path)?.permissions());
        unless_unsupported(copied)
    }
}

/// Ignores the error with which a file system, such as a network share, says that it lacks a feature.
fn unless_unsupported(result: io::Result<()>) -> io::Result<()> {
    #[cfg(unix)]
    const CODES: [i32; 5] = {
        use rustix::io::Errno;
        [
            Errno::NOTSUP.raw_os_error(),
            Errno::OPNOTSUPP.raw_os_error(),
            Errno::NOSYS.raw_os_error(),
            Errno::INVAL.raw_os_error(),
            Errno::NOTTY.raw_os_error(),
        ]
    };
    // These are ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED.
    #[cfg(windows)]
    const CODES: [i32; 2] = [1, 50];
    match result {
        Err(error) if error.raw_os_error().is_some_and(|code| CODES.contains(&code)) => Ok(()),
        result => result,
    }
}

#[cfg(target_os = "linux")]
fn link(unnamed: &File, directory: &Path) -> io::Result<TempPath> {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, linkat};
    let descriptor = format!("/proc/self/fd/{}", unnamed.as_raw_fd());
    let link = |name: &Path| Ok(linkat(CWD, &descriptor, CWD, name, AtFlags::SYMLINK_FOLLOW)?);
    Ok(Builder::new().make_in(directory, link)?.into_temp_path())
}

#[cfg(not(target_os = "linux"))]
fn link(_: &File, _: &Path) -> io::Result<TempPath> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn directory(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Adds the likely cause to the error of renaming the new file over the old one.
fn explain_failed_rename(error: &io::Error, path: &Path) -> io::Error {
    if cfg!(windows) {
        return io::Error::new(error.kind(), format!("{error}; it may be open in another program"));
    }
    blame_directory(error, path)
}

/// Returns an error that names the directory. The caller has checked that the file itself is writable.
fn blame_directory(error: &io::Error, path: &Path) -> io::Error {
    let directory = directory(path).display();
    io::Error::new(
        error.kind(),
        format!("no file can be made or replaced in the directory `{directory}`: {}", error.kind()),
    )
}
