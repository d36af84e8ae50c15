//! A line of Life 1.05 or 1.06 may go anywhere, and so add nothing. Without a limit on that, an
//! endless input would never even run out of memory.

use super::input::Line;
use crate::cells::PlaneBuilder;
use crate::error::{Error, Result};
use crate::limits::{IDLE_LINES, REPEATED_CELLS};

#[derive(Default)]
pub struct Headway {
    listed_cells: u64,
    /// The number of the last line that listed one.
    last_line: u64,
}

impl Headway {
    /// Call it after each line.
    pub fn check(&mut self, line: Line<'_>, builder: &PlaneBuilder) -> Result<()> {
        if builder.listed_cells() > self.listed_cells {
            *self = Self { listed_cells: builder.listed_cells(), last_line: line.number };
        }
        let cause = if line.number - self.last_line > IDLE_LINES {
            format!("more than {IDLE_LINES} lines in a row hold no live cell")
        } else if builder.repeated_cells() > REPEATED_CELLS {
            format!("more than {REPEATED_CELLS} live cells are listed again")
        } else {
            return Ok(());
        };
        Err(Error::too_large(cause).at(line.start()))
    }
}
