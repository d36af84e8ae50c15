//! Whether two boxes that move at steady speeds ever come near each other.

use crate::Region;

/// A box that moves evenly, by `shift` in `steps` steps, and that may affect the cells within `reach`
/// of it.
#[derive(Clone, Copy, Debug)]
pub struct Track {
    pub region: Region,
    pub reach: i64,
    pub shift: (i64, i64),
    pub steps: u64,
}

/// The time of a meeting that does not happen.
pub const NEVER: u64 = u64::MAX;

impl Track {
    /// Returns the first whole number of steps after which a cell is within reach of both boxes, or
    /// [`NEVER`].
    ///
    /// One box can be too far above, below, left of or right of the other. Each of those four
    /// conditions is false during one range of time. The boxes meet if all four ranges overlap.
    pub fn first_meeting(&self, other: &Self) -> u64 {
        let (own_steps, other_steps) = (i128::from(self.steps), i128::from(other.steps));
        // Distances are multiplied by both numbers of steps, which makes the speeds whole.
        let excess = |end: i64, start: i64| {
            (i128::from(start) - i128::from(end + self.reach + other.reach))
                * (own_steps * other_steps)
        };
        let speed = |own, others| i128::from(others) * own_steps - i128::from(own) * other_steps;
        let (down, right) =
            (speed(self.shift.0, other.shift.0), speed(self.shift.1, other.shift.1));
        // Each side has the distance that is too much, and the speed at which that distance grows.
        let sides = [
            (excess(self.region.bottom, other.region.top), down),
            (excess(other.region.bottom, self.region.top), -down),
            (excess(self.region.right, other.region.left), right),
            (excess(other.region.right, self.region.left), -right),
        ];
        if sides.iter().fold(false, |is_apart, side| is_apart | ((side.0 > 0) & (side.1 >= 0))) {
            return NEVER;
        }
        let (mut from, mut until) = (0, i128::MAX);
        for (excess, parting) in sides {
            if excess > 0 {
                from = from.max((excess - 1) / -parting + 1);
            } else if parting > 0 {
                until = until.min(-excess / parting);
            }
        }
        if from <= until { from.min((NEVER - 1).into()) as u64 } else { NEVER }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn any_track() -> impl Strategy<Value = Track> {
        let region =
            (-20..20_i64, -20..20_i64, 0..6_i64, 0..6_i64).prop_map(|(top, left, down, right)| {
                Region { top, left, bottom: top + down, right: left + right }
            });
        // These numbers of steps give positions that floating point holds exactly.
        (region, 0..3_i64, (-3..4_i64, -3..4_i64), 0..3).prop_map(
            |(region, reach, shift, power)| Track { region, reach, shift, steps: 1_u64 << power },
        )
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn it_agrees_with_moving_them(a in any_track(), b in any_track()) {
            let spans = |Track { region, reach, shift, steps }, time: i64| {
                [(region.top, region.bottom, shift.0), (region.left, region.right, shift.1)].map(
                    |(first, last, shift)| {
                        let moved = (shift * time) as f64 / steps as f64;
                        ((first - reach) as f64 + moved, (last + reach) as f64 + moved)
                    },
                )
            };
            let first = (0..250).find(|&time| {
                spans(a, time).iter().zip(spans(b, time)).all(|(a, b)| a.0 <= b.1 && b.0 <= a.1)
            });
            prop_assert_eq!(a.first_meeting(&b), first.map_or(NEVER, |time| time as u64));
        }
    }
}
