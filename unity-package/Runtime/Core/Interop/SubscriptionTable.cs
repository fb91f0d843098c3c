using System;
using System.Threading;

namespace Attune.Interop
{
    /// <summary>
    /// One world's subscriptions by key. A key is chosen so that its low bits are a free place, which makes a lookup
    /// one load, with no lock. Keys only rise, so a late callback does not reach a newer subscription.
    /// </summary>
    internal sealed class SubscriptionTable
    {
        private const int FewestToSweep = 64;

        private readonly object gate = new object();
        private Subscription[] places = new Subscription[4];
        private int count;
        private int sweepAt = FewestToSweep;
        private uint lastKey;

        /// <summary>It waits for the count to double, so that sweeping costs each subscription a constant.</summary>
        internal bool IsDueForSweep => count >= sweepAt;

        internal Subscription Find(uint key)
        {
            Subscription[] table = Volatile.Read(ref places);
            Subscription found = table[key & (uint)(table.Length - 1)];
            return found != null && found.Key == key ? found : null;
        }

        /// <summary>Gives the subscription its key.</summary>
        internal void Add(Subscription subscription)
        {
            lock (gate)
            {
                if (count * 2 >= places.Length) Grow();
                do subscription.Key = unchecked(++lastKey);
                while (PlaceOf(places, lastKey) != null);
                PlaceOf(places, lastKey) = subscription;
                count++;
            }
        }

        /// <summary>Returns false if it was gone already.</summary>
        internal bool Remove(Subscription subscription)
        {
            lock (gate)
            {
                if (Find(subscription.Key) != subscription) return false;
                PlaceOf(places, subscription.Key) = null;
                count--;
                return true;
            }
        }

        /// <summary><paramref name="hasEnded"/> runs outside the lock, since it waits for the world's.</summary>
        internal void Sweep(Predicate<Subscription> hasEnded)
        {
            foreach (Subscription subscription in Volatile.Read(ref places))
                if (subscription != null && hasEnded(subscription)) Remove(subscription);
            sweepAt = Math.Max(FewestToSweep, Math.Max(count * 2, places.Length / 4));
        }

        internal void Clear() => Sweep(_ => true);

        private static ref Subscription PlaceOf(Subscription[] table, uint key) =>
            ref table[key & (uint)(table.Length - 1)];

        // Keys whose low bits differ still do with one bit more.
        private void Grow()
        {
            var larger = new Subscription[places.Length * 2];
            foreach (Subscription kept in places)
                if (kept != null) PlaceOf(larger, kept.Key) = kept;
            Volatile.Write(ref places, larger);
        }
    }
}
