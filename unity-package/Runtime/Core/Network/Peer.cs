using System;
using Attune.Interop;

namespace Attune
{
    [Flags]
    public enum PeerOptions
    {
        None = 0,

        /// <summary>The client gets effects' and cooldowns' timers too, for its bars.</summary>
        Timers = 1,

        /// <summary>The client sees every actor that is not hidden from it, rather than those shown to it.</summary>
        SeesAll = 2,
    }

    /// <summary>The server's record of one client. It ends when disposed, or with its world.</summary>
    public sealed unsafe class Peer : IDisposable
    {
        /// <summary>It fits one UDP datagram on most networks.</summary>
        public const int DefaultPacketSize = 1200;

        private OwnedHandle owned;
        private byte[] packet = Array.Empty<byte>();

        internal Peer(HateWorld world, ulong handle) => owned = new OwnedHandle(world, handle, nameof(Peer));

        /// <summary>How many actors and events the last packet had no room for. Write another if any.</summary>
        public int Backlog
        {
            get
            {
                uint backlog;
                World.Check(Native.attune_peer_backlog(World.Handle, owned.Handle, &backlog));
                return (int)backlog;
            }
        }

        private HateWorld World => owned.World;

        public void SetVisible(ulong actor, bool visible) =>
            World.Check(Native.attune_peer_set_visible(World.Handle, owned.Handle, actor, Arguments.Flag(visible)));

        /// <summary>
        /// A packet for <see cref="HateWorld.ReadDelta"/>, valid until the next one is written, and empty if there is
        /// nothing to send. It is longer than <paramref name="packetSize"/> only if one actor alone needs that.
        /// </summary>
        public ArraySegment<byte> WriteDelta(int packetSize = DefaultPacketSize)
        {
            if (packetSize <= 0)
                throw new ArgumentOutOfRangeException(nameof(packetSize), packetSize, "It must be above 0.");
            int length = packetSize;
            do
            {
                if (packet.Length < length) packet = new byte[length];
            }
            while (!TryWriteDelta(packet.AsSpan(0, length), out length));
            return new ArraySegment<byte>(packet, 0, length);
        }

        /// <summary>
        /// Writes as much as fits into your own buffer. If not even one actor does it returns false, and
        /// <paramref name="length"/> is the room that it needs.
        /// </summary>
        public bool TryWriteDelta(Span<byte> destination, out int length)
        {
            uint written;
            fixed (byte* bytes = destination)
                World.Check(Native.attune_peer_write_delta(
                    World.Handle, owned.Handle, bytes, (uint)destination.Length, &written));
            length = (int)written;
            return length <= destination.Length;
        }

        /// <summary>Takes what the client's <see cref="HateWorld.WriteAck"/> gave.</summary>
        public void ReadAck(ReadOnlySpan<byte> ack)
        {
            fixed (byte* bytes = ack)
                World.Check(Native.attune_peer_read_ack(World.Handle, owned.Handle, bytes, (uint)ack.Length));
        }

        /// <summary>Says that the server has run, or refused, this prediction and every earlier one.</summary>
        public void ResolvePrediction(uint key) =>
            World.Check(Native.attune_peer_resolve_prediction(World.Handle, owned.Handle, key));

        public void Dispose() => owned.Release(static (world, peer) => Native.attune_peer_destroy(world, peer));
    }
}
