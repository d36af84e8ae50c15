//! Whether two boxes that move at steady speeds ever come near each other.

use crate::Region;
use crate::analysis::cell_list::Cell;

/// A box that moves evenly, by `shift` in `steps` steps, and that may affect the cells within `reach`
/// of it.
#[derive(Clone, Copy, Debug)]
pub struct Track {
    pub region: Region,
    pub reach: i64,
    pub shift: Cell,
    pub steps: u64,
}

/// Whether no cell is ever within reach of two tracks from different lists. The tracks of one list
/// must differ only in their regions, and no list may be empty.
pub fn never_meet(lists: Vec<Vec<Track>>) -> bool {
    let trees: Vec<Tree> = lists.into_iter().map(|mut tracks| Tree::of(&mut tracks)).collect();
    (0..trees.len()).all(|index| !trees[..index].iter().any(|other| trees[index].meets(other)))
}

/// A tree of bounding boxes. If the boxes around two trees never meet, then none of their tracks need
/// to be compared. So the time is about linear in the number of ships, even if there are thousands.
struct Tree {
    all: Track,
    /// `None` for a single track.
    halves: Option<Box<[Self; 2]>>,
}

impl Tree {
    fn of(tracks: &mut [Track]) -> Self {
        let region = tracks.iter().fold(tracks[0].region, |all, track| all.union(track.region));
        let halves = (tracks.len() > 1).then(|| {
            let is_tall = region.rows() > region.columns();
            let place = |track: &Track| if is_tall { track.region.top } else { track.region.left };
            let middle = tracks.len() / 2;
            tracks.select_nth_unstable_by_key(middle, place);
            let (first, second) = tracks.split_at_mut(middle);
            Box::new([Self::of(first), Self::of(second)])
        });
        Self { all: Track { region, ..tracks[0] }, halves }
    }

    fn meets(&self, other: &Self) -> bool {
        let side = |tree: &Self| tree.all.region.rows().max(tree.all.region.columns());
        let splits_self =
            other.halves.is_none() || (self.halves.is_some() && side(self) >= side(other));
        let (split, whole) = if splits_self { (self, other) } else { (other, self) };
        self.all.meets(&other.all)
            && split
                .halves
                .as_ref()
                .is_none_or(|halves| halves.iter().any(|half| half.meets(whole)))
    }
}

impl Track {
    /// Whether a cell is ever within reach of both boxes, now or after any whole number of steps.
    ///
    /// One box can be too far above, below, left of or right of the other. Each of those four
    /// conditions is false during one range of time. The boxes meet if all four ranges overlap.
    fn meets(&self, other: &Self) -> bool {
        let (mut from, mut until) = (0, i128::MAX);
        for (a, b) in [(self, other), (other, self)] {
            let below = (b.region.top - a.region.bottom, a.shift.0, b.shift.0);
            let beside = (b.region.left - a.region.right, a.shift.1, b.shift.1);
            for (gap, a_shift, b_shift) in [below, beside] {
                // Distances are multiplied by both numbers of steps, which makes the speeds whole.
                let (a_steps, b_steps) = (i128::from(a.steps), i128::from(b.steps));
                let excess = i128::from(gap - a.reach - b.reach) * a_steps * b_steps;
                let parting = i128::from(b_shift) * a_steps - i128::from(a_shift) * b_steps;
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
            let meet = (0..250).any(|time| {
                spans(a, time).iter().zip(spans(b, time)).all(|(a, b)| a.0 <= b.1 && b.0 <= a.1)
            });
            prop_assert_eq!(a.meets(&b), meet);
        }
    }
}
