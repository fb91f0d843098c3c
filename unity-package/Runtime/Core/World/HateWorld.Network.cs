using System;
using Attune.Interop;

namespace Attune
{
    // Replication and prediction. The game's own transport carries the bytes, and may lose, repeat or reorder them.
    public sealed unsafe partial class HateWorld
    {
        private byte[] ack;

        /// <summary>On a server, starts to track one client.</summary>
        public Peer CreatePeer(PeerOptions options = PeerOptions.None)
        {
            ulong created;
            Check(Native.attune_peer_create(handle, (uint)options, &created));
            return new Peer(this, created);
        }

        /// <summary>On a client, takes a <see cref="Peer.WriteDelta"/> packet. A bad one changes nothing.</summary>
        public void ReadDelta(ReadOnlySpan<byte> packet)
        {
            using (columns.BeginMove())
                fixed (byte* bytes = packet)
                    Check(Native.attune_replica_read_delta(handle, bytes, (uint)packet.Length));
        }

        /// <summary>A packet for <see cref="Peer.ReadAck"/>, valid until the next one is written.</summary>
        public ArraySegment<byte> WriteAck()
        {
            uint length;
            fixed (byte* bytes = ack ??= new byte[Native.ATTUNE_MAX_ACK_BYTES])
                Check(Native.attune_replica_write_ack(handle, bytes, (uint)ack.Length, &length));
            return new ArraySegment<byte>(ack, 0, (int)length);
        }

        /// <summary>The client's actor for one of the server's, or <see cref="InvalidActor"/>.</summary>
        public ulong FindReplica(ulong serverActor)
        {
            ulong local;
            Check(Native.attune_replica_find_actor(handle, serverActor, &local));
            return Handles.Actor(local);
        }

        /// <summary>The server's handle for one of the client's actors, or <see cref="InvalidActor"/>.</summary>
        public ulong FindServerActor(ulong replica)
        {
            ulong onServer;
            Check(Native.attune_replica_server_actor(handle, replica, &onServer));
            return Handles.Actor(onServer);
        }

        /// <summary>Forgets the server and its actors. Call it before a new connection.</summary>
        public void ResetReplica()
        {
            using (columns.BeginMove()) Check(Native.attune_replica_reset(handle));
        }

        /// <summary>Applies an effect at once on a client, until the server's answer replaces it.</summary>
        public Prediction PredictEffect(
            ulong actor, GameplayTag definition, ulong instigator = InvalidActor, double level = 1,
            ReadOnlySpan<NamedValue> values = default)
        {
            uint key, outcome;
            fixed (NamedValue* named = values)
            {
                attune_application_t how = Application(instigator, level, named, values.Length);
                Check(Native.attune_prediction_apply_effect(handle, actor, definition.Id, &how, &key, &outcome));
            }
            return new Prediction(key, outcome);
        }

        /// <summary>Activates an ability at once on a client, until the server's answer replaces it.</summary>
        public Prediction PredictActivation(
            ulong actor, GameplayTag ability, ulong target = InvalidActor, double level = 1,
            ReadOnlySpan<NamedValue> values = default)
        {
            uint key, outcome;
            fixed (NamedValue* named = values)
            {
                attune_application_t how = Application(InvalidActor, level, named, values.Length);
                Check(Native.attune_prediction_activate(
                    handle, actor, ability.Id, Handles.OptionalActor(target), &how, &key, &outcome));
            }
            return new Prediction(key, outcome);
        }

        /// <summary>How long, in the client's own steps, an unanswered prediction stands. It starts at 1.</summary>
        public void SetPredictionTimeout(double seconds) =>
            Check(Native.attune_prediction_set_timeout(handle, seconds));
    }
}
