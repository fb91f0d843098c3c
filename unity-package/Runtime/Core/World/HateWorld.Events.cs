using System;
using System.Collections.Generic;
using Attune.Interop;

namespace Attune
{
    // Handlers run on the calling thread before its call returns, and may call anything. What one throws is thrown
    // by that call, once every event is delivered. The library records only the events that someone listens to.
    public sealed unsafe partial class HateWorld
    {
        private readonly SubscriptionTable subscriptions = new SubscriptionTable();
        private readonly List<(EventKinds kind, Subscription subscription)> listeners =
            new List<(EventKinds, Subscription)>();
        private List<CueEvent> pendingCues;

        public event Action<WorldEvent> AttributeChanged
        {
            add => Listen(EventKinds.AttributeChanged, value);
            remove => Unlisten(EventKinds.AttributeChanged, value);
        }

        /// <summary>A trigger fired, or an event was sent.</summary>
        public event Action<WorldEvent> GameplayEvent
        {
            add => Listen(EventKinds.Gameplay, value);
            remove => Unlisten(EventKinds.Gameplay, value);
        }

        public event Action<WorldEvent> TagGranted
        {
            add => Listen(EventKinds.TagGranted, value);
            remove => Unlisten(EventKinds.TagGranted, value);
        }

        public event Action<WorldEvent> TagRemoved
        {
            add => Listen(EventKinds.TagRemoved, value);
            remove => Unlisten(EventKinds.TagRemoved, value);
        }

        /// <summary>The stacks behind a tag changed.</summary>
        public event Action<WorldEvent> TagUpdated
        {
            add => Listen(EventKinds.TagUpdated, value);
            remove => Unlisten(EventKinds.TagUpdated, value);
        }

        public event Action<WorldEvent> CueEmitted
        {
            add => Listen(EventKinds.Cue, value);
            remove => Unlisten(EventKinds.Cue, value);
        }

        public event Action<WorldEvent> AttributeClamped
        {
            add => Listen(EventKinds.Clamped, value);
            remove => Unlisten(EventKinds.Clamped, value);
        }

        /// <summary>An effect began, ended, or gained or lost stacks.</summary>
        public event Action<WorldEvent> EffectChanged
        {
            add => Listen(EventKinds.EffectChanged, value);
            remove => Unlisten(EventKinds.EffectChanged, value);
        }

        public event Action<WorldEvent> DamageDealt
        {
            add => Listen(EventKinds.Damage, value);
            remove => Unlisten(EventKinds.Damage, value);
        }

        public event Action<WorldEvent> AbilityStarted
        {
            add => Listen(EventKinds.AbilityStarted, value);
            remove => Unlisten(EventKinds.AbilityStarted, value);
        }

        public event Action<WorldEvent> AbilityEnded
        {
            add => Listen(EventKinds.AbilityEnded, value);
            remove => Unlisten(EventKinds.AbilityEnded, value);
        }

        /// <summary>Every cue since <see cref="ClearCues"/>, in order. It is the live list, not a copy.</summary>
        public IReadOnlyList<CueEvent> PendingCues
        {
            get
            {
                ThrowIfDisposed();
                return pendingCues ?? throw new InvalidOperationException(
                    "This world does not collect cues. Set WorldOptions.CollectCues, or handle CueEmitted.");
            }
        }

        /// <summary>
        /// Calls a handler for some kinds of event, for one actor or all. <paramref name="subject"/> narrows them to
        /// one attribute (for changes and clamps) or one exact tag.
        /// </summary>
        public Subscription Subscribe(
            EventKinds kinds, Action<WorldEvent> handler, ulong actor = InvalidActor, GameplayTag subject = default) =>
            AddSubscription(kinds, Arguments.NotNull(handler, nameof(handler)), actor, subject);

        /// <summary>
        /// Keeps matching events for <see cref="DrainEvents"/>, which costs less than a callback for each.
        /// </summary>
        public Subscription QueueEvents(EventKinds kinds, ulong actor = InvalidActor, GameplayTag subject = default) =>
            AddSubscription(kinds, null, actor, subject);

        /// <summary>Moves the oldest queued events into the span, and returns how many. The rest stay queued.</summary>
        public int DrainEvents(Span<WorldEvent> events)
        {
            uint written;
            fixed (WorldEvent* items = events)
                Check(Native.attune_event_drain(handle, (attune_event_t*)items, (uint)events.Length, &written));
            return (int)written;
        }

        /// <summary>Raises a gameplay event on an actor, for handlers and procs.</summary>
        public void SendEvent(ulong actor, GameplayTag tag, ulong other = InvalidActor, double value = 0) =>
            Check(Native.attune_event_send(handle, actor, tag.Id, Handles.OptionalActor(other), value));

        /// <summary>
        /// Emits a cue. One for an actor that is gone reaches <see cref="PendingCues"/>, as in HATE, but no handler.
        /// </summary>
        public void EmitCue(GameplayTag cue, ulong actor, float magnitude)
        {
            int status = Native.attune_cue_emit(handle, actor, cue.Id, 0, magnitude);
            if (!CheckUnless(Native.ATTUNE_ERROR_INVALID_ACTOR, status)) KeepCue(new CueEvent(cue, actor, magnitude));
        }

        public void ClearCues()
        {
            ThrowIfDisposed();
            if (pendingCues == null || pendingCues.Count == 0) return;
            lock (pendingCues) pendingCues.Clear();
        }

        internal void Deliver(uint key, in WorldEvent raised) => subscriptions.Find(key)?.Handler(raised);

        // The library may have ended it already, with its actor or its world, so that is no error.
        internal void Unsubscribe(Subscription subscription)
        {
            if (subscriptions.Remove(subscription)) Native.attune_event_unsubscribe(handle, subscription.Handle);
        }

        private void CollectCues()
        {
            pendingCues = new List<CueEvent>();
            Subscribe(EventKinds.Cue, cue => KeepCue(new CueEvent(cue.Tag, cue.Actor, (float)cue.Value)));
        }

        private void KeepCue(CueEvent cue)
        {
            if (pendingCues == null) return;
            lock (pendingCues) pendingCues.Add(cue);
        }

        private Subscription AddSubscription(
            EventKinds kinds, Action<WorldEvent> handler, ulong actor, GameplayTag subject)
        {
            if (subscriptions.IsDueForSweep) subscriptions.Sweep(HasEnded);
            var subscription = new Subscription(this, handler);
            var filter = new attune_filter_t
            {
                size = (uint)sizeof(attune_filter_t),
                kinds = (uint)kinds,
                actor = actor == InvalidActor ? 0 : Handles.Actor(actor),
                subject = subject.Id,
            };
            ulong native;
            IntPtr callback = handler == null ? IntPtr.Zero : Callbacks.Event;
            subscriptions.Add(subscription);
            int status = Native.attune_event_subscribe(handle, &filter, callback, (void*)subscription.Key, &native);
            if (status != Native.ATTUNE_OK) subscriptions.Remove(subscription);
            Check(status);
            subscription.Handle = native;
            return subscription;
        }

        // One whose actor is gone has not ended while a snapshot could bring the actor back.
        private bool HasEnded(Subscription subscription)
        {
            if (subscription.Handle == 0) return false;
            uint subscribed;
            Check(Native.attune_event_is_subscribed(handle, subscription.Handle, &subscribed));
            return subscribed == 0;
        }

        // Each listener is a subscription of its own, so one that throws does not keep the event from the others.
        private void Listen(EventKinds kind, Action<WorldEvent> handler)
        {
            if (handler == null) return;
            Subscription subscription = Subscribe(kind, handler);
            lock (listeners) listeners.Add((kind, subscription));
        }

        private void Unlisten(EventKinds kind, Action<WorldEvent> handler)
        {
            Subscription found;
            lock (listeners)
            {
                int index = listeners.FindLastIndex(
                    listener => listener.kind == kind && listener.subscription.Handler == handler);
                if (index < 0) return;
                found = listeners[index].subscription;
                listeners.RemoveAt(index);
            }
            found.Dispose();
        }
    }
}
