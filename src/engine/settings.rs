//! What the engines may use, and the sizes that they work in. Tests shrink those, to force every
//! short cut onto boards that a naive stepper can check.

use fearless_simd::Level;

use super::threads::Threads;

#[derive(Clone)]
pub struct Settings {
    pub level: Level,
    pub crew: Threads,
    pub max_memory: u64,
    /// Steps in a full pass: at most the 64 columns of a word, and a multiple of common periods.
    pub depth: usize,
    /// The same for a quiet board.
    pub shallow_depth: usize,
    /// How many times the cost of trying the other depth is worked off before it is tried again.
    pub patience: usize,
    /// A window of this size stays in the cache, and its halo is a small part of it.
    pub window_rows: usize,
    pub window_words: usize,
    /// How finely a shallow pass tracks changes. Others are four times as coarse.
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
            crew: Threads::default(),
            max_memory: 2 << 30,
            depth: 60,
            shallow_depth: 12,
            patience: 16,
            window_rows: 700,
            window_words: 128,
            tile_rows: 8,
            work_per_thread: 250_000,
            first_snapshot: 1024,
        }
    }
}
