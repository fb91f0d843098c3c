//! Every size, depth and count that input controls. Each is far above real use.

use crate::{Error, ErrorKind, Result};

pub use crate::ai::{MAX_FACTOR, MAX_SCORE_SLOTS};
pub use crate::formula::{MAX_LENGTH as MAX_FORMULA_LENGTH, MAX_NESTING as MAX_FORMULA_NESTING};

/// Actors in one world.
pub const MAX_ACTORS: usize = 1 << 24;
/// Attributes in one world.
pub const MAX_ATTRIBUTES: usize = 4096;
/// Actor slots times attributes.
pub const MAX_CELLS: usize = 1 << 29;
/// Running effects, pending payloads and casts in one world.
pub const MAX_EFFECTS: usize = 1 << 26;
/// Effects, abilities, profiles or curves defined in one world, each.
pub const MAX_DEFINITIONS: usize = 1 << 18;
/// Entries in one list of a definition or a call: modifiers, tags, conditions, values.
pub const MAX_LIST: usize = 4096;
/// Triggers on one attribute in one profile, over all its layers.
pub const MAX_TRIGGERS: usize = 256;
/// Entries that the profiles of one load take from the profiles that they extend.
pub const MAX_INHERITED_ENTRIES: usize = 1 << 20;
/// Bytes in one definitions file.
pub const MAX_DEFINITION_BYTES: usize = 32 << 20;
/// Bytes in a tag's name.
pub const MAX_TAG_BYTES: usize = 512;
/// Segments in a tag's name.
pub const MAX_TAG_DEPTH: usize = 32;
/// Tag names in the process, and tags that one world has seen.
pub const MAX_TAGS: usize = 1 << 22;
/// Subscriptions in one world.
pub const MAX_SUBSCRIPTIONS: usize = 1 << 26;
/// Events that wait to be drained, and events that wait for listeners, each.
pub const MAX_WAITING_EVENTS: usize = 1 << 23;
/// Snapshots of one world.
pub const MAX_SNAPSHOTS: usize = 4096;
/// Peers of one world.
pub const MAX_PEERS: usize = 4096;
/// One-off events that a server keeps from one delta to the next. Past it, the oldest are dropped.
pub const MAX_UNSENT_EVENTS: usize = 1 << 16;
/// One-off events that wait for one client to acknowledge them. Past it, the oldest are dropped.
pub const MAX_PEER_EVENTS: usize = 4096;
/// Bytes in an acknowledgement.
pub const MAX_ACK_BYTES: usize = 150;
/// Predictions that wait for the server's answer.
pub const MAX_PREDICTIONS: usize = 256;
/// Bytes in a save.
pub const MAX_SAVE_BYTES: usize = 1 << 30;
/// Ticks in a second.
pub const MAX_TICK_RATE: u32 = 1_000_000;
/// Ticks that one call may advance.
pub const MAX_STEP: u64 = 1 << 32;
/// The last tick. A duration that would end later never ends.
pub const MAX_TICK: u64 = 1 << 62;
/// Times that a periodic effect may fire within one tick.
pub const MAX_PULSES_PER_TICK: f64 = 64.0;
/// Generations of reactions (procs, deferred writes, live captures) that one write may cause.
pub const MAX_CASCADE_DEPTH: u32 = 64;
/// Reactions to reactions that one write may cause, beyond four for each running effect.
pub const MAX_CASCADE_REACTIONS: usize = 1 << 16;

/// Refuses a count of `what` above `limit`.
#[inline]
pub fn check(count: usize, limit: usize, what: &str) -> Result<()> {
    if count <= limit { Ok(()) } else { Err(passed(count, limit, what)) }
}

#[cold]
fn passed(count: usize, limit: usize, what: &str) -> Error {
    Error::new(ErrorKind::Limit, format_args!("{count} {what} is over the limit of {limit}"))
}

/// Refuses `what` if the system will not give that many more bytes. A failed allocation would abort the host.
pub(crate) fn check_memory(bytes: usize, what: impl std::fmt::Display) -> Result<()> {
    let mut probe = Vec::<u8>::new();
    let reserved = probe.try_reserve_exact(bytes);
    std::hint::black_box(&probe);
    reserved.map_err(|_| Error::new(ErrorKind::Limit, format_args!("there is no memory for {what}")))
}

/// Refuses NaN and the infinities, and turns -0 into 0.
#[inline]
pub fn finite(value: f64, what: &str) -> Result<f64> {
    if value.is_finite() { Ok(value + 0.0) } else { Err(not_finite(value, what)) }
}

#[cold]
fn not_finite(value: f64, what: &str) -> Error {
    Error::new(ErrorKind::InvalidArgument, format_args!("{what} is {value}, but must be a finite number"))
}
