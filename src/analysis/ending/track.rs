//! Whether two boxes that move at steady speeds ever come near each other.

use crate::Region;
use crate::analysis::cell_list::Cell;

/// A group of parts that all have the same shift, stored as a tree of bounding boxes. If the boxes
/// around two convoys never come near each other, then none of their parts need to be compared. So
/// the time is about linear in the number of ships, even if there are thousands.
pub struct Convoy {
    /// The track of the box around all the parts.
    track: Track,
    /// The longer side of the box around all the parts.
    size: u64,
    /// The two halves of the convoy, or `None` if it is a single part.
    halves: Option<Box<[Self; 2]>>,
}

impl Convoy {
    /// Builds the tree. Each member is the bounding box of a part, and whether that part is a gun's
    /// stream. There must be at least one member.
    pub fn of(members: &mut [(Region, bool)], shift: Cell) -> Self {
        let region = members.iter().fold(members[0].0, |all, &(region, _)| all.union(region));
        let track = Track::of(region, shift, members.iter().any(|&(_, is_a_stream)| is_a_stream));
        let halves = (members.len() > 1).then(|| {
            let is_tall = region.rows() > region.columns();
            let middle = members.len() / 2;
            members.select_nth_unstable_by_key(
                middle,
                |(part, _)| if is_tall { part.top } else { part.left },
            );
            let (first, second) = members.split_at_mut(middle);
            Box::new([Self::of(first, shift), Self::of(second, shift)])
        });
        Self { track, size: region.rows().max(region.columns()), halves }
    }

    /// Whether a part of this convoy ever comes within `distance` of a part of the other.
    pub fn comes_within(&self, distance: i64, other: &Self) -> bool {
        let splits_self =
            other.halves.is_none() || (self.halves.is_some() && self.size >= other.size);
        let (split, whole) = if splits_self { (self, other) } else { (other, self) };
        self.track.comes_within(distance, &other.track)
            && split
                .halves
                .as_ref()
                .is_none_or(|halves| halves.iter().any(|half| half.comes_within(distance, whole)))
    }
}

/// A moving box. It tells where a part is after any number of periods.
struct Track {
    /// The top and bottom sides, and then the left and right sides.
    sides: [[Boundary; 2]; 2],
}

#[derive(Clone, Copy)]
struct Boundary {
    position: i64,
    speed: i64,
}

impl Track {
    /// Returns the track of a box that moves by `(down, right)` in each period. A gun keeps adding
    /// ships at the tail of a stream, so only the front of a stream's box moves.
    fn of(region: Region, (down, right): Cell, is_a_stream: bool) -> Self {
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

    /// Whether the two boxes are ever within `distance` of each other, now or after whole periods.
    ///
    /// One box can be too far above, below, left of or right of the other. Each of those four
    /// conditions is false during one range of time. The boxes come near if all four ranges
    /// overlap.
    fn comes_within(&self, distance: i64, other: &Self) -> bool {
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
