//! Replication and prediction as bytes. `AttuneReplicator` carries them over Godot's multiplayer API.

use super::AttuneWorld;
use crate::actor::application;
use crate::convert::names::tag;
use crate::convert::records::record;
use crate::convert::values::NamedValues;
use crate::convert::{self, handle, unsigned};
use crate::reply::Reply;
use attune_core::limits::{self, MAX_ACK_BYTES};
use attune_core::{Peer, PeerOptions, Predicted, Result, World};
use godot::prelude::*;

/// Room for a packet is set aside before it is written, so a script may not ask for any amount.
const MAX_PACKET_BYTES: usize = 1 << 26;

#[godot_api(secondary)]
impl AttuneWorld {
    /// On a server, starts to keep track of one client, and gives its handle. With `timers` it is sent running effects
    /// and cooldowns too. With `sees_all` it is sent every actor that is not hidden from it.
    #[func(gd_self)]
    fn create_peer(
        this: Gd<Self>,
        #[opt(default = true)] timers: bool,
        #[opt(default = true)] sees_all: bool,
    ) -> Reply<i64> {
        Self::write(&this, |world| Ok(world.create_peer(PeerOptions { timers, sees_all })?.to_bits() as i64))
    }

    /// Forgets a client.
    #[func(gd_self)]
    fn destroy_peer(this: Gd<Self>, peer: i64) -> Reply {
        Self::write(&this, |world| world.destroy_peer(to_peer(peer)))
    }

    /// Shows an actor to a client, which spawns it, or hides it, which despawns it.
    #[func(gd_self)]
    fn set_visible_to_peer(this: Gd<Self>, peer: i64, actor: i64, visible: bool) -> Reply {
        Self::write(&this, |world| world.set_visible(to_peer(peer), convert::actor(actor), visible))
    }

    /// One packet of what the client has not acknowledged, or no bytes if there is nothing to send. It is longer than
    /// `packet_bytes` only if one actor needs more.
    #[func(gd_self)]
    fn write_delta(this: Gd<Self>, peer: i64, #[opt(default = 1200)] packet_bytes: i64) -> Reply<PackedByteArray> {
        let room = unsigned(packet_bytes, "packet_bytes")?;
        limits::check(room, MAX_PACKET_BYTES, "bytes in a packet")?;
        Self::write(&this, |world| packet(room, |bytes| world.write_delta(to_peer(peer), bytes)))
    }

    /// How many actors and events the last `write_delta` had no room for.
    #[func]
    fn get_peer_backlog(&self, peer: i64) -> Reply<i64> {
        self.read(|world| Ok(world.peer_backlog(to_peer(peer))? as i64))
    }

    /// Reads what `write_ack` gave on the client.
    #[func(gd_self)]
    fn read_ack(this: Gd<Self>, peer: i64, bytes: PackedByteArray) -> Reply {
        Self::write(&this, |world| world.read_ack(to_peer(peer), bytes.as_slice()))
    }

    /// Says that the server has run, or refused, what the client predicted under `key` and every earlier key.
    #[func(gd_self)]
    fn resolve_prediction(this: Gd<Self>, peer: i64, key: i64) -> Reply {
        Self::write(&this, |world| world.resolve_prediction(to_peer(peer), unsigned(key, "key")?))
    }

    /// On a client, reads what `write_delta` gave. Packets may be lost, repeated or out of order.
    #[func(gd_self)]
    fn read_delta(this: Gd<Self>, bytes: PackedByteArray) -> Reply {
        Self::write(&this, |world| world.read_delta(bytes.as_slice()))
    }

    /// Which deltas the client has read, for `read_ack`.
    #[func]
    fn write_ack(&self) -> Reply<PackedByteArray> {
        self.read(|world| packet(MAX_ACK_BYTES, |bytes| world.write_ack(bytes)))
    }

    /// The actor that stands for one of the server's, or 0 if this client does not have it.
    #[func]
    fn get_local_actor(&self, server_actor: i64) -> Reply<i64> {
        self.read(|world| world.local_actor(convert::actor(server_actor)).map(handle))
    }

    /// The server's handle for one of this client's actors, or 0 if it did not come in a delta.
    #[func]
    fn get_server_actor(&self, actor: i64) -> Reply<i64> {
        self.read(|world| world.server_actor(convert::actor(actor)).map(handle))
    }

    /// Despawns the actors that came in deltas and drops all predictions, ready for a new connection.
    #[func(gd_self)]
    fn reset_replica(this: Gd<Self>) -> Reply {
        Self::write(&this, World::reset_replica)
    }

    /// On a client, `activate` ahead of the server. Gives the `outcome`, and a `key` to send with the request.
    #[func(gd_self)]
    fn predict_activation(
        this: Gd<Self>,
        actor: i64,
        ability: StringName,
        #[opt(default = 0)] target: i64,
    ) -> Reply<VarDictionary> {
        let (actor, target) = (convert::actor(actor), convert::actor(target));
        Self::write(&this, |world| world.predict_activation(actor, tag(&ability)?, target)).map(prediction)
    }

    /// On a client, `apply_effect` ahead of the server. Gives the `outcome`, and a `key` to send with the request.
    #[func(gd_self)]
    fn predict_effect(
        this: Gd<Self>,
        actor: i64,
        effect: StringName,
        #[opt(default = 0)] instigator: i64,
        #[opt(default = 1.0)] level: f64,
        #[opt(default = NamedValues::NONE)] values: NamedValues,
    ) -> Reply<VarDictionary> {
        let (actor, effect, values) = (convert::actor(actor), tag(&effect)?, values.read()?);
        Self::write(&this, |world| world.predict_effect(actor, effect, &application(world, instigator, level, &values)))
            .map(prediction)
    }

    /// Sets how long a prediction that the server has not answered stands. The default is a second.
    #[func(gd_self)]
    fn set_prediction_timeout(this: Gd<Self>, seconds: f64) -> Reply {
        Self::write(&this, |world| world.set_prediction_timeout(seconds))
    }
}

fn to_peer(handle: i64) -> Peer {
    Peer::from_bits(handle as u64)
}

fn prediction(predicted: Predicted) -> VarDictionary {
    record! { key: predicted.key, outcome: predicted.outcome as i64 }
}

/// `write` gives the length that it wrote, or a greater one that it needs.
fn packet(room: usize, mut write: impl FnMut(&mut [u8]) -> Result<usize>) -> Result<PackedByteArray> {
    let (mut bytes, mut length) = (PackedByteArray::new(), room);
    loop {
        bytes.resize(length);
        length = write(bytes.as_mut_slice())?;
        if length <= bytes.len() {
            bytes.resize(length);
            return Ok(bytes);
        }
    }
}
