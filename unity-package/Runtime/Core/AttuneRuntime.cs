using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using Attune.Interop;

namespace Attune
{
    /// <summary>Every world in this process that C# created.</summary>
    public static class AttuneRuntime
    {
        // Weak, so that a world that nobody disposes is still collected.
        private static readonly ConcurrentDictionary<ulong, WeakReference<HateWorld>> ByHandle =
            new ConcurrentDictionary<ulong, WeakReference<HateWorld>>();

        private static readonly ConcurrentDictionary<int, WeakReference<HateWorld>> BySerial =
            new ConcurrentDictionary<int, WeakReference<HateWorld>>();

        // Spares each callback a dictionary lookup. Worlds may share a place, so what is found there is checked.
        private static readonly WeakReference<HateWorld>[] Recent = new WeakReference<HateWorld>[256];

        /// <summary>The live worlds, oldest first. For tools: it allocates.</summary>
        public static List<HateWorld> GetWorlds()
        {
            var live = new List<HateWorld>();
            foreach (WeakReference<HateWorld> reference in ByHandle.Values)
                if (reference.TryGetTarget(out HateWorld world)) live.Add(world);
            live.Sort((left, right) => left.Serial.CompareTo(right.Serial));
            return live;
        }

        /// <summary>Disposes every world, and with it every callback. Call it before unloading this assembly.</summary>
        public static void DisposeAllWorlds()
        {
            foreach (HateWorld world in GetWorlds()) world.Dispose();
        }

        internal static void CheckLibraryVersion()
        {
            uint found = Native.attune_abi_version();
            if (found < Native.ATTUNE_ABI_VERSION)
                throw new NotSupportedException(
                    $"The native Attune library has ABI version {found}, and this package needs " +
                    $"{Native.ATTUNE_ABI_VERSION}. The Unity editor keeps a library loaded until it restarts.");
        }

        internal static void Add(ulong handle, HateWorld world) =>
            ByHandle[handle] = BySerial[world.Serial] = new WeakReference<HateWorld>(world);

        internal static void Remove(ulong handle, int serial)
        {
            ByHandle.TryRemove(handle, out _);
            BySerial.TryRemove(serial, out _);
        }

        internal static HateWorld Find(ulong handle)
        {
            int place = unchecked((byte)handle);
            WeakReference<HateWorld> found = Recent[place];
            if (found != null && found.TryGetTarget(out HateWorld world) && world.Handle == handle) return world;
            return ByHandle.TryGetValue(handle, out found) ? Target(Recent[place] = found) : null;
        }

        /// <summary>
        /// For callbacks that are not told their world, and whose pointer may be too narrow for a handle.
        /// </summary>
        internal static HateWorld FindBySerial(int serial) =>
            BySerial.TryGetValue(serial, out WeakReference<HateWorld> found) ? Target(found) : null;

        private static HateWorld Target(WeakReference<HateWorld> reference) =>
            reference.TryGetTarget(out HateWorld world) ? world : null;
    }
}
