//! Attune's rules as a safe Rust library: attributes, effects, tags, abilities, cues and mass utility AI.
//!
//! ```
//! use attune_core::{Application, Field, Tag, World, WorldOptions};
//!
//! let mut world = World::new(WorldOptions::default())?;
//! world.load_definitions(br#"{
//!     "attributes": [{ "name": "Health", "pool": true, "min": 0, "max": 100, "initial": 100 }],
//!     "effects": [{
//!         "name": "Poison", "duration": { "seconds": 5 }, "period": { "seconds": 1 },
//!         "modifiers": [{ "attribute": "Health", "magnitude": -10 }]
//!     }]
//! }"#)?;
//! let hero = world.spawn(Tag::NULL)?;
//! world.apply_effect(hero, Tag::from_name("Poison")?, &Application::default())?;
//! world.advance_seconds(5.0)?;
//! assert_eq!(world.get(hero, Tag::from_name("Health")?, Field::Current)?, 50.0);
//! # Ok::<(), attune_core::Error>(())
//! ```

#![deny(unsafe_code)]
#![warn(missing_docs)]

mod ability;
mod actor;
pub mod ai;
mod attribute;
mod damage;
pub mod definition;
mod effect;
mod error;
mod event;
pub mod executor;
pub mod formula;
mod handle;
mod hook;
pub mod limits;
mod network;
mod numbered;
mod profile;
mod reaction;
mod replica;
mod save;
mod schedule;
mod snapshot;
mod store;
mod tag;
mod wire;
mod world;

pub use ability::{AbilityState, Gate, SimpleAbility};
pub use attribute::{
    AttributeInfo, AttributeValue, ColumnView, ExplainKind, ExplainLine, ExplainState, MaxChange, Values,
};
pub use damage::DamageResult;
pub use effect::{Application, Applied, EffectInfo, Lasting, NamedValue};
pub use error::{Error, ErrorKind, Result};
pub use event::{Delivery, Event, EventKinds, Filter, Interest, Listener};
pub use executor::InstructionSet;
pub use handle::{Actor, EffectHandle, Peer, Snapshot, Subscription};
pub use hook::{HookContext, MagnitudeHook, MagnitudeQuery, PreChangeHook};
pub use network::{PeerOptions, Predicted};
pub use numbered::*;
pub use schedule::{FOREVER, StepResult};
pub use tag::{Condition, Tag, TagInfo};
pub use world::{World, WorldInfo, WorldOptions};
