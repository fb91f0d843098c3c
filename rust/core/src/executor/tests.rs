use std::sync::atomic::{AtomicU32, Ordering};

use super::*;

fn executor(threads: u32) -> Executor {
    Executor::new(threads, InstructionSet::Auto).unwrap()
}

fn assert_each_part_runs_once(executor: &Executor) {
    for count in [0, 1, 2, 3, MAX_PARTS, MAX_PARTS + 1, 100] {
        let mut parts = vec![0; count];
        executor.for_each(&mut parts, |part| *part += 1);
        assert_eq!(parts, vec![1; count]);
    }
}

#[test]
fn worlds_on_several_threads_share_the_helpers() {
    thread::scope(|scope| {
        for threads in [0, 1, 2, 5, 1000] {
            scope.spawn(move || (0..50).for_each(|_| assert_each_part_runs_once(&executor(threads))));
        }
    });
}

#[test]
fn a_panic_in_a_part_reaches_the_caller_and_spares_the_pool() {
    let executor = executor(3);
    let pass = AssertUnwindSafe(|| executor.for_each(&mut [0, 1, 2, 3], |part| assert_ne!(*part, 3)));
    assert!(panic::catch_unwind(pass).is_err());
    assert_each_part_runs_once(&executor);
}

/// Runs the listed indices, whatever it is asked for.
struct Host(&'static [u32], AtomicU32);

impl JobSystem for Host {
    fn threads(&self) -> u32 {
        3
    }

    fn run(&self, _count: u32, job: &(dyn Fn(u32) + Sync)) {
        self.1.fetch_add(1, Ordering::Relaxed);
        thread::scope(|scope| self.0.iter().for_each(|&index| drop(scope.spawn(move || job(index)))));
    }
}

#[test]
fn a_lent_job_system_may_skip_or_repeat_jobs() {
    for indices in [&[2, 1, 0][..], &[], &[1, 1, 99]] {
        let (mut executor, host) = (executor(1), Arc::new(Host(indices, AtomicU32::new(0))));
        executor.set_job_system(Some(host.clone()));
        assert_eq!(executor.threads(), 3);
        assert_each_part_runs_once(&executor);
        assert_eq!(host.1.load(Ordering::Relaxed), 5);
        executor.set_job_system(None);
        assert_eq!(executor.threads(), 1);
    }
}

#[test]
fn only_large_passes_are_split() {
    assert_eq!(executor(4).parts_for(1_000), 1);
    assert_eq!(executor(1).parts_for(usize::MAX), 1);
    assert_eq!(executor(4).parts_for(usize::MAX), MAX_PARTS);
    assert_eq!(executor(3).parts_for(usize::MAX), 15);
}

#[test]
fn an_instruction_set_is_used_as_asked_or_refused() {
    assert_ne!(executor(1).instruction_set(), InstructionSet::Auto);
    assert!(InstructionSet::try_from(5).is_err());
    let asked = (1..5).map(|number| InstructionSet::try_from(number).unwrap());
    let granted: Vec<_> = asked.filter_map(|set| Some((set, Executor::new(1, set).ok()?))).collect();
    assert!((1..4).contains(&granted.len()), "no processor has both SSE2 and NEON");
    for (set, executor) in granted {
        assert_eq!((executor.instruction_set(), executor.is_scalar()), (set, set == InstructionSet::Scalar));
        assert_eq!(executor.vectorised(|| 7), 7);
    }
}
