//! The layout of deltas and acknowledgements. The order of variants and fields is the packet format.

use super::Changes;
use super::fact::{Handle, Name, Real};
use crate::wire::{self, Spelling, require};
use crate::{EventKinds, Result};
use serde::{Deserialize, Serialize};

/// A packet's first byte: its kind in the high half, and the format's version in the low.
pub(super) const DELTA: u8 = 0xD1;
pub(super) const ACK: u8 = 0xA1;

pub(super) const CHECKSUM_BYTES: usize = 4;

/// The most packets that one acknowledgement speaks for.
pub(super) const ACK_WINDOW: u64 = 1024;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Header {
    /// Tells one peer's packets from another's.
    pub stream: u32,
    /// Counted from 1.
    pub sequence: u64,
    /// How many packets, back from this one, the server still wants to hear about. See [`Header::count_unanswered`].
    pub unanswered: u16,
    pub tick: u64,
    pub tick_rate: u32,
    pub timers: bool,
    pub resolution: Option<Resolution>,
}

impl Header {
    /// It passes [`ACK_WINDOW`] only for a peer that has never answered, so that a client can always tell one.
    pub fn count_unanswered(sequence: u64, answered: u64) -> u16 {
        (sequence - answered).min(ACK_WINDOW + u64::from(answered == 0)) as u16
    }

    /// Whether the packet may leave out what its reader is known to have.
    pub fn follows_an_ack(&self) -> bool {
        self.unanswered < Self::count_unanswered(self.sequence, 0)
    }
}

/// The server's answer to every prediction up to `key`.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Resolution {
    /// Whether the client is up to date on every actor once it has read this packet.
    pub complete: bool,
    pub key: u32,
    /// The events that those predictions caused have serial numbers up to this.
    pub last_event: u64,
}

/// The header is followed by these. `Spawn` and `Update` are each followed by that many facts, in order of key.
#[derive(Serialize, Deserialize)]
pub(super) enum Item<S = Spelling> {
    /// What changed since the version that the client acknowledged.
    Update {
        slot: u32,
        facts: u32,
    },
    /// The whole of an actor, which the client may or may not have.
    Spawn {
        actor: Handle,
        facts: u32,
    },
    Despawn {
        slot: u32,
    },
    Event(OneOff),
    Name(Name, S),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct OneOff {
    /// Counted from 1 for each peer.
    pub serial: u64,
    pub kind: u32,
    pub flags: u32,
    pub actor: Handle,
    pub other: Handle,
    pub tag: Name,
    pub attribute: Name,
    pub old_value: Real,
    pub value: Real,
}

impl OneOff {
    pub fn kind(&self) -> Result<EventKinds> {
        let known = self.kind.is_power_of_two() && self.kind & Changes::ONE_OFFS.to_bits() != 0;
        require(known, "an event is of no kind that deltas carry").and_then(|()| self.kind.try_into())
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Ack<'a> {
    pub stream: u32,
    /// The highest sequence number that was read.
    pub newest: u64,
    /// Bit n is set if packet `newest - n` was read.
    pub received: &'a [u8],
}

impl Ack<'_> {
    pub fn has(&self, sequence: u64) -> bool {
        let age = (self.newest - sequence).min(ACK_WINDOW) as usize;
        self.received.get(age / 8).is_some_and(|byte| byte >> (age % 8) & 1 == 1)
    }
}

pub(super) fn checksum(bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    (xxhash_rust::xxh3::xxh3_64(bytes) as u32).to_le_bytes()
}

/// Checks the first byte and the checksum, and gives what lies between them.
pub(super) fn open(bytes: &[u8], mark: u8) -> Result<&[u8]> {
    let what = if mark == DELTA { "a delta" } else { "an acknowledgement" };
    let refuse = |cause: std::fmt::Arguments<'_>| Err(wire::invalid(cause));
    let Some((sealed @ [first, body @ ..], sum)) = bytes.split_last_chunk() else {
        return refuse(format_args!("{} bytes are too few for {what}", bytes.len()));
    };
    if first >> 4 != mark >> 4 {
        return refuse(format_args!("this is not {what}"));
    }
    if checksum(sealed) != *sum {
        return refuse(format_args!("this is {what} that was damaged or cut short"));
    }
    if *first != mark {
        return refuse(format_args!("this is {what} of format {}, and this build reads {}", first & 15, mark & 15));
    }
    Ok(body)
}
