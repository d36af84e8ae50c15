//! Threads that start when they are first needed. A small board never starts any.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::thread::available_parallelism;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// The calling thread and a pool of helper threads. All steppers with the same number of threads
/// share one pool.
#[derive(Clone, Copy)]
pub struct Threads {
    /// `None` means one thread for each core.
    count: Option<usize>,
}

/// More threads than this would find no work to take.
const MAX_THREADS: usize = 256;
/// The stack size of a helper thread. Only HashLife recurses, and never more than 72 levels deep.
/// The default of 2 MiB for each thread would soon fill a limited address space.
const STACK_BYTES: usize = 1 << 20;

/// The number of cores is found only once, because that reads several files.
static CORES: LazyLock<usize> =
    LazyLock::new(|| available_parallelism().map_or(1, usize::from).min(MAX_THREADS));

impl Threads {
    /// One thread for each core.
    pub const ALL_CORES: Self = Self { count: None };

    /// At most `count` threads, and no more than there are cores.
    pub fn at_most(count: NonZeroUsize) -> Self {
        let count = count.get();
        Self { count: Some(if count == 1 { 1 } else { count.min(*CORES) }) }
    }

    /// Exactly `count` threads, however few cores there are.
    #[cfg(test)]
    pub fn of(count: usize) -> Self {
        Self { count: Some(count) }
    }

    /// Returns the maximum number of threads that may be used, without starting any.
    pub fn maximum(self) -> usize {
        self.count.unwrap_or_else(|| *CORES)
    }

    /// Returns the number of threads that are available for a job that could use `useful` threads.
    pub fn count_for(self, useful: usize) -> usize {
        self.helpers_for(useful).map_or(1, |pool| useful.min(1 + pool.current_num_threads()))
    }

    /// Calls `work` on each item, using at most `useful` threads. The items are started in order,
    /// and the results are returned in order.
    ///
    /// The calling thread works on items too. With rayon's own iterators it would sleep, and each
    /// call would wait for two threads to wake, one after the other.
    pub fn map<Item: Send, Output: Send>(
        self,
        useful: usize,
        items: impl Iterator<Item = Item> + Send,
        work: impl Fn(Item) -> Output + Sync,
    ) -> Vec<Output> {
        let Some(pool) = self.helpers_for(useful) else { return items.map(work).collect() };
        let queue = Mutex::new(items.enumerate());
        let take = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        let drain_queue =
            || std::iter::from_fn(take).map(|(index, item)| (index, work(item))).collect();

        let mut results = Vec::new();
        let mut shares: Vec<Vec<_>> = (1..self.count_for(useful)).map(|_| Vec::new()).collect();
        pool.in_place_scope(|scope| {
            for share in &mut shares {
                scope.spawn(|_| *share = drain_queue());
            }
            results = drain_queue();
        });
        results.extend(shares.into_iter().flatten());
        results.sort_unstable_by_key(|&(index, _)| index);
        results.into_iter().map(|(_, result)| result).collect()
    }

    /// Returns the pool of helper threads, and starts it if necessary. Returns `None` if the
    /// calling thread is to work alone.
    fn helpers_for(self, useful: usize) -> Option<Arc<ThreadPool>> {
        static POOLS: Mutex<BTreeMap<usize, Option<Arc<ThreadPool>>>> = Mutex::new(BTreeMap::new());
        if useful <= 1 {
            return None;
        }
        let helpers = self.maximum() - 1;
        let mut pools = POOLS.lock().unwrap_or_else(PoisonError::into_inner);
        pools.entry(helpers).or_insert_with(|| start(helpers).map(Arc::new)).clone()
    }
}

/// Starts a pool of `count` threads. If the system refuses, it tries half as many, and so on.
/// Returns `None` if no thread was started.
fn start(count: usize) -> Option<ThreadPool> {
    let counts = std::iter::successors(Some(count), |count| Some(count / 2));
    let build =
        |count| ThreadPoolBuilder::new().num_threads(count).stack_size(STACK_BYTES).build().ok();
    counts.take_while(|&count| count > 0).find_map(build)
}
