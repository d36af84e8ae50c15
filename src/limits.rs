//! The limits on boards and on input. `docs/limits.md` lists them for users. It also lists the
//! limits on pictures and threads, which are defined beside the code that uses them.

/// The maximum number of rows, and of columns, of a finite board.
pub const SIDE: u64 = 100_000_000;
/// The maximum number of cells of a finite board. A board of this size takes 1 GiB.
pub const CELLS: u64 = 1 << 33;
/// The maximum number of live cells in a format that lists them one by one or run by run.
pub const LISTED_CELLS: u64 = 1 << 32;
/// The maximum number of steps that a search covers. A search may take more than twice as many
/// steps as it covers, and the generation counter must not overflow.
pub const SEARCH_STEPS: u64 = 1 << 62;
/// The [work](crate::engine::Work) after which a limited search gives up. It takes a few seconds.
pub const SEARCH_WORK: u64 = 7_000_000_000;
/// The maximum length in bytes of a text that is held in memory: one line, or a board that is
/// neither a strict kata board nor in one of Golly's formats.
pub const TEXT_BYTES: usize = 1 << 30;
/// The maximum number of lines of such a text. It leaves room for a board of [`SIDE`] rows.
pub const TEXT_LINES: u64 = 1 << 27;
/// The maximum number of consecutive bytes that add nothing to the board, such as blank lines. This
/// limit ends an endless input that would never fill the memory. Reading this many bytes takes a
/// few seconds.
pub const IDLE_BYTES: u64 = 1 << 29;
/// Each line counts as this many extra bytes towards [`IDLE_BYTES`], because starting a new line
/// takes time too.
pub const IDLE_BYTES_OF_A_LINE: u64 = 24;
/// The maximum number of bytes of titles and comments in one input.
pub const COMMENT_BYTES: usize = 1 << 24;
/// The maximum number of bytes that gzip input may expand to.
pub const GUNZIPPED_BYTES: u64 = 1 << 29;
/// The maximum level of a square in a macrocell file. 65 levels cover 64-bit coordinates, and the
/// other levels allow for empty padding.
pub const MACROCELL_LEVEL: u32 = 72;

/// Returns whether a finite board of this size is within the limits.
pub fn fits(rows: u64, columns: u64) -> bool {
    // The sides are checked first, so that their product cannot overflow.
    rows.max(columns) <= SIDE && rows * columns <= CELLS
}
