//! A cell and the eight around it.

/// Nine cells, a bit for each, in reading order from the highest bit.
#[derive(Clone, Copy, Debug)]
pub struct Neighbourhood(u16);

impl Neighbourhood {
    pub const EMPTY: Self = Self(0);
    const MIDDLE: u16 = 0b000_010_000;

    /// Asks about each cell, by how far down and to the right of the middle it lies.
    #[inline]
    pub fn of(is_live: impl Fn(i8, i8) -> bool) -> Self {
        let mut cells = 0;
        for down in -1..=1 {
            for right in -1..=1 {
                cells = 2 * cells + u16::from(is_live(down, right));
            }
        }
        Self(cells)
    }

    /// Whether the cell in the middle is live.
    pub fn is_live(self) -> bool {
        self.0 & Self::MIDDLE != 0
    }

    pub fn live_neighbours(self) -> u8 {
        (self.0 & !Self::MIDDLE).count_ones() as u8
    }
}
