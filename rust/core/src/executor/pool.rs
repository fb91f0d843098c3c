//! The helper threads that all worlds share.
//!
//! A pass offers jobs, works itself, and withdraws what nobody took, so it never waits for a thread to wake. Rayon
//! cannot do that, and it allocates for every job that comes from outside its pool.

use std::{
    hint,
    sync::{
        Arc, Barrier, Condvar, Mutex, MutexGuard, PoisonError, Weak,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use smallbox::{SmallBox, smallbox, space::S8};

/// Passes come in bursts, and going to sleep between two of them costs more than this wait.
const SPIN: Duration = Duration::from_micros(50);

type Job = SmallBox<dyn Fn(u32) + Send, S8>;

pub(super) struct Pool {
    helpers: Mutex<Vec<Helper>>,
    /// Helpers that are working, or watching for work.
    awake: Arc<AtomicU32>,
}

struct Helper {
    mailbox: Arc<Mailbox>,
    /// `None` if the system refused the thread. Its jobs are then always withdrawn.
    thread: Option<JoinHandle<()>>,
}

#[derive(Default)]
struct Mailbox {
    letter: Mutex<Option<Letter>>,
    /// Counts letters, so that a helper can watch for one without the lock.
    delivered: AtomicU32,
    bell: Condvar,
}

enum Letter {
    Run(Job),
    Stop,
}

impl Pool {
    /// The process's pool. Its threads are joined when the last handle drops.
    pub(super) fn shared() -> Arc<Self> {
        static SHARED: Mutex<Weak<Pool>> = Mutex::new(Weak::new());
        let mut shared = lock(&SHARED);
        shared.upgrade().unwrap_or_else(|| {
            let pool = Arc::new(Self { helpers: Mutex::default(), awake: Arc::default() });
            *shared = Arc::downgrade(&pool);
            pool
        })
    }

    /// Whether a helper would start on a job at once.
    #[inline]
    pub(super) fn is_awake(&self) -> bool {
        self.awake.load(Relaxed) > 0
    }

    /// Runs job 0 here and offers jobs `1..count` to the helpers. Job 0 must finish whatever the others do not start.
    pub(super) fn run(&self, count: u32, job: &(dyn Fn(u32) + Sync)) {
        // While another world's pass has the helpers, they have no time for this one.
        let Ok(mut helpers) = self.helpers.try_lock() else { return job(0) };
        let wanted = count as usize - 1;
        for index in helpers.len()..wanted {
            helpers.push(Helper::start(index as u32 + 1, Arc::clone(&self.awake)));
        }
        let helpers = &helpers[..wanted];

        let unfinished = AtomicU32::new(count - 1);
        let counted_job = |index| {
            job(index);
            unfinished.fetch_sub(1, Relaxed);
        };
        // The scope ends only when every lent job is dropped, which also makes the helpers' writes visible here.
        scope_lock::lock_scope(|scope| {
            for helper in helpers {
                helper.mailbox.deliver(Letter::Run(smallbox!(scope.fn_(&counted_job))));
            }
            job(0);
            let withdrawn = helpers.iter().filter_map(|helper| lock(&helper.mailbox.letter).take()).count();
            spin_until(|| unfinished.load(Relaxed) as usize == withdrawn);
        });
    }
}

impl Helper {
    fn start(index: u32, awake: Arc<AtomicU32>) -> Self {
        let mailbox = Arc::new(Mailbox::default());
        let started = Arc::new(Barrier::new(2));
        let (inbox, has_started) = (Arc::clone(&mailbox), Arc::clone(&started));
        let thread = thread::Builder::new().name(format!("attune-{index}")).spawn(move || {
            awake.fetch_add(1, Relaxed);
            has_started.wait();
            while let Letter::Run(job) = inbox.receive(&awake) {
                job(index);
            }
        });
        // A thread allocates as it starts, which belongs to this first pass and not to some later frame.
        if thread.is_ok() {
            started.wait();
        }
        Self { mailbox, thread: thread.ok() }
    }
}

impl Drop for Helper {
    fn drop(&mut self) {
        self.mailbox.deliver(Letter::Stop);
        if let Some(thread) = self.thread.take() {
            // Jobs catch their own panics, so there is nothing to report.
            let _ = thread.join();
        }
    }
}

impl Mailbox {
    fn deliver(&self, letter: Letter) {
        *lock(&self.letter) = Some(letter);
        self.delivered.fetch_add(1, Relaxed);
        self.bell.notify_one();
    }

    fn receive(&self, awake: &AtomicU32) -> Letter {
        let mut busy = true;
        loop {
            let mut letter = lock(&self.letter);
            if let Some(letter) = letter.take() {
                return letter;
            }
            if busy {
                let seen = self.delivered.load(Relaxed);
                drop(letter);
                busy = spin_until(|| self.delivered.load(Relaxed) != seen);
            } else {
                awake.fetch_sub(1, Relaxed);
                drop(self.bell.wait(letter));
                awake.fetch_add(1, Relaxed);
                // Even if that letter was withdrawn in the meantime, the next pass is probably close behind.
                busy = true;
            }
        }
    }
}

/// Whether `ready` came true within [`SPIN`].
fn spin_until(ready: impl Fn() -> bool) -> bool {
    let start = Instant::now();
    while !ready() {
        if start.elapsed() > SPIN {
            return false;
        }
        hint::spin_loop();
    }
    true
}

/// These locks guard single assignments, which a panic cannot leave half done.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
