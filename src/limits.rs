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
/// Bytes in a row that add nothing to the board, such as blank lines. This is what ends an endless
/// input that would never fill the memory. Reading this much takes a few seconds.
pub const IDLE_BYTES: u64 = 1 << 29;
/// Each line counts as this many bytes more, for the time that it takes to start on a line.
pub const IDLE_BYTES_OF_A_LINE: u64 = 24;
/// Bytes of titles and comments in one input.
pub const COMMENT_BYTES: usize = 1 << 24;
/// Bytes that gzip input may expand to.
pub const GUNZIPPED_BYTES: u64 = 1 << 29;
/// Levels of a macrocell file: the 65 that cover 64-bit coordinates, and some empty padding.
pub const MACROCELL_LEVEL: u32 = 72;

/// Whether a finite board may be this large.
pub fn fits(rows: u64, columns: u64) -> bool {
    // The sides come first, so that their product cannot overflow.
    rows.max(columns) <= SIDE && rows * columns <= CELLS
}
