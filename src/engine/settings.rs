//! The resource limits of the engines, and their tuned sizes. Tests reduce the sizes, so that every
//! short cut is used on boards that are small enough for a naive stepper to check.

use super::instruction_set::InstructionSet;
use super::threads::Threads;
use super::work::Work;
use crate::cells::Bitmap;

pub const DEFAULT_MAX_MEMORY: u64 = 2 << 30;

/// A bitmap may take a third of the memory, because a new bitmap must fit in memory together with
/// the old bitmap or tiles that it replaces.
const BITMAPS_IN_THE_MEMORY: u64 = 3;
/// Tiles may take half of the memory. They must fit together with a bitmap, or with a trial of
/// HashLife.
const TILE_SETS_IN_THE_MEMORY: u64 = 2;

#[derive(Clone)]
pub struct Settings {
    /// `None` means the best instruction set that the processor supports.
    pub instruction_set: Option<InstructionSet>,
    pub threads: Threads,
    pub max_memory: u64,
    /// A job goes to the plain stepper if its cells times its steps is at most this number. Such a
    /// job takes about as long as the packed engine needs to set up its smallest pass.
    pub max_plain_updates: u64,
    /// The number of steps that the packed engine takes in one full pass over the board. It is at
    /// most 64, the number of columns in a word. It is a multiple of the periods of common
    /// oscillators, so they look unchanged after a pass.
    pub depth: usize,
    /// The number of steps that the tiled engine takes between two checks. A check compares its
    /// work with the packed engine's, and looks for a cycle on a finite board. The number equals
    /// two full passes of the packed engine, so the same periods divide it.
    pub tiled_steps: u64,
    /// The height and width of a full window, the rectangle that the packed engine steps at one
    /// time. A window of this size stays in the processor's cache, and its halo (the border of
    /// extra cells) is a small part of it.
    pub window_rows: usize,
    pub window_words: usize,
    /// The height of the blocks in which the packed engine tracks changes.
    pub block_rows: usize,
    /// The minimum work, in words times steps, for which another thread is worth using.
    pub work_per_thread: usize,
    /// The number of steps after which the board is first copied, in order to detect a cycle. A
    /// shorter run makes no copy.
    pub first_snapshot: u64,
    /// Whether a board moves between the packed and the tiled engine when that saves work.
    pub allows_handovers: bool,
    /// Whether an open pattern is known to be regular, so that no other engine need be tried.
    pub is_only_hashlife: bool,
    /// The work that an open pattern takes before the first trial of another engine. It takes about
    /// half a millisecond. Most small soups finish sooner, and so never pay for a trial.
    pub first_interval: Work,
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
        allows_handovers: true,
        is_only_hashlife: false,
        first_interval: 1 << 20,
    };

    /// Returns the instruction set to use. It is detected here, and not when the settings are made,
    /// because in a virtual machine the detection takes longer than a tiny job.
    #[inline]
    pub fn instruction_set(&self) -> InstructionSet {
        self.instruction_set.unwrap_or_else(InstructionSet::new)
    }

    /// Returns the settings for a finite board. Its tiles may take as much memory as its bitmap, or
    /// 16 MiB if that is more. 16 MiB is too little memory to matter.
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
    /// HashLife leaves unused as much memory as tiles may take under these settings. A bitmap needs
    /// no more than that.
    pub fn beside_hashlife(&self) -> Self {
        Self { max_memory: self.max_memory / 4, ..self.clone() }
    }

    /// Returns the maximum size of the bitmap of an open pattern.
    pub fn max_bitmap_bytes(&self) -> u64 {
        self.max_memory / BITMAPS_IN_THE_MEMORY
    }

    pub fn max_bytes_of_tiles(&self) -> u64 {
        self.max_memory / TILE_SETS_IN_THE_MEMORY
    }

    /// Returns the maximum number of strips of tiles.
    pub fn max_strips(&self) -> usize {
        /// The memory for a strip, the results of most of its tiles, and its entries in the lists.
        const BYTES_FOR_A_STRIP: u64 = 3200;
        (self.max_bytes_of_tiles() / BYTES_FOR_A_STRIP).try_into().unwrap_or(usize::MAX)
    }
}
