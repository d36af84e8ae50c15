//! Random boards. A seed must give the same board in every release, so nothing here may change
//! which numbers are drawn, or in what order.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

use super::{Board, Space, dead_bitmap};
use crate::error::{Error, Result};
use crate::topology::Topology;

/// Selects one of the generator's sequences. The number is "life-step" in ASCII.
const STREAM: u128 = 0x6c69_6665_2d73_7465_7000;
/// The number of binary digits that a density is rounded to.
const DENSITY_BITS: u32 = 32;

impl Board {
    /// Returns a finite board on which each cell is live with the probability `density`. The same
    /// arguments give the same board on every machine and in every release. The board is at
    /// generation 0, and has Conway's rule, dead edges and the kata format.
    ///
    /// Fails if `density` is not between 0 and 1, if the size is outside the
    /// [limits](Board#limits), or if memory runs out.
    pub fn random(rows: u64, columns: u64, density: f64, seed: u64) -> Result<Self> {
        if !(0.0..=1.0).contains(&density) {
            return Err(Error::invalid(format!("a density of {density} is not between 0 and 1")));
        }
        let chance = (density * (1_u64 << DENSITY_BITS) as f64).round() as u64;
        let mut random = Pcg64::new(seed.into(), STREAM);
        let mut bitmap = dead_bitmap(rows, columns)?;
        bitmap.fill(|| random_word(&mut random, chance));
        Ok(Self::of(Space::Finite(bitmap, Topology::Rectangle)))
    }
}

/// Returns 64 random cells, each live with the probability `chance / 2^DENSITY_BITS`.
///
/// An AND with a random word halves the probability that a bit is set. An OR halves it and then
/// adds one half. So each binary digit of `chance`, from the lowest up, selects the next operation:
/// OR for a 1, and AND for a 0.
fn random_word(random: &mut Pcg64, chance: u64) -> u64 {
    let start = if chance >> DENSITY_BITS == 1 { !0 } else { 0 };
    (chance.trailing_zeros()..DENSITY_BITS).fold(start, |word, digit| match chance >> digit & 1 {
        1 => word | random.next_u64(),
        _ => word & random.next_u64(),
    })
}
