//! Whether two boxes that move at steady speeds ever come near each other.

use crate::Region;
use crate::analysis::cell_list::Cell;

/// Where a part is after any number of periods.
pub struct Track {
    /// The first and the last row, and then the same of the columns.
    sides: [[Boundary; 2]; 2],
}

#[derive(Clone, Copy)]
struct Boundary {
    position: i64,
    speed: i64,
}

impl Track {
    /// A stream is fed at its tail, which therefore stays where it is.
    pub fn of(region: Region, (down, right): Cell, is_a_stream: bool) -> Self {
        let sides = |first, last, speed: i64| {
            let speeds = if is_a_stream { [speed.min(0), speed.max(0)] } else { [speed; 2] };
            [
                Boundary { position: first, speed: speeds[0] },
                Boundary { position: last, speed: speeds[1] },
            ]
        };
        Self {
            sides: [
                sides(region.top, region.bottom, down),
                sides(region.left, region.right, right),
            ],
        }
    }

    /// Each of the four ways to be further apart than `distance` fails for some range of time.
    pub fn comes_within(&self, distance: i64, other: &Self) -> bool {
        let mut from = 0;
        let mut until = i64::MAX;
        for (a, b) in [(self, other), (other, self)] {
            for ([_, last], [first, _]) in a.sides.into_iter().zip(b.sides) {
                let excess = first.position - last.position - distance;
                let parting = first.speed - last.speed;
                match (excess, parting) {
                    (1.., 0..) => return false,
                    (1.., _) => from = from.max((excess - 1) / -parting + 1),
                    (_, 1..) => until = until.min(-excess / parting),
                    (_, _) => {}
                }
            }
        }
        from <= until
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn any_part() -> impl Strategy<Value = (Region, Cell, bool)> {
        let region =
            (-20..20_i64, -20..20_i64, 0..6_i64, 0..6_i64).prop_map(|(top, left, down, right)| {
                Region { top, left, bottom: top + down, right: left + right }
            });
        (region, (-3..4_i64, -3..4_i64), any::<bool>())
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn it_agrees_with_moving_them(a in any_part(), b in any_part(), distance in 0..5_i64) {
            let at = |(start, (down, right), is_a_stream): (Region, Cell, bool), time: i64| {
                let corner = (start.top + down * time, start.left + right * time);
                let moved = Region::cell(corner.0, corner.1)
                    .union(Region::cell(start.bottom + down * time, start.right + right * time));
                if is_a_stream { moved.union(start) } else { moved }
            };
            let meet = (0..60).any(|time| at(a, time).widened(distance).touches(at(b, time)));
            let [a, b] = [a, b].map(|(region, shift, is_a_stream)| Track::of(region, shift, is_a_stream));
            prop_assert_eq!(a.comes_within(distance, &b), meet);
        }
    }
}
