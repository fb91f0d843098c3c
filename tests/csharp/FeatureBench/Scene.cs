using System;
using System.IO;

namespace Attune.FeatureBench
{
    /// <summary>A full world, with the definitions that the C benchmark uses.</summary>
    internal sealed class Scene : IDisposable
    {
        /// <summary>In a frame, one actor in this many takes its turn.</summary>
        internal const int Turns = 100;

        internal readonly HateWorld World;
        internal readonly byte[] Definitions;
        internal readonly ulong[] Actors;
        internal readonly ulong[] Shuffled;

        /// <summary>A second world, for the rows that need one.</summary>
        internal HateWorld Client;

        private int turn;

        internal Scene(int size, string definitions, GameplayTag profile)
        {
            World = new HateWorld(new WorldOptions { Capacity = size });
            World.LoadDefinitions(Definitions = File.ReadAllBytes($"benches/c/{definitions}.json"));
            World.SpawnActors(Actors = new ulong[size], profile);
            Shuffled = (ulong[])Actors.Clone();
            var random = new Random(1);
            for (int i = size - 1; i > 0; i--)
            {
                int other = random.Next(i + 1);
                (Shuffled[i], Shuffled[other]) = (Shuffled[other], Shuffled[i]);
            }
        }

        internal static void Require(bool condition, string failure)
        {
            if (!condition) throw new InvalidOperationException(failure);
        }

        /// <summary>The range of <see cref="Shuffled"/> whose turn it is.</summary>
        internal (int first, int end) NextTurn()
        {
            long now = turn++ % Turns;
            return ((int)(now * Actors.Length / Turns), (int)((now + 1) * Actors.Length / Turns));
        }

        internal ulong Neighbour(int index, int distance) => Shuffled[(index + distance) % Shuffled.Length];

        public void Dispose()
        {
            World.Dispose();
            Client?.Dispose();
        }
    }
}
