//! What the engines may use, and the sizes that they work in. Tests shrink those, to force every
//! short cut onto boards that a naive stepper can check.

use super::instruction_set::InstructionSet;
use super::threads::Threads;
use crate::cells::Bitmap;

pub const DEFAULT_MAX_MEMORY: u64 = 2 << 30;

/// A bitmap must fit beside the bitmap or the tiles that it replaces.
const BITMAPS_IN_THE_MEMORY: u64 = 3;
/// Tiles must fit beside a bitmap, or beside a trial of HashLife.
const TILE_SETS_IN_THE_MEMORY: u64 = 2;

#[derive(Clone)]
pub struct Settings {
    /// `None` means the best that the processor has.
    pub instruction_set: Option<InstructionSet>,
    pub threads: Threads,
    pub max_memory: u64,
    /// A job with at most this many cells times steps goes to the plain stepper. That takes about as
    /// long as the packed engine needs to plan and cut out its smallest pass.
    pub max_plain_updates: u64,
    /// Steps in a full pass: at most the 64 columns of a word, and a multiple of common periods.
    pub depth: usize,
    /// The tiles take this many steps between two looks at their work, and at a finite board's
    /// cycle. It is two full passes of the packed engine, so the same periods divide it.
    pub tiled_steps: u64,
    /// A window of this size stays in the cache, and its halo is a small part of it.
    pub window_rows: usize,
    pub window_words: usize,
    /// How finely the packed engine tracks changes.
    pub block_rows: usize,
    /// The least work, in words times steps, that is worth a thread's time.
    pub work_per_thread: usize,
    /// A run shorter than this keeps no copy of the board to look for a cycle with.
    pub first_snapshot: u64,
    /// Between the packed engine and the tiled one.
    pub handovers: Switching,
    /// Between those and HashLife.
    pub trials: Switching,
}

/// When a board goes over from one engine to another.
#[derive(Clone, Copy, Debug)]
pub enum Switching {
    /// When the other would do less work.
    ByWork,
    /// Whenever one has taken this many steps.
    #[cfg(test)]
    AfterSteps(u64),
}

impl Settings {
    pub const DEFAULT: Self = Self {
        instruction_set: None,
        threads: Threads::ALL_CORES,
        max_memory: DEFAULT_MAX_MEMORY,
        max_plain_updates: 48,
        depth: 60,
        tiled_steps: 120,
        window_rows: 700,
        window_words: 128,
        block_rows: 32,
        work_per_thread: 250_000,
        first_snapshot: 1024,
        handovers: Switching::ByWork,
        trials: Switching::ByWork,
    };

    /// The processor is asked only now, because in a virtual machine that takes longer than a tiny job.
    #[inline]
    pub fn instruction_set(&self) -> InstructionSet {
        self.instruction_set.unwrap_or_else(InstructionSet::new)
    }

    /// A finite board's tiles may take as much memory as its bitmap, or as much as nobody misses.
    pub fn for_a_board(&self, bitmap: &Bitmap) -> Self {
        const MIN_BYTES_FOR_TILES: usize = 16 << 20;
        let bytes = size_of_val(bitmap.words()).max(MIN_BYTES_FOR_TILES) as u64;
        Self { max_memory: bytes * TILE_SETS_IN_THE_MEMORY, ..self.clone() }
    }

    /// Returns the settings for a trial of HashLife, while a bitmap or tiles hold the cells.
    pub fn beside_stepwise(&self) -> Self {
        Self { max_memory: self.max_memory / TILE_SETS_IN_THE_MEMORY, ..self.clone() }
    }

    /// Returns the settings for a new bitmap or new tiles, while HashLife's tables may be full.
    /// HashLife leaves free what tiles may take under these settings, and a bitmap takes no more.
    pub fn beside_hashlife(&self) -> Self {
        Self { max_memory: self.max_memory / 4, ..self.clone() }
    }

    /// The largest bitmap of an open pattern.
    pub fn max_bitmap_bytes(&self) -> u64 {
        self.max_memory / BITMAPS_IN_THE_MEMORY
    }

    pub fn max_bytes_of_tiles(&self) -> u64 {
        self.max_memory / TILE_SETS_IN_THE_MEMORY
    }

    /// Returns the maximum number of tiles.
    pub fn max_tiles(&self) -> usize {
        /// A tile, its result, and its places in the table of positions and in the lists.
        const BYTES_FOR_A_TILE: u64 = 400;
        (self.max_bytes_of_tiles() / BYTES_FOR_A_TILE).try_into().unwrap_or(usize::MAX)
    }
}
