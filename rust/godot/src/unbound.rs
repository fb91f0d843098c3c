//! Runs a method's work after gdext has unbound the node.
//!
//! `gd_self` would do, but it asks the engine for the node's class by name on each call, which costs more than the rest
//! of a write. So the method returns its work instead, and the work runs when gdext converts that return value.

use crate::reply::{Failure, Reply};
use godot::meta::ToGodot;
use godot::meta::error::{CallOutcome, ErrorToGodot};

/// Scripts see it as `R`. The work is always the `Err`, which is the only value that gdext converts by value.
pub type Unbound<S, A, R> = Result<(), Work<S, A, R>>;

pub struct Work<S, A, R> {
    /// What the node stands for.
    pub subject: attune_core::Result<S>,
    pub arguments: A,
    pub run: fn(S, A) -> R,
}

impl<S, A, T: ToGodot> ErrorToGodot<()> for Work<S, A, Reply<T>>
where
    Failure: ErrorToGodot<T>,
{
    type Mapped = <Failure as ErrorToGodot<T>>::Mapped;

    #[inline]
    fn result_to_godot(result: Unbound<S, A, Reply<T>>) -> CallOutcome<Self::Mapped> {
        let Err(Work { subject, arguments, run }) = result else { unreachable!("an unbound method gives its work") };
        let reply = subject.map_err(Failure::from).and_then(|subject| run(subject, arguments));
        <Failure as ErrorToGodot<T>>::result_to_godot(reply)
    }
}
