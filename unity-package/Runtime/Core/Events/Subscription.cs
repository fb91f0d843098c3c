using System;

namespace Attune
{
    /// <summary>Ends when it is disposed, or with its actor or its world. Dropping it does not end it.</summary>
    public sealed class Subscription : IDisposable
    {
        private readonly HateWorld world;

        internal Subscription(HateWorld world, int key, ulong actor, Action<WorldEvent> handler)
        {
            this.world = world;
            Key = key;
            Actor = actor;
            Handler = handler;
        }

        /// <summary>What the library passes back with each event.</summary>
        internal int Key { get; }

        internal ulong Actor { get; }
        internal Action<WorldEvent> Handler { get; }
        internal ulong Handle { get; set; }

        public void Dispose() => world.Unsubscribe(this);
    }
}
