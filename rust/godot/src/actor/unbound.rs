//! Runs a method's work after gdext has unbound the node.
//!
//! `gd_self` would do, but it asks the engine for the node's class by name on each call, which costs more than the rest
//! of a write. So the method returns its work instead, and the work runs when gdext converts that return value.

use super::Subject;
use crate::reply::{Failure, Reply};
use godot::meta::ToGodot;
use godot::meta::error::{CallOutcome, ErrorToGodot};

/// Scripts see it as `R`. The work is always the `Err`, which is the only value that gdext converts by value.
pub type Unbound<A, R> = Result<(), Work<A, R>>;

pub struct Work<A, R> {
    pub subject: attune_core::Result<Subject>,
    pub arguments: A,
    pub run: fn(Subject, A) -> R,
}

impl<A, T: ToGodot> ErrorToGodot<()> for Work<A, Reply<T>>
where
    Failure: ErrorToGodot<T>,
{
    type Mapped = <Failure as ErrorToGodot<T>>::Mapped;

    #[inline]
    fn result_to_godot(result: Unbound<A, Reply<T>>) -> CallOutcome<Self::Mapped> {
        let Err(Work { subject, arguments, run }) = result else { unreachable!("an unbound method gives its work") };
        let reply = subject.map_err(Failure::from).and_then(|subject| run(subject, arguments));
        <Failure as ErrorToGodot<T>>::result_to_godot(reply)
    }
}
