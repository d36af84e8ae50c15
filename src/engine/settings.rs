//! What the engines may use, and the sizes that they work in. Tests shrink those, to force every
//! short cut onto boards that a naive stepper can check.

use super::threads::Threads;

/// Which vector instructions to use: SSE2, AVX2, NEON and so on.
pub type InstructionSet = fearless_simd::Level;

#[derive(Clone)]
pub struct Settings {
    pub instruction_set: InstructionSet,
    pub threads: Threads,
    pub max_memory: u64,
    /// Steps in a full pass: at most the 64 columns of a word, and a multiple of common periods.
    pub depth: usize,
    /// The same for a quiet board: few enough that a glider and its halo fit in one word.
    pub shallow_depth: usize,
    /// The other depth is tried only after this many times as much work as trying it would waste.
    pub work_to_waste_ratio: usize,
    /// A window of this size stays in the cache, and its halo is a small part of it.
    pub window_rows: usize,
    pub window_words: usize,
    /// How finely a shallow pass tracks changes. Others are coarser.
    pub tile_rows: usize,
    /// The least work, in words times steps, that is worth a thread's time.
    pub work_per_thread: usize,
    /// A run shorter than this keeps no copy of the board to look for a cycle with.
    pub first_snapshot: u64,
    pub switching: Switching,
}

/// When the open plane goes over from one of its engines to the other.
#[derive(Clone, Copy)]
pub enum Switching {
    /// When the other is faster in a timed trial.
    ByTrial,
    /// Whenever one has taken this many steps, whatever the clock says.
    #[cfg(test)]
    AfterSteps(u64),
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            instruction_set: InstructionSet::new(),
            threads: Threads::default(),
            max_memory: 2 << 30,
            depth: 60,
            shallow_depth: 12,
            work_to_waste_ratio: 16,
            window_rows: 700,
            window_words: 128,
            tile_rows: 8,
            work_per_thread: 250_000,
            first_snapshot: 1024,
            switching: Switching::ByTrial,
        }
    }
}

impl Settings {
    /// The largest bitmap of an open pattern. It has only an eighth of the memory, since it must
    /// fit beside HashLife's tables, and beside the bitmap that it replaces.
    pub fn most_bitmap_bytes(&self) -> u64 {
        self.max_memory / 8
    }
}
