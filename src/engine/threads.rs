//! A pool of threads that starts when it is first needed, which for a small board is never.

use std::num::NonZeroUsize;
use std::sync::{Arc, OnceLock};
use std::thread::available_parallelism;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Clones share one pool.
#[derive(Clone, Default)]
pub struct Threads {
    /// By default, one for each core.
    wanted: Option<NonZeroUsize>,
    pool: Arc<OnceLock<Option<ThreadPool>>>,
}

/// More would find no windows to take, and a mistyped count must not exhaust the system.
const MOST_THREADS: usize = 256;

impl Threads {
    pub fn of(count: NonZeroUsize) -> Self {
        Self { wanted: Some(count), ..Self::default() }
    }

    /// How many threads there are for work that could use this many.
    pub fn count_for(&self, useful: usize) -> usize {
        self.pool_for(useful).map_or(1, |pool| useful.min(pool.current_num_threads()))
    }

    /// Works on the items, which are worth `useful` threads, and gives the results in their order.
    /// They are started in that order too.
    pub fn map<Item: Send, Output: Send>(
        &self,
        useful: usize,
        items: impl Iterator<Item = Item> + Send,
        work: impl Fn(Item) -> Output + Send + Sync,
    ) -> Vec<Output> {
        let Some(pool) = self.pool_for(useful) else { return items.map(work).collect() };
        let numbered = items.enumerate().par_bridge().map(|(index, item)| (index, work(item)));
        let mut results: Vec<_> = pool.install(|| numbered.collect());
        results.sort_unstable_by_key(|&(index, _)| index);
        results.into_iter().map(|(_, result)| result).collect()
    }

    fn pool_for(&self, useful: usize) -> Option<&ThreadPool> {
        if useful <= 1 {
            return None;
        }
        self.pool.get_or_init(|| self.start()).as_ref()
    }

    /// There is no pool if one thread is wanted, or if no more can be started.
    fn start(&self) -> Option<ThreadPool> {
        let count = self.wanted.or_else(|| available_parallelism().ok())?.get();
        if count == 1 {
            return None;
        }
        ThreadPoolBuilder::new().num_threads(count.min(MOST_THREADS)).build().ok()
    }
}
