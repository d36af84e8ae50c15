//! Gosper's HashLife, for patterns that repeat themselves in space and time.
//!
//! A square of side 2^n determines its middle half for the next 2^(n-2) steps, whatever lies
//! outside. That result is the square's *future*, and it is [computed from the futures](jump) of
//! smaller squares. A tree stores equal squares only once, so each future is computed once and then
//! [cached](memo). A regular pattern has few distinct squares, so it advances 2^40 steps about as
//! easily as 2^20.

mod base;
mod jump;
mod memo;

use jump::{Halt, Jump};
use memo::Memo;

use super::kernel::Kernel;
use super::settings::Settings;
use super::work::{Effort, Work};
use crate::cells::Tree;
use crate::error::{Error, ErrorKind, Remedy, Result};
use crate::region::off_the_plane;

pub struct HashLife {
    kernel: Kernel,
    memo: Memo,
    /// The longest jump to try is 2 to this power. The exponent starts small and grows, so that
    /// progress can be reported early.
    max_exponent: u32,
    /// The length of the last jump if that jump did not finish, and otherwise 0.
    unfinished_steps: u64,
}

/// The conditions that stop a jump. A stopped jump keeps the futures that it computed, so a second
/// attempt does not repeat that work.
pub struct Limits<'a> {
    pub work: Work,
    pub keep_going: &'a mut dyn FnMut() -> bool,
}

/// The first jump is at most eight steps long, which four leaves can take without any recursion.
const FIRST_EXPONENT: u32 = 3;
/// The store's tables grow in huge pages, so together they may hold up to this many unused bytes.
const BYTES_OF_UNUSED_PAGES: u64 = 8 << 20;

impl HashLife {
    pub fn new(kernel: &Kernel, settings: &Settings) -> Self {
        // Leave memory for a trial of the other engine, and for unused pages. If the memory limit
        // is small, less is set aside for those pages.
        let for_the_other_engine = settings.beside_hashlife().max_bytes_of_tiles();
        let for_unused_pages = BYTES_OF_UNUSED_PAGES.min(for_the_other_engine);
        let memo = Memo::within(settings.max_memory - for_the_other_engine - for_unused_pages);
        Self { kernel: kernel.clone(), memo, max_exponent: FIRST_EXPONENT, unfinished_steps: 0 }
    }

    pub fn unfinished_steps(&self) -> u64 {
        self.unfinished_steps
    }

    /// Takes between 1 and `max_steps` steps, or no steps if `limits` stops the jump. Returns the
    /// steps taken and the work done.
    pub fn advance_some(
        &mut self,
        tree: &mut Tree,
        max_steps: u64,
        settings: &Settings,
        limits: &mut Limits<'_>,
    ) -> Result<Effort> {
        debug_assert!(max_steps > 0);
        // The length of a jump is a power of two. The lowest set bit of `max_steps` is taken first,
        // so that the jumps get longer: 13 steps are taken as 1, 4 and 8.
        let exponent = max_steps.trailing_zeros().min(self.max_exponent);
        let before = (tree.root, tree.level);
        let mut work = 0;
        let outcome = self.jump(tree, exponent, settings, limits, &mut work);
        self.unfinished_steps = if outcome.is_ok() { 0 } else { 1 << exponent };
        let Err(halt) = outcome else {
            self.max_exponent = self.max_exponent.max(exponent + 1);
            return Ok(Effort { steps: 1 << exponent, work });
        };
        (tree.root, tree.level) = before;
        match halt {
            Halt::Stopped => Ok(Effort { steps: 0, work }),
            Halt::OffThePlane => Err(off_the_plane()),
            Halt::OutOfMemory if exponent == 0 => {
                let cause = "the pattern does not fit in the memory that it may use";
                Err(Error::new(ErrorKind::OutOfMemory, cause)
                    .advise("allow more memory")
                    .with_remedy(Remedy::AllowMoreMemory))
            }
            Halt::OutOfMemory => {
                // A shorter jump has fewer squares in use at once.
                self.memo.lower_limit_to(&tree.store);
                self.max_exponent = exponent / 2;
                self.advance_some(tree, max_steps, settings, limits)
            }
        }
    }

    fn jump(
        &mut self,
        tree: &mut Tree,
        exponent: u32,
        settings: &Settings,
        limits: &mut Limits<'_>,
        work: &mut Work,
    ) -> Result<(), Halt> {
        // The caller goes back to this root if the jump is abandoned, so it counts as in use.
        let old_root = tree.root;
        self.memo.prepare(&mut tree.store);
        // A jump computes only the middle half of the root, so the pattern must not leave that
        // half. The root is therefore expanded until the pattern is in its middle quarter, and the
        // number of steps is at most an eighth of its side.
        let level = (tree.level + 2).max(exponent + 3);
        while tree.level < level {
            tree.expand()?;
        }
        let mut jump = Jump {
            store: &mut tree.store,
            memo: &mut self.memo,
            in_use: vec![old_root, tree.root],
            instruction_set: settings.instruction_set(),
            kernel: self.kernel.clone(),
            exponent,
            keep_going: limits.keep_going,
            max_work: limits.work,
            nodes: 0,
            leaves: 0,
        };
        let future = jump.future(tree.root, tree.level);
        *work = jump.work();
        tree.root = future?;
        tree.level -= 1;
        tree.shrink()?;
        // Only a tree this large can hold a cell whose coordinates do not fit in 64 bits.
        if tree.level >= i64::BITS {
            tree.bounding_box().map_err(|_| Halt::OffThePlane)?;
        }
        Ok(())
    }
}
