//! Shares worlds with a host engine. The C ABI and the Godot extension are both built on this.
//!
//! A [`WorldHandle`] is a plain number that any thread may use, and that is an error once its world is gone. Calls
//! through it take the world's lock, keep panics from the host, and run event listeners after unlocking. Listeners and
//! hooks may call back in.
//!
//! ```
//! use attune_core::{Tag, World, WorldOptions};
//!
//! let handle = attune_host::create(World::new(WorldOptions::default())?)?;
//! let actor = handle.write(|world| world.spawn(Tag::NULL))?;
//! assert!(handle.read(|world| Ok(world.is_alive(actor)))?);
//!
//! attune_host::destroy(handle)?;
//! assert!(handle.read(|world| Ok(world.is_alive(actor))).is_err());
//! # Ok::<(), attune_core::Error>(())
//! ```

mod access;
mod dispatch;
mod hook;
mod log;
mod panic;
mod scope;
mod table;

pub use access::destroy;
pub use hook::{magnitude_hook, pre_change_hook, shut_out};
pub use log::Logger;
pub use panic::contain;
pub use table::{MAX_WORLDS, WorldHandle, create};
