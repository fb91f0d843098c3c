//! Writes that a hook may ask for, and that have a result for the caller.

use attune_core::{Result, World};
use attune_host::WorldHandle;

pub trait Deferrable {
    /// As [`WorldHandle::write_or_defer`], but `report` gets the result before any callback runs, so the caller has it
    /// even if those go on to reach the cascade limit.
    fn write_and_report<R>(
        self,
        check: impl FnOnce(&World) -> Result<R>,
        write: impl FnOnce(&mut World) -> Result<R> + Copy + Send + 'static,
        report: impl Fn(R) + Copy,
    ) -> Result<()>;

    /// The same for a write that borrows one of the caller's arrays. Only a deferred one copies it.
    fn write_with_list<T: Copy + Send + 'static, R>(
        self,
        list: &[T],
        check: impl FnOnce(&World) -> Result<R>,
        write: impl FnOnce(&mut World, &[T]) -> Result<R> + Copy + Send + 'static,
        report: impl Fn(R) + Copy,
    ) -> Result<()>;
}

impl Deferrable for WorldHandle {
    #[inline(always)]
    fn write_and_report<R>(
        self,
        check: impl FnOnce(&World) -> Result<R>,
        write: impl FnOnce(&mut World) -> Result<R> + Copy + Send + 'static,
        report: impl Fn(R) + Copy,
    ) -> Result<()> {
        self.write_with_list::<(), R>(
            &[],
            check,
            #[inline(always)]
            move |world, _| write(world),
            report,
        )
    }

    #[inline(always)]
    fn write_with_list<T: Copy + Send + 'static, R>(
        self,
        list: &[T],
        check: impl FnOnce(&World) -> Result<R>,
        write: impl FnOnce(&mut World, &[T]) -> Result<R> + Copy + Send + 'static,
        report: impl Fn(R) + Copy,
    ) -> Result<()> {
        self.write_or(
            #[inline(always)]
            move |world| write(world, list).map(report),
            move |hook| {
                report(check(hook.world())?);
                let list: Box<[T]> = list.into();
                hook.defer(move |world| write(world, &list).map(drop));
                Ok(())
            },
        )
    }
}
