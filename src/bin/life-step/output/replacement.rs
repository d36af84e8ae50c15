//! Replacing a file so that it is either the old one or the new one, whatever happens.
//!
//! Where it can, the new file has no name until it is complete, so even `kill -9` leaves nothing
//! behind. Elsewhere it has a temporary name, which a thread removes when a signal comes.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use atomic_write_file::AtomicWriteFile;

type Shared = Arc<Mutex<Option<AtomicWriteFile>>>;

pub struct Replacement(Shared);

impl Replacement {
    /// Gives the new file too, to be written.
    pub fn begin(path: &Path) -> io::Result<(File, Self)> {
        if path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::NotADirectory.into());
        }
        let path = follow_links(path);
        // Renaming needs no right to write the old file, but its owner may have meant to protect
        // it.
        match File::options().append(true).open(&path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => {}
        }
        let new = AtomicWriteFile::open(path)?;
        let file = new.as_file().try_clone()?;
        let replacement = Self(Arc::new(Mutex::new(Some(new))));
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::nlink(&file.metadata()?) > 0 {
            discard_on_signal(Arc::clone(&replacement.0))?;
        }
        Ok((file, replacement))
    }

    pub fn commit(self) -> io::Result<()> {
        end(&self.0, AtomicWriteFile::commit)
    }
}

impl Drop for Replacement {
    fn drop(&mut self) {
        let _ = end(&self.0, AtomicWriteFile::discard);
    }
}

fn end(shared: &Shared, how: fn(AtomicWriteFile) -> io::Result<()>) -> io::Result<()> {
    let mut file = shared.lock().map_err(|_| io::Error::other("another thread failed"))?;
    file.take().ok_or(io::ErrorKind::Interrupted.into()).and_then(how)
}

#[cfg(unix)]
fn discard_on_signal(shared: Shared) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGTERM])?;
    let watch = move || {
        for signal in signals.forever() {
            let _ = end(&shared, AtomicWriteFile::discard);
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}

/// Unlike `canonicalize`, this follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 64;
    let target = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), target).take(MOST_LINKS).last().unwrap_or_default()
}
