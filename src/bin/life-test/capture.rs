//! Collects what a program writes to a pipe, in bounded memory.

use std::io::Read;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// This is how long to wait for a pipe to close. A process that we cannot end could hold it open.
const GRACE: Duration = Duration::from_secs(1);
const POLL: Duration = Duration::from_micros(100);

/// Which bytes are kept, and how many.
#[derive(Clone, Copy)]
pub enum Keep {
    First(usize),
    Last(usize),
}

pub struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    reader: JoinHandle<()>,
}

impl Capture {
    pub fn start(pipe: Option<impl Read + Send + 'static>, keep: Keep) -> Self {
        let bytes = Arc::<Mutex<Vec<u8>>>::default();
        let shared = Arc::clone(&bytes);
        let reader = thread::spawn(move || {
            let Some(mut pipe) = pipe else { return };
            let mut block = [0; 1 << 16];
            while let Ok(length @ 1..) = pipe.read(&mut block) {
                let mut bytes = shared.lock().unwrap_or_else(PoisonError::into_inner);
                bytes.extend(&block[..length]);
                match keep {
                    Keep::First(kept) => bytes.truncate(kept),
                    Keep::Last(kept) => {
                        let surplus = bytes.len().saturating_sub(kept);
                        bytes.drain(..surplus);
                    }
                }
            }
        });
        Self { bytes, reader }
    }

    /// Returns the bytes read so far. Reading from the pipe pauses while the guard is held.
    pub fn so_far(&self) -> MutexGuard<'_, Vec<u8>> {
        self.bytes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn finish(self) -> Vec<u8> {
        let start = Instant::now();
        while !self.reader.is_finished() && start.elapsed() < GRACE {
            thread::sleep(POLL);
        }
        std::mem::take(&mut self.so_far())
    }
}
