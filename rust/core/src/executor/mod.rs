//! How bulk passes run: with which vector instructions, and on whose threads. Neither changes a result.

mod instruction_set;
mod pool;
#[cfg(test)]
mod tests;

use std::{
    fmt,
    panic::{self, AssertUnwindSafe},
    sync::{Arc, LazyLock},
    thread,
};

pub use instruction_set::InstructionSet;
use instruction_set::Target;
use parking_lot::Mutex;
use pool::Pool;
use smallvec::SmallVec;

use crate::Result;

/// The most parts that a pass is split into, and so the most threads that it uses.
pub const MAX_PARTS: usize = 16;
/// Column passes run out of memory bandwidth before they run out of cores, and the game needs the rest.
const MAX_AUTOMATIC_THREADS: u32 = 8;
/// Below this much work, waking a thread and moving columns to its cache costs more than it saves.
const WAKING_NANOSECONDS: usize = 40_000;
/// The least work worth handing to a thread that is awake.
const PART_NANOSECONDS: usize = 3_500;

/// Threads that the host lends for bulk passes, in place of Attune's own.
pub trait JobSystem: Send + Sync {
    /// How many jobs can run at once, the calling thread's included. Asked once.
    fn threads(&self) -> u32;

    /// Calls `job` with each index below `count`, on any threads and in any order, and returns when all have returned.
    ///
    /// A job never waits for another and never unwinds. The work of a job that starts late, or not at all, is done by
    /// the others or by the caller.
    fn run(&self, count: u32, job: &(dyn Fn(u32) + Sync));
}

/// Runs one world's bulk passes.
#[derive(Clone)]
pub struct Executor {
    target: Target,
    own_threads: u32,
    pool: Arc<Pool>,
    /// The host's job system and its thread count.
    lent: Option<(Arc<dyn JobSystem>, u32)>,
}

impl Executor {
    /// `threads` counts the caller, is held to [`MAX_PARTS`], and is chosen from the machine when 0. None starts until
    /// a pass needs it. Fails if this processor lacks `set`.
    pub fn new(threads: u32, set: InstructionSet) -> Result<Self> {
        static CORES: LazyLock<u32> = LazyLock::new(|| thread::available_parallelism().map_or(1, |n| n.get() as u32));
        let own_threads = match threads {
            _ if cfg!(target_family = "wasm") => 1,
            0 => MAX_AUTOMATIC_THREADS.min(*CORES),
            _ => threads.min(MAX_PARTS as u32),
        };
        Ok(Self { target: Target::select(set)?, own_threads, pool: Pool::shared(), lent: None })
    }

    /// Runs later passes on `jobs`, or on Attune's own threads again if `None`.
    pub fn set_job_system(&mut self, jobs: Option<Arc<dyn JobSystem>>) {
        self.lent = jobs.map(|jobs| {
            let threads = jobs.threads().clamp(1, MAX_PARTS as u32);
            (jobs, threads)
        });
    }

    /// The most threads that work on a pass, the caller included.
    #[inline]
    pub fn threads(&self) -> u32 {
        self.lent.as_ref().map_or(self.own_threads, |(_, threads)| *threads)
    }

    /// The instructions in use; never [`InstructionSet::Auto`].
    pub fn instruction_set(&self) -> InstructionSet {
        self.target.instruction_set()
    }

    /// Whether the one-actor-at-a-time reference path was asked for. A processor that merely has none of the named
    /// vector sets still takes the column path.
    #[inline]
    pub fn is_scalar(&self) -> bool {
        matches!(self.target, Target::Scalar)
    }

    /// Runs `pass` compiled for the selected instructions. That covers only what is inlined, so mark the closure and
    /// all that it calls `#[inline(always)]`, and call this inside [`Self::for_each`], not around it.
    #[inline(always)]
    pub fn vectorised<R>(&self, pass: impl FnOnce() -> R) -> R {
        match self.target {
            #[cfg(target_arch = "x86_64")]
            Target::Avx2(features) => features.vectorize(pass),
            Target::Scalar | Target::Baseline => pass(),
        }
    }

    /// How many parts to split a pass into, given roughly what it takes on one core: 1 to [`MAX_PARTS`]. The answer
    /// varies from call to call, because shorter passes are worth splitting while the helpers are still awake.
    #[inline]
    pub fn parts_for(&self, nanoseconds_of_work: usize) -> usize {
        let threads = self.threads() as usize;
        if threads == 1 || nanoseconds_of_work < 2 * PART_NANOSECONDS {
            return 1;
        }
        if nanoseconds_of_work < WAKING_NANOSECONDS && !(self.lent.is_none() && self.pool.is_awake()) {
            return 1;
        }
        // Several parts to a thread let the others take over from one that starts late.
        let parts = (nanoseconds_of_work / PART_NANOSECONDS).min(MAX_PARTS);
        if parts > threads { parts - parts % threads } else { parts }
    }

    /// Calls `work` once on each part, in parallel, and returns when all are done. A panic resumes on the caller.
    #[inline]
    pub fn for_each<T: Send>(&self, parts: &mut [T], work: impl Fn(&mut T) + Sync) {
        if parts.len() <= 1 || self.threads() == 1 {
            return parts.iter_mut().for_each(work);
        }
        let mut chunks = parts.chunks_mut(parts.len().div_ceil(MAX_PARTS));
        let count = chunks.len();
        let unclaimed: [_; MAX_PARTS] = std::array::from_fn(|_| Mutex::new(chunks.next()));
        self.share(count, &|index| {
            let claimed = unclaimed[index].try_lock().and_then(|mut chunk| chunk.take());
            claimed.into_iter().flatten().for_each(&work);
        });
    }

    /// Splits `items` into runs of whole `unit`s and calls `work` on each, with the index of its first item. The calls
    /// are spread over threads if the pass is long enough, and each is [`Self::vectorised`].
    #[inline(always)]
    pub fn sweep<T: Send>(
        &self,
        items: &mut [T],
        unit: usize,
        nanoseconds_of_work: usize,
        work: impl Fn(usize, &mut [T]) + Sync,
    ) {
        let length = items.len().div_ceil(self.parts_for(nanoseconds_of_work)).next_multiple_of(unit).max(unit);
        let mut runs: SmallVec<[_; MAX_PARTS]> = items.chunks_mut(length).enumerate().collect();
        self.for_each(&mut runs, |(index, run)| {
            self.vectorised(
                #[inline(always)]
                || work(*index * length, run),
            )
        });
    }

    /// Has each thread offer `claim` every index below `count`.
    fn share(&self, count: usize, claim: &(dyn Fn(usize) + Sync)) {
        let jobs = count.min(self.threads() as usize);
        let fault = Mutex::new(None);
        let job = |index: u32| {
            // A job starts on the same stretch in every pass, which is then still in its core's cache, and takes over
            // the others' from the far end.
            let index = index as usize % jobs;
            let (start, end) = (index * count / jobs, (index + 1) * count / jobs);
            let order = (start..end).chain((0..start).rev()).chain((end..count).rev());
            if let Err(payload) = panic::catch_unwind(AssertUnwindSafe(|| order.for_each(claim))) {
                *fault.lock() = Some(payload);
            }
        };
        match &self.lent {
            Some((host, _)) => {
                host.run(jobs as u32, &job);
                job(0);
            }
            None => self.pool.run(jobs as u32, &job),
        }
        if let Some(payload) = fault.into_inner() {
            panic::resume_unwind(payload);
        }
    }
}

impl fmt::Debug for Executor {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Executor({:?}, {} threads)", self.instruction_set(), self.threads())
    }
}
