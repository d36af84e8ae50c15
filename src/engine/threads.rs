//! A pool of threads that starts when it is first needed, which for a small board is never.

use std::num::NonZeroUsize;
use std::sync::{Arc, OnceLock};
use std::thread::available_parallelism;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Clones share one pool.
#[derive(Clone, Default)]
pub struct Threads {
    /// There is one for each core, unless this is less.
    most: Option<NonZeroUsize>,
    pool: Arc<OnceLock<Option<ThreadPool>>>,
}

/// More would find no windows to take.
const MOST_THREADS: usize = 256;
/// The work is not recursive, and the default of 2 MiB soon fills a limited address space.
const STACK_BYTES: usize = 256 << 10;

impl Threads {
    pub fn at_most(count: NonZeroUsize) -> Self {
        Self { most: Some(count), ..Self::default() }
    }

    /// So many, however few cores there are.
    #[cfg(test)]
    pub fn of(count: NonZeroUsize) -> Self {
        Self { most: None, pool: Arc::new(start(count.get()).into()) }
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
        let start_all = || {
            let cores = available_parallelism().ok();
            start(cores.into_iter().chain(self.most).min()?.get().min(MOST_THREADS))
        };
        self.pool.get_or_init(start_all).as_ref()
    }
}

/// A pool of `count` threads, or of as many as the system gives. One thread needs no pool.
fn start(count: usize) -> Option<ThreadPool> {
    let counts = std::iter::successors(Some(count), |count| Some(count / 2));
    let build =
        |count| ThreadPoolBuilder::new().num_threads(count).stack_size(STACK_BYTES).build().ok();
    counts.take_while(|&count| count > 1).find_map(build)
}
