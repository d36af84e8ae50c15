//! Gosper's HashLife, for patterns that repeat themselves in space and time.
//!
//! A square of side 2^n settles the future of its middle half for 2^(n-2) steps, whatever lies
//! outside. That future is [made of the futures](jump) of smaller squares, and since a tree stores
//! equal squares once, each is worked out once and [remembered](memo). A regular pattern has few
//! distinct squares, so it advances 2^40 steps about as easily as 2^20.

mod base;
mod jump;
mod memo;

use jump::{Halt, Jump};
use memo::Memo;

use super::kernel::Kernel;
use super::settings::Settings;
use crate::cells::Tree;
use crate::error::{Error, ErrorKind, Result};
use crate::region::off_the_plane;

pub struct HashLife {
    kernel: Kernel,
    memo: Memo,
    /// The longest jump to try is 2^`reach`. It grows from small, so that progress shows.
    reach: u32,
}

impl HashLife {
    pub fn new(kernel: Kernel, settings: &Settings) -> Self {
        // The rest is for a grid on trial, and for the tables' last huge pages.
        let memo =
            Memo::within(settings.max_memory / 8 * 7 - (settings.max_memory / 8).min(8 << 20));
        Self { kernel, memo, reach: 3 }
    }

    /// Takes between one and `most` steps and tells how many, or none if `go_on` says no.
    pub fn leap(
        &mut self,
        tree: &mut Tree,
        most: u64,
        settings: &Settings,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Result<u64> {
        let (exponent, before) = (most.trailing_zeros().min(self.reach), (tree.root, tree.level));
        let Err(halt) = self.jump(tree, exponent, settings, go_on) else {
            self.reach = self.reach.max(exponent + 1);
            return Ok(1 << exponent);
        };
        (tree.root, tree.level) = before;
        match halt {
            Halt::Asked => Ok(0),
            Halt::OffThePlane => Err(off_the_plane()),
            Halt::Full if exponent == 0 => {
                let cause = "the pattern does not fit in the memory that it may use";
                Err(Error::new(ErrorKind::OutOfMemory, cause)
                    .advise("allow more")
                    .with_remedy(crate::Remedy::AllowMoreMemory))
            }
            Halt::Full => {
                self.memo.stay_within(&tree.store);
                self.reach = exponent / 2;
                self.leap(tree, most, settings, go_on)
            }
        }
    }

    fn jump(
        &mut self,
        tree: &mut Tree,
        exponent: u32,
        settings: &Settings,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Result<(), Halt> {
        let start = tree.root;
        self.memo.prepare(&mut tree.store);
        // The pattern must sit in the middle quarter, so that it cannot leave the middle half.
        for _ in tree.level..(tree.level + 2).max(exponent + 3) {
            tree.expand()?;
        }
        let mut jump = Jump {
            store: &mut tree.store,
            memo: &mut self.memo,
            in_use: vec![start, tree.root],
            vectors: settings.level,
            kernel: self.kernel,
            exponent,
            go_on,
            worked_out: 0,
        };
        tree.root = jump.future(tree.root, tree.level)?;
        tree.level -= 1;
        tree.shrink()?;
        if tree.level >= i64::BITS {
            tree.bounding_box().map_err(|_| Halt::OffThePlane)?;
        }
        Ok(())
    }
}
