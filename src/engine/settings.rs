//! What the engines may use, and the sizes that they work in. Tests shrink those, to force every
//! short cut onto boards that a naive stepper can check.

use std::num::NonZeroUsize;
use std::sync::{Arc, OnceLock};

use fearless_simd::Level;
use rayon::{ThreadPool, ThreadPoolBuilder};

#[derive(Clone)]
pub struct Settings {
    pub level: Level,
    pub threads: Threads,
    pub max_memory: u64,
    /// Steps in a full pass: at most the 64 columns of a word, and a multiple of common periods.
    pub depth: usize,
    /// A window of this size stays in the cache, and its halo is a small part of it.
    pub window_rows: usize,
    pub window_words: usize,
    /// How finely changes are tracked.
    pub tile_rows: usize,
    /// The least work, in words times steps, that is worth a thread's time.
    pub work_per_thread: usize,
    /// A run shorter than this keeps no copy of the board to look for a cycle with.
    pub first_snapshot: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            level: Level::new(),
            threads: Threads::default(),
            max_memory: 2 << 30,
            depth: 60,
            window_rows: 700,
            window_words: 128,
            tile_rows: 32,
            work_per_thread: 400_000,
            first_snapshot: 1024,
        }
    }
}

/// A pool that starts when it is first needed.
#[derive(Clone, Default)]
pub struct Threads {
    wanted: Option<NonZeroUsize>,
    pool: Arc<OnceLock<Option<ThreadPool>>>,
}

impl Threads {
    const MOST: usize = 256;

    pub fn exactly(count: NonZeroUsize) -> Self {
        Self { wanted: Some(count), ..Self::default() }
    }

    /// There is none if one thread is wanted, or if no more can be started.
    pub fn pool(&self) -> Option<&ThreadPool> {
        let start = || {
            let count = self.wanted.or_else(|| std::thread::available_parallelism().ok())?.get();
            let builder = ThreadPoolBuilder::new().num_threads(count.min(Self::MOST));
            (count > 1).then(|| builder.build().ok())?
        };
        self.pool.get_or_init(start).as_ref()
    }
}
