//! Replication and prediction as bytes. `AttuneReplicator` carries them over Godot's multiplayer API.

use super::AttuneWorld;
use super::writer::{Writer, world_writes};
use crate::convert::names::tag;
use crate::convert::records::record;
use crate::convert::values::NamedValues;
use crate::convert::{self, application, handle, unsigned};
use crate::reply::Reply;
use attune_core::limits::{self, MAX_ACK_BYTES};
use attune_core::{Peer, PeerOptions, Predicted, Result, World};
use godot::prelude::*;

/// Room for a packet is set aside before it is written, so a script may not ask for any amount.
const MAX_PACKET_BYTES: usize = 1 << 26;

#[godot_api(secondary)]
impl AttuneWorld {
    /// How many actors and events the last `write_delta` had no room for.
    #[func]
    fn get_peer_backlog(&self, peer: i64) -> Reply<i64> {
        self.read(|world| Ok(world.peer_backlog(to_peer(peer))? as i64))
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
}

world_writes!(
impl Writer {
    /// On a server, starts to keep track of one client, and gives its handle. With `timers` it is sent running effects
    /// and cooldowns too. With `sees_all` it is sent every actor that is not hidden from it.
    fn create_peer(
        self,
        #[opt(default = true)] timers: bool,
        #[opt(default = true)] sees_all: bool,
    ) -> Reply<i64> {
        self.write(|world| Ok(world.create_peer(PeerOptions { timers, sees_all })?.to_bits() as i64))
    }

    /// Forgets a client.
    fn destroy_peer(self, peer: i64) -> Reply {
        self.write(|world| world.destroy_peer(to_peer(peer)))
    }

    /// Shows an actor to a client, which spawns it, or hides it, which despawns it.
    fn set_visible_to_peer(self, peer: i64, actor: i64, visible: bool) -> Reply {
        self.write(|world| world.set_visible(to_peer(peer), convert::actor(actor), visible))
    }

    /// One packet of what the client has not acknowledged, or no bytes if there is nothing to send. It is longer than
    /// `packet_bytes` only if one actor needs more.
    fn write_delta(self, peer: i64, #[opt(default = 1200)] packet_bytes: i64) -> Reply<PackedByteArray> {
        let room = unsigned(packet_bytes, "packet_bytes")?;
        limits::check(room, MAX_PACKET_BYTES, "bytes in a packet")?;
        self.write(|world| packet(room, |bytes| world.write_delta(to_peer(peer), bytes)))
    }

    /// Reads what `write_ack` gave on the client.
    fn read_ack(self, peer: i64, bytes: PackedByteArray) -> Reply {
        self.write(|world| world.read_ack(to_peer(peer), bytes.as_slice()))
    }

    /// Says that the server has run, or refused, what the client predicted under `key` and every earlier key.
    fn resolve_prediction(self, peer: i64, key: i64) -> Reply {
        self.write(|world| world.resolve_prediction(to_peer(peer), unsigned(key, "key")?))
    }

    /// On a client, reads what `write_delta` gave. Packets may be lost, repeated or out of order.
    fn read_delta(self, bytes: PackedByteArray) -> Reply {
        self.write(|world| world.read_delta(bytes.as_slice()))
    }

    /// Despawns the actors that came in deltas and drops all predictions, ready for a new connection.
    fn reset_replica(self) -> Reply {
        self.write(World::reset_replica)
    }

    /// On a client, `activate` ahead of the server. Gives the `outcome`, and a `key` to send with the request.
    fn predict_activation(
        self,
        actor: i64,
        ability: StringName,
        #[opt(default = 0)] target: i64,
        #[opt(default = 1.0)] level: f64,
        #[opt(default = NamedValues::NONE)] values: NamedValues,
    ) -> Reply<VarDictionary> {
        let (actor, target, values) = (convert::actor(actor), convert::actor(target), values.read()?);
        let application = convert::application(0, level, &values);
        self.write(|world| world.predict_activation(actor, tag(&ability)?, target, &application)).map(prediction)
    }

    /// On a client, `apply_effect` ahead of the server. Gives the `outcome`, and a `key` to send with the request.
    fn predict_effect(
        self,
        actor: i64,
        effect: StringName,
        #[opt(default = 0)] instigator: i64,
        #[opt(default = 1.0)] level: f64,
        #[opt(default = NamedValues::NONE)] values: NamedValues,
    ) -> Reply<VarDictionary> {
        let (actor, effect, values) = (convert::actor(actor), tag(&effect)?, values.read()?);
        self.write(|world| world.predict_effect(actor, effect, &application(instigator, level, &values)))
            .map(prediction)
    }

    /// Sets how long a prediction that the server has not answered stands. The default is a second.
    fn set_prediction_timeout(self, seconds: f64) -> Reply {
        self.write(|world| world.set_prediction_timeout(seconds))
    }
}
);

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
