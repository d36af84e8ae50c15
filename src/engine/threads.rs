//! Threads that start when they are first needed.
//!
//! The calling thread is one of the crew. A pass may last well under a millisecond, and waking a
//! thread takes a good part of that, so the caller sets to work at once and the others join in.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, OnceLock};

use rayon::{ThreadPool, ThreadPoolBuilder};

#[derive(Clone, Default)]
pub struct Threads {
    wanted: Option<NonZeroUsize>,
    helpers: Arc<OnceLock<Option<ThreadPool>>>,
}

impl Threads {
    const MOST: usize = 256;

    pub fn of(threads: NonZeroUsize) -> Self {
        Self { wanted: Some(threads), ..Self::default() }
    }

    /// How many threads there are for work that could use this many.
    pub fn size_for(&self, useful: usize) -> usize {
        let helpers = if useful > 1 { self.helpers() } else { None };
        helpers.map_or(1, |pool| useful.min(pool.current_num_threads() + 1))
    }

    pub fn for_each<I: Iterator + Send>(
        &self,
        threads: usize,
        items: I,
        work: impl Fn(I::Item) + Sync,
    ) {
        let Some(pool) = (threads > 1).then(|| self.helpers()).flatten() else {
            return items.for_each(work);
        };
        let items = Mutex::new(items);
        let drain = || std::iter::from_fn(|| items.lock().ok()?.next()).for_each(&work);
        pool.in_place_scope(|scope| {
            (1..threads).for_each(|_| scope.spawn(|_| drain()));
            drain();
        });
    }

    /// There are none if one thread is wanted, or if no more can be started.
    fn helpers(&self) -> Option<&ThreadPool> {
        let start = || {
            let threads = self.wanted.or_else(|| std::thread::available_parallelism().ok())?.get();
            let builder = ThreadPoolBuilder::new().num_threads(threads.min(Self::MOST) - 1);
            (threads > 1).then(|| builder.build().ok())?
        };
        self.helpers.get_or_init(start).as_ref()
    }
}
