//! What becomes of the edges when a board is resized, mirrored or turned.

use super::{Seam, Topology};
use crate::error::{Error, Result};

impl Topology {
    /// Returns these edges in their simplest form for a board of this size, or fails if it cannot
    /// have them.
    pub fn fitted_to(self, (rows, columns): (u64, u64)) -> Result<Self> {
        let length = |seam| if seam == Seam::TopAndBottom { columns } else { rows } as i64;
        Ok(match self {
            Self::ShiftedTorus { seam, shift } => match shift % length(seam).max(1) {
                0 => Self::Torus,
                shift => Self::ShiftedTorus { seam, shift },
            },
            Self::KleinBottle { seam, is_shifted } => {
                Self::KleinBottle { seam, is_shifted: is_shifted && length(seam) % 2 == 0 }
            }
            Self::Sphere if rows != columns => {
                let cause = format!("a board of {rows} × {columns} cannot be a sphere");
                return Err(Error::invalid(cause).advise("a sphere has as many rows as columns"));
            }
            Self::Rectangle | Self::Torus | Self::CrossSurface | Self::Sphere => self,
        })
    }

    /// Returns the edges of the mirrored board. A sphere and a shifted Klein bottle stay the same,
    /// because the notation cannot express their mirror images.
    pub fn mirrored(self) -> Self {
        if let Self::ShiftedTorus { seam, shift } = self {
            return Self::ShiftedTorus { seam, shift: -shift };
        }
        self
    }

    /// Returns the edges of the board once its rows and columns are swapped.
    pub fn transposed(mut self) -> Self {
        if let Self::ShiftedTorus { seam, .. } | Self::KleinBottle { seam, .. } = &mut self {
            *seam = match seam {
                Seam::TopAndBottom => Seam::LeftAndRight,
                Seam::LeftAndRight => Seam::TopAndBottom,
            };
        }
        self
    }
}
