//! Runs the other engine on a copy of an open pattern, to see whether it is faster.

use super::budget::{Request, Terms};
use super::convert::to_tiles_or_bitmap;
use super::driver::Driver;
use crate::Rule;
use crate::cells::{Leaf, Plane, Tile};
use crate::engine::hashlife::Limits;
use crate::engine::kernel::Kernel;
use crate::engine::settings::Settings;
use crate::engine::tiled::{DEPTH, Tiled};
use crate::engine::work::{Effort, Work};

pub struct Trial<'a> {
    pub rule: Rule,
    pub kernel: &'a Kernel,
    pub settings: Settings,
    pub terms: Terms,
    pub max_steps: u64,
    pub request: Request,
    pub done: Effort,
}

/// A trial starts only if its budget is at least this many times the work of making the tree. The
/// first jump takes several times that work, and only the later jumps show how fast HashLife is.
const MIN_CONVERSIONS_IN_A_TRIAL: Work = 20;
/// The work of making one leaf of a tree from a bitmap or from tiles.
const WORK_TO_MAKE_A_LEAF: Work = 200;
/// A leaf takes this much memory, with its share of the nodes and of the futures of a first jump.
const BYTES_FOR_A_LEAF: u64 = 200;
/// The work of converting a leaf of a tree to a bitmap or to tiles, and of its first pass.
const WORK_TO_START_A_LEAF: Work = 500;

impl Trial<'_> {
    pub fn is_won(&mut self, plane: &Plane, keep_going: &mut dyn FnMut() -> bool) -> bool {
        let Some(mut copy) = self.copy_for_the_other_engine(plane) else { return false };
        let Self { rule, settings, terms, max_steps, request, done, .. } = self;
        let mut driver = Driver::new(&copy, *rule, settings);
        let mut latest = Effort::default();
        while done.steps < *max_steps && done.work < terms.max_work && keep_going() {
            // The trial asks for as few steps at a time as the caller does, because short requests
            // slow HashLife more than anything else. Within a long request, the trial may ask for a
            // power of two, so that each jump is longer than the last.
            let total = request.total;
            let steps =
                if total > *max_steps { 1 << total.ilog2() } else { total - done.steps % total };
            let limits = &mut Limits { work: terms.max_work - done.work, keep_going };
            let Ok(Some(effort)) = driver.advance_some(&mut copy, steps, settings, limits) else {
                return false;
            };
            done.add(effort);
            if effort.steps > 0 {
                latest = effort;
            }
        }
        // Only the latest steps count, because both engines are slow at first. HashLife has cached
        // no futures yet, and a stepwise engine does not know what has settled.
        latest.work_of_a_step() < terms.work_of_a_step_to_beat
    }

    /// Returns `None` if the other engine cannot win, or if the copy would use up too much of the
    /// trial.
    fn copy_for_the_other_engine(&mut self, plane: &Plane) -> Option<Plane> {
        if let Plane::Tree(tree) = plane {
            let one_tile = Tiled::estimate(self.kernel, 1, DEPTH) as f64 / DEPTH as f64;
            let max_leaves = (self.terms.max_work / WORK_TO_START_A_LEAF) as usize;
            if self.terms.work_of_a_step_to_beat < one_tile
                || tree.count_leaves(max_leaves) == max_leaves
            {
                return None;
            }
            return to_tiles_or_bitmap(plane.cells(), &self.settings);
        }
        let leaves = leaves_to_make(plane);
        if leaves * BYTES_FOR_A_LEAF > self.settings.max_memory {
            return None;
        }
        self.done.work = leaves * WORK_TO_MAKE_A_LEAF;
        Some(Plane::Tree(plane.cells().to_tree((0, 0)).ok()?.into_owned()))
    }
}

/// Returns the work of the shortest trial of HashLife that is worth making on these cells.
pub fn min_work_for_hashlife(plane: &Plane) -> Work {
    MIN_CONVERSIONS_IN_A_TRIAL * leaves_to_make(plane) * WORK_TO_MAKE_A_LEAF
}

/// Returns about how many leaves must be made to turn these cells into a tree.
fn leaves_to_make(plane: &Plane) -> u64 {
    let cells = match plane {
        Plane::Bitmap(bitmap) => 64 * bitmap.words().iter().filter(|&&word| word != 0).count(),
        Plane::Tiles(tiles) => tiles.count() * Tile::SIDE * Tile::SIDE,
        Plane::Tree(_) => 0,
    };
    (cells / (Leaf::SIDE * Leaf::SIDE)) as u64
}
