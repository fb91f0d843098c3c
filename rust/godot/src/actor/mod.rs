//! Calls about one actor. Each is written once, on [`Subject`], and becomes a method of both nodes: `AttuneStats` has
//! it as it stands, and `AttuneWorld` has it with the actor's handle first.

mod abilities;
mod attributes;
mod choices;
mod effects;
mod saves;
mod tags;

use crate::reply::Reply;
use attune_core::{Actor, Result, World};
use attune_host::WorldHandle;

/// An actor in its world.
#[derive(Clone, Copy)]
pub struct Subject {
    pub world: WorldHandle,
    pub actor: Actor,
}

impl Subject {
    #[inline]
    fn read<R>(self, read: impl FnOnce(&World, Actor) -> Result<R>) -> Reply<R> {
        Ok(self.world.read(|world| read(world, self.actor))?)
    }

    /// Inside a hook the write waits for the one that called the hook, and `deferred` is the answer.
    #[inline]
    fn write<R>(self, deferred: R, write: impl FnOnce(&mut World, Actor) -> Result<R> + Send + 'static) -> Reply<R> {
        Ok(self.world.write_or_defer(|_| Ok(deferred), move |world| write(world, self.actor))?)
    }
}

/// Exposes methods that only read. No script runs during them, so the node can stay bound, which is quicker.
macro_rules! reads {
    (impl Subject {$(
        $(#[doc = $doc:literal])*
        fn $name:ident($self:ident $(, $(#[$($default:tt)*])? $parameter:ident: $kind:ty)* $(,)?) -> $reply:ty $body:block
    )*}) => {
        impl Subject {$(
            #[inline]
            fn $name($self $(, $parameter: $kind)*) -> $reply $body
        )*}

        #[godot_api(secondary)]
        impl AttuneStats {$(
            #[func]
            fn $name(&self $(, $(#[$($default)*])? $parameter: $kind)*) -> $reply {
                self.subject()?.$name($($parameter),*)
            }
        )*}

        #[godot_api(secondary)]
        impl AttuneWorld {$(
            #[func]
            fn $name(&self, actor: i64 $(, $(#[$($default)*])? $parameter: $kind)*) -> $reply {
                self.subject(actor)?.$name($($parameter),*)
            }
        )*}
    };
}

/// Exposes methods that may run handlers and hooks. The node is unbound before they start.
macro_rules! writes {
    (impl Subject {$(
        $(#[doc = $doc:literal])*
        fn $name:ident($self:ident $(, $(#[$($default:tt)*])? $parameter:ident: $kind:ty)* $(,)?) -> $reply:ty $body:block
    )*}) => {
        impl Subject {$(
            #[inline]
            fn $name($self $(, $parameter: $kind)*) -> $reply $body
        )*}

        #[godot_api(secondary)]
        impl AttuneStats {$(
            #[func]
            fn $name(&self $(, $(#[$($default)*])? $parameter: $kind)*) -> Unbound<Subject, ($($kind,)*), $reply> {
                let run = |subject: Subject, ($($parameter,)*): ($($kind,)*)| subject.$name($($parameter),*);
                Err(Work { subject: self.subject(), arguments: ($($parameter,)*), run })
            }
        )*}

        #[godot_api(secondary)]
        impl AttuneWorld {$(
            #[func]
            fn $name(&self, actor: i64 $(, $(#[$($default)*])? $parameter: $kind)*) -> Unbound<Subject, ($($kind,)*), $reply> {
                let run = |subject: Subject, ($($parameter,)*): ($($kind,)*)| subject.$name($($parameter),*);
                Err(Work { subject: self.subject(actor), arguments: ($($parameter,)*), run })
            }
        )*}
    };
}

/// What the two macros and the methods inside them need.
mod prelude {
    pub use super::Subject;
    pub(super) use super::{reads, writes};
    pub use crate::convert::names::tag;
    pub use crate::reply::Reply;
    pub use crate::stats::AttuneStats;
    pub use crate::unbound::{Unbound, Work};
    pub use crate::world::AttuneWorld;
    pub use godot::prelude::*;
}

use {reads, writes};
