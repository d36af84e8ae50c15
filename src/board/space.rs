//! A board's cells together with its edges.

use crate::Edges;
use crate::cells::{Bitmap, LiveCells, Plane};
use crate::error::NoMemory;
use crate::topology::Topology;

#[derive(Clone)]
pub enum Space {
    /// The top left cell of the bitmap is row 0, column 0.
    Finite(Bitmap, Topology),
    Open(Plane),
}

impl Space {
    pub fn cells(&self) -> LiveCells<'_> {
        match self {
            Self::Finite(bitmap, _) => LiveCells::Bitmap(bitmap),
            Self::Open(plane) => plane.cells(),
        }
    }

    pub fn topology(&self) -> Option<Topology> {
        match self {
            Self::Finite(_, topology) => Some(*topology),
            Self::Open(_) => None,
        }
    }

    pub fn edges(&self) -> Edges {
        self.topology().map_or(Edges::Open, Topology::edges)
    }

    pub fn try_clone(&self) -> Result<Self, NoMemory> {
        Ok(match self {
            Self::Finite(bitmap, topology) => Self::Finite(bitmap.try_clone()?, *topology),
            Self::Open(plane) => Self::Open(plane.try_clone()?),
        })
    }
}
