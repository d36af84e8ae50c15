//! The limits on boards and on what is read. `docs/limits.md` lists them for users, with those of
//! pictures, threads and searches, which stand beside their code.

/// Rows or columns of a finite board.
pub const SIDE: u64 = 100_000_000;
/// Cells of a finite board, which then takes 1 GiB.
pub const CELLS: u64 = 1 << 33;
/// Live cells in a format that lists them one by one or run by run.
pub const LISTED_CELLS: u64 = 1 << 32;
/// Bytes in one line, enough for the widest row with spaces between its cells.
pub const LINE_BYTES: usize = 1 << 28;
/// Lines in a row that say nothing.
pub const IDLE_LINES: u64 = 1_000_000;
/// Characters of RLE from one live cell to the next.
pub const IDLE_RUNS: u64 = 20_000_000;
/// Lines of RLE with fewer characters than [`SHORT_LINE`]. They are slow to read for what they hold,
/// so an endless input of them would take minutes to reach any other limit.
pub const SHORT_LINES: u64 = 20_000_000;
pub const SHORT_LINE: usize = 16;
/// Lines of Life 1.05 or 1.06 that add no live cell, or cells that they list again.
pub const IDLE_ENTRIES: u64 = 10_000_000;
/// Bytes of titles and comments in one input.
pub const COMMENT_BYTES: usize = 1 << 24;
/// Bytes of a board whose dead cells are spaces, which is held whole while it is read.
pub const SPACES_BYTES: usize = 1 << 25;
/// Bytes that gzip input may expand to.
pub const GUNZIPPED_BYTES: u64 = 1 << 29;
/// Levels of a macrocell file: the 65 that cover 64-bit coordinates, and some empty padding.
pub const MACROCELL_LEVEL: u32 = 72;

/// Whether a finite board may be this large.
pub fn fits(rows: u64, columns: u64) -> bool {
    // The sides come first, so that their product cannot overflow.
    rows.max(columns) <= SIDE && rows * columns <= CELLS
}
