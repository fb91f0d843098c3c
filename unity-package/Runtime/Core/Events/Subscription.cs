using System;

namespace Attune
{
    /// <summary>Ends when it is disposed, or with its actor or its world. Dropping it does not end it.</summary>
    public sealed class Subscription : IDisposable
    {
        private readonly HateWorld world;

        internal Subscription(HateWorld world, Action<WorldEvent> handler)
        {
            this.world = world;
            Handler = handler;
        }

        /// <summary>What the library passes back with each event.</summary>
        internal uint Key { get; set; }

        internal Action<WorldEvent> Handler { get; }

        /// <summary>0 until the library has taken it.</summary>
        internal ulong Handle { get; set; }

        public void Dispose() => world.Unsubscribe(this);
    }
}
