//! A line of Life 1.05 or 1.06 may go anywhere, and so add nothing. Without a limit on that, an
//! endless input would never even run out of memory.

use crate::cells::PlaneBuilder;
use crate::error::{Error, Result};
use crate::format::text::Lines;
use crate::limits;

/// Fails once far more lines have been read, or cells listed, than the pattern has room for.
#[inline]
pub fn refuse_idling(lines: &Lines<'_>, builder: &PlaneBuilder) -> Result<()> {
    let read = lines.number().max(builder.listed_cells());
    if read.saturating_sub(builder.room()) <= limits::IDLE_ENTRIES {
        return Ok(());
    }
    let cause = format!("more than {} lines or cells add nothing", limits::IDLE_ENTRIES);
    Err(Error::too_large(cause).at(lines.start_of_last()))
}
