//! The world's methods that may run handlers and hooks, and so work on its handle with the node unbound.

use crate::reply::Reply;
use attune_core::{Result, World};
use attune_host::WorldHandle;

#[derive(Clone, Copy)]
pub struct Writer(pub WorldHandle);

impl Writer {
    #[inline]
    pub fn write<R>(self, write: impl FnOnce(&mut World) -> Result<R>) -> Reply<R> {
        Ok(self.0.write(write)?)
    }

    /// Inside a hook the write waits for the one that called the hook.
    #[inline]
    pub fn write_or_defer(self, write: impl FnOnce(&mut World) -> Result<()> + Send + 'static) -> Reply {
        Ok(self.0.write_or_defer(|_| Ok(()), write)?)
    }
}

/// Exposes methods of [`Writer`] as those of `AttuneWorld`.
macro_rules! world_writes {
    (impl Writer {$(
        $(#[doc = $doc:literal])*
        fn $name:ident($self:ident $(, $(#[$($default:tt)*])? $parameter:ident: $kind:ty)* $(,)?) -> $reply:ty $body:block
    )*}) => {
        impl Writer {$(
            #[inline]
            fn $name($self $(, $parameter: $kind)*) -> $reply $body
        )*}

        #[godot_api(secondary)]
        impl AttuneWorld {$(
            #[func]
            fn $name(
                &self $(, $(#[$($default)*])? $parameter: $kind)*
            ) -> crate::unbound::Unbound<Writer, ($($kind,)*), $reply> {
                let run = |writer: Writer, ($($parameter,)*): ($($kind,)*)| writer.$name($($parameter),*);
                Err(crate::unbound::Work { subject: self.handle().map(Writer), arguments: ($($parameter,)*), run })
            }
        )*}
    };
}

pub(super) use world_writes;
