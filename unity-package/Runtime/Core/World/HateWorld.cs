using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;
using System.Threading;
using Attune.Interop;

namespace Attune
{
    /// <summary>
    /// A simulation of actors with attributes, tags, effects and abilities. Every read is up to date, and any thread
    /// may call. This file holds its lifetime; each of the other parts covers one subject.
    /// </summary>
    public sealed unsafe partial class HateWorld : IDisposable
    {
        public const ulong InvalidActor = ulong.MaxValue;
        public const int InvalidEffect = -1;

        private static int worldsCreated;

        private readonly ColumnCache columns = new ColumnCache();
        private ulong handle;
        private int disposed;
        private bool mayGrow;

        // How many native calls, on any thread, have a handler's exception waiting for them to return.
        private int handlerFaults;

        /// <summary>
        /// An empty world. Give it definitions with <see cref="LoadDefinitions(string)"/> or the Define calls.
        /// </summary>
        public HateWorld(WorldOptions options = null)
        {
            attune_world_options_t native = (options ??= new WorldOptions()).ToNative();
            AttuneRuntime.CheckLibraryVersion();
            ulong created;
            Errors.Check(Native.attune_world_create(&native, &created));
            handle = created;
            mayGrow = native.capacity == 0;
            Serial = Interlocked.Increment(ref worldsCreated);
            Name = "World " + Serial;
            AttuneRuntime.Add(created, this);
            if (options.CollectCues) CollectCues();
        }

        public HateWorld(HateAttribute[] attributes, int capacity)
            : this(attributes, Array.Empty<GameplayTag>(), 0, capacity)
        {
        }

        public HateWorld(HateAttribute[] attributes, GameplayTag[] statusTags, int capacity)
            : this(attributes, statusTags, 0, capacity)
        {
        }

        /// <summary>A world of fixed capacity that collects cues, as in HATE. Any tag works, listed or not.</summary>
        public HateWorld(HateAttribute[] attributes, GameplayTag[] statusTags, int abilityScoreSlots, int capacity)
            : this(HateOptions(attributes, statusTags, abilityScoreSlots, capacity))
        {
            declaredStatuses = (GameplayTag[])statusTags.Clone();
            try
            {
                // The last of two declarations wins, and a world cannot change an attribute's type once it has it.
                var latest = new Dictionary<GameplayTag, HateAttribute>();
                foreach (HateAttribute attribute in attributes) latest[attribute.Tag] = attribute;
                foreach (HateAttribute attribute in attributes)
                    if (latest.Remove(attribute.Tag, out HateAttribute winner)) DefineAttribute(winner);
            }
            catch
            {
                Dispose();
                throw;
            }
        }

        ~HateWorld() => Release();

        /// <summary>What tools call this world.</summary>
        public string Name { get; set; }

        public bool IsDisposed => Volatile.Read(ref disposed) != 0;

        public WorldInfo Info
        {
            get
            {
                var info = new attune_world_info_t { size = (uint)sizeof(attune_world_info_t) };
                Check(Native.attune_world_get_info(handle, &info));
                return new WorldInfo(info);
            }
        }

        internal int Serial { get; }

        internal ulong Handle => handle;

        internal bool HasHandlerFaults => handlerFaults != 0;

        /// <summary>Frees the world. Every later call throws <see cref="ObjectDisposedException"/>.</summary>
        public void Dispose()
        {
            Release();
            subscriptions.Clear();
            GC.SuppressFinalize(this);
        }

        /// <summary>
        /// Follows every native call on this world. It also keeps the finalizer away until the call is over.
        /// </summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal void Check(int status)
        {
            if ((status | handlerFaults) != 0) ThrowIfFailed(status);
        }

        internal void NoteHandlerFault() => Interlocked.Increment(ref handlerFaults);

        private static WorldOptions HateOptions(
            HateAttribute[] attributes, GameplayTag[] statusTags, int abilityScoreSlots, int capacity)
        {
            Arguments.NotNull(attributes, nameof(attributes));
            Arguments.NotNull(statusTags, nameof(statusTags));
            if (attributes.Length == 0)
                throw new ArgumentException("Declare at least one attribute.", nameof(attributes));
            if (capacity <= 0) throw new ArgumentException("The capacity must be above 0.", nameof(capacity));
            if (abilityScoreSlots < 0) throw new ArgumentException("It cannot be negative.", nameof(abilityScoreSlots));
            return new WorldOptions { Capacity = capacity, ScoreSlots = abilityScoreSlots, CollectCues = true };
        }

        private void Release()
        {
            ulong released = handle;
            if (Interlocked.Exchange(ref disposed, 1) != 0 || released == 0) return;
            handle = 0;
            AttuneRuntime.Remove(released, Serial);
            columns.Destroy(released);
        }

        /// <summary>Like <see cref="Check"/>, but one status is an answer: false.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private bool CheckUnless(int answer, int status)
        {
            Check(status == answer ? Native.ATTUNE_OK : status);
            return status != answer;
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private void ThrowIfFailed(int status)
        {
            if (status == Native.ATTUNE_ERROR_PANIC) columns.Close();
            List<Exception> thrown = Callbacks.TakeThrown();
            if (thrown == null)
            {
                Errors.Check(status);
                return;
            }
            Interlocked.Decrement(ref handlerFaults);
            if (status != Native.ATTUNE_OK)
            {
                // A cascade that is cut off fails the handlers' own calls as well, and once is enough to hear it.
                Exception failure = Errors.For(status);
                thrown.RemoveAll(each => each.GetType() == failure.GetType() && each.Message == failure.Message);
                thrown.Add(failure);
            }
            if (thrown.Count > 1) throw new AggregateException(thrown);
            ExceptionDispatchInfo.Capture(thrown[0]).Throw();
        }

        private void ThrowIfDisposed()
        {
            if (handle == 0) throw new ObjectDisposedException(nameof(HateWorld));
        }
    }
}
