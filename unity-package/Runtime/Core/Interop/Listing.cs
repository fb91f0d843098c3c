using System;
using System.Collections.Generic;

namespace Attune.Interop
{
    /// <summary>A native call that writes as many items as fit, and reports how many there are.</summary>
    internal unsafe delegate int ListCall<TArguments>(TArguments arguments, void* items, uint capacity, uint* count);

    /// <summary>
    /// Fetches lists of unknown length through buffers that are kept, so that a warm call allocates nothing.
    /// </summary>
    internal static unsafe class Listing
    {
        /// <summary>The result lasts until this thread next fetches a list of <typeparamref name="T"/>.</summary>
        internal static ArraySegment<T> Fetch<T, TArguments>(
            HateWorld world, TArguments arguments, ListCall<TArguments> call)
            where T : unmanaged => Fetch(world, ref Scratch<T>.Items, arguments, call);

        internal static ArraySegment<T> Fetch<T, TArguments>(
            HateWorld world, ref T[] buffer, TArguments arguments, ListCall<TArguments> call) where T : unmanaged
        {
            T[] room = buffer ?? Array.Empty<T>();
            while (true)
            {
                uint count = 0;
                fixed (T* items = room) world.Check(call(arguments, items, (uint)room.Length, &count));
                if (count <= room.Length) return new ArraySegment<T>(room, 0, (int)count);
                buffer = room = new T[Math.Max(count, room.Length * 3L / 2)];
            }
        }

        internal static void Fill<T, TArguments>(
            HateWorld world, List<T> results, TArguments arguments, ListCall<TArguments> call)
            where T : unmanaged => Refill(results, Fetch<T, TArguments>(world, arguments, call));

        /// <summary>It takes items that are already fetched, so that a call that fails leaves the list alone.</summary>
        internal static void Refill<T>(List<T> results, ArraySegment<T> items)
        {
            Arguments.NotNull(results, nameof(results)).Clear();
            foreach (T item in items) results.Add(item);
        }

        /// <summary>
        /// Fetches into a new array. <paramref name="room"/> remembers how large it was, so that the library seldom has
        /// to write it twice.
        /// </summary>
        internal static byte[] Bytes<TArguments>(
            HateWorld world, ref int room, TArguments arguments, ListCall<TArguments> call)
        {
            byte[] buffer = new byte[room];
            ArraySegment<byte> bytes = Fetch(world, ref buffer, arguments, call);
            room = bytes.Count + bytes.Count / 8;
            return bytes.Count == buffer.Length ? buffer : bytes.ToArray();
        }

        private static class Scratch<T>
        {
            [ThreadStatic] internal static T[] Items;
        }
    }
}
