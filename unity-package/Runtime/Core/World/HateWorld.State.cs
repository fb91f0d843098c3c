using System;
using Attune.Interop;

namespace Attune
{
    // A save names definitions but does not hold them, so load those first.
    public sealed unsafe partial class HateWorld
    {
        private int worldSaveRoom;
        private int actorSaveRoom;

        /// <summary>The whole state, in a format that every platform and every later version opens.</summary>
        public byte[] Save() => Listing.Bytes(this, ref worldSaveRoom, handle,
            static (world, bytes, capacity, length) => Native.attune_world_save(world, (byte*)bytes, capacity, length));

        /// <summary>
        /// Saves into your own buffer. If that is too small it returns false, and <paramref name="length"/> is what
        /// it needs.
        /// </summary>
        public bool TrySave(Span<byte> destination, out int length)
        {
            uint needed;
            fixed (byte* bytes = destination)
                Check(Native.attune_world_save(handle, bytes, (uint)destination.Length, &needed));
            length = (int)needed;
            return length <= destination.Length;
        }

        /// <summary>
        /// Replaces the whole state. The saved world's handles resolve again, and handlers hear what differs. A bad
        /// save changes nothing.
        /// </summary>
        public void Load(ReadOnlySpan<byte> save)
        {
            using (columns.BeginMove())
                fixed (byte* bytes = save)
                    Check(Native.attune_world_load(handle, bytes, (uint)save.Length));
        }

        /// <summary>One actor, to carry to another world. It forgets other actors, and its timers stop.</summary>
        public byte[] SaveActor(ulong actor) => Listing.Bytes(this, ref actorSaveRoom, (handle, actor),
            static (of, bytes, capacity, length) =>
                Native.attune_actor_save(of.handle, of.actor, (byte*)bytes, capacity, length));

        /// <summary>Replaces a live actor's state. Its handle stays, and its effects get new ones.</summary>
        public void LoadActor(ulong actor, ReadOnlySpan<byte> save)
        {
            using (columns.BeginMove())
                fixed (byte* bytes = save)
                    Check(Native.attune_actor_load(handle, actor, bytes, (uint)save.Length));
        }

        /// <summary>Captures the world as it is now, for rollback.</summary>
        public WorldSnapshot CreateSnapshot()
        {
            ulong created;
            Check(Native.attune_snapshot_create(handle, &created));
            var snapshot = new WorldSnapshot(this, created);
            snapshot.Capture();
            return snapshot;
        }

        /// <summary>
        /// Says that no replay follows the last restore, as with an undo: looping cues are put right now, and cues may
        /// show again.
        /// </summary>
        public void EndReplay() => Check(Native.attune_snapshot_end_replay(handle));

        /// <summary>A hash of the whole state, equal on every platform for worlds that are in step.</summary>
        public ulong ComputeHash()
        {
            ulong hash;
            Check(Native.attune_world_hash(handle, &hash));
            return hash;
        }

        internal ColumnCache.Move BeginMove() => columns.BeginMove();
    }
}
