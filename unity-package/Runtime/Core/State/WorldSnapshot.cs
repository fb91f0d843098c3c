using System;
using Attune.Interop;

namespace Attune
{
    /// <summary>A copy of a world's state, in reused memory. It ends when disposed, or with its world.</summary>
    public sealed class WorldSnapshot : IDisposable
    {
        private OwnedHandle owned;

        internal WorldSnapshot(HateWorld world, ulong handle) =>
            owned = new OwnedHandle(world, handle, nameof(WorldSnapshot));

        /// <summary>Replaces the copy with the world as it is now.</summary>
        public void Capture() => owned.World.Check(Native.attune_snapshot_capture(owned.World.Handle, owned.Handle));

        /// <summary>
        /// Puts the copy back, spawns and despawns included. Handlers hear what differs, and a replay does not show a
        /// cue twice.
        /// </summary>
        public void Restore()
        {
            using (owned.World.BeginMove())
                owned.World.Check(Native.attune_snapshot_restore(owned.World.Handle, owned.Handle));
        }

        public void Dispose() =>
            owned.Release(static (world, snapshot) => Native.attune_snapshot_destroy(world, snapshot));
    }
}
