//! A small spaceship that is stored as its place and its age, and not as cells.

use std::sync::Arc;

use crate::region::{Point, Region};
use crate::track::Track;

/// At most 8 × 8 cells, with a byte for each row and the leftmost cell in the lowest bit. The first
/// row and the first column each have a live cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shape(pub u64);

/// How one kind of ship flies.
pub struct Flight {
    /// Each phase of a period, and how far its top left corner is from that of the first phase.
    phases: Vec<(Shape, (i64, i64))>,
    shift: (i64, i64),
    /// How far the ship may affect cells, beyond a bounding box that moves evenly with it.
    reach: i64,
}

#[derive(Clone)]
pub struct Ship {
    pub flight: Arc<Flight>,
    /// The top left corner of the first phase, when the clock of the tiles showed `start`.
    pub corner: (i64, i64),
    pub start: u64,
}

impl Shape {
    pub const MAX_SIDE: usize = 8;

    pub fn rows(self) -> [u8; Self::MAX_SIDE] {
        self.0.to_le_bytes()
    }

    #[inline]
    pub fn bounding_box(self, (top, left): (i64, i64)) -> Region {
        let columns = self.rows().iter().fold(0, |all, row| all | row);
        let (down, right) = (self.0.ilog2() / u8::BITS, columns.ilog2());
        Region { top, left, bottom: top + i64::from(down), right: left + i64::from(right) }
    }
}

impl Flight {
    pub fn new(phases: Vec<(Shape, (i64, i64))>, shift: (i64, i64)) -> Self {
        let period = phases.len() as i64;
        // This is how far each side of a phase is from an even motion, times the period.
        let deviations = Vec::from_iter((0..).zip(&phases).map(|(step, &(shape, corner))| {
            let Region { top, left, bottom, right } = shape.bounding_box(corner);
            let (down, across) = (shift.0 * step, shift.1 * step);
            [
                top * period - down,
                bottom * period - down,
                left * period - across,
                right * period - across,
            ]
        }));
        let pairs = deviations
            .iter()
            .flat_map(|one| deviations.iter().flat_map(move |other| one.iter().zip(other)));
        let wobble = pairs.map(|(one, other)| one.abs_diff(*other)).max().unwrap_or(0);
        // A cell affects its neighbours, which adds one.
        Self { reach: wobble.div_ceil(period as u64) as i64 + 1, phases, shift }
    }
}

impl Ship {
    /// Returns the ship's cells at this time, and their top left corner.
    fn at(&self, clock: u64) -> (Shape, (i64, i64)) {
        let Flight { phases, shift, .. } = &*self.flight;
        let (age, period) = (clock - self.start, phases.len() as u64);
        let (shape, offset) = phases[(age % period) as usize];
        let periods = (age / period) as i64;
        let down = offset.0 + periods * shift.0;
        let right = offset.1 + periods * shift.1;
        (shape, (self.corner.0 + down, self.corner.1 + right))
    }

    pub fn population(&self, clock: u64) -> u64 {
        self.at(clock).0.0.count_ones().into()
    }

    /// Returns the ship's bounding box at this time, and how that box moves from then on.
    pub fn track(&self, clock: u64) -> Track {
        let Flight { ref phases, shift, reach } = *self.flight;
        let (shape, corner) = self.at(clock);
        Track { region: shape.bounding_box(corner), reach, shift, steps: phases.len() as u64 }
    }

    /// Returns the rows that have a live cell, each with the position of its leftmost cell.
    pub fn live_words(&self, clock: u64) -> impl Iterator<Item = (Point, u64)> + use<> {
        let (shape, (top, left)) = self.at(clock);
        let rows = (top..).zip(shape.rows()).filter(|&(_, bits)| bits != 0);
        rows.map(move |(row, bits)| ((row.into(), left.into()), bits.into()))
    }
}
