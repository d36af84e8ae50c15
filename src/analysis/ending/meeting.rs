//! Finds the first meeting among many tracks.

use crate::track::{NEVER, Track};

/// Returns the first step at which two tracks from different lists meet, or [`NEVER`]. The tracks of
/// one list must differ only in their regions, and no list may be empty.
pub fn first_meeting(lists: Vec<Vec<Track>>) -> u64 {
    let trees: Vec<Tree> = lists.into_iter().map(|mut tracks| Tree::of(&mut tracks)).collect();
    let pairs = (0..trees.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
    pairs.fold(NEVER, |first, (one, other)| trees[one].first_meeting(&trees[other], first))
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

    /// Returns the first meeting of a track of each tree, or `first` if that is earlier.
    fn first_meeting(&self, other: &Self, first: u64) -> u64 {
        let side = |tree: &Self| tree.all.region.rows().max(tree.all.region.columns());
        let splits_self =
            other.halves.is_none() || (self.halves.is_some() && side(self) >= side(other));
        let (split, whole) = if splits_self { (self, other) } else { (other, self) };
        match (self.all.first_meeting(&other.all), &split.halves) {
            (step, Some(halves)) if step < first => {
                halves.iter().fold(first, |first, half| half.first_meeting(whole, first))
            }
            (step, _) => step.min(first),
        }
    }
}
