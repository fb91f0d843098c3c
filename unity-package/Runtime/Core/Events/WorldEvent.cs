using System;
using System.Runtime.InteropServices;
using Attune.Interop;

namespace Attune
{
    /// <summary>
    /// The kinds of <see cref="WorldEvent"/>, each with the members that it fills besides Actor and Tick.
    /// </summary>
    [Flags]
    public enum EventKinds
    {
        None = 0,

        /// <summary>Attribute, OldValue, Value.</summary>
        AttributeChanged = 1,

        /// <summary>A trigger or a sent event: Tag, Attribute, Other, Value.</summary>
        Gameplay = 2,

        /// <summary>Tag, IsCueTag.</summary>
        TagGranted = 4,

        /// <summary>Tag, IsCueTag.</summary>
        TagRemoved = 8,

        /// <summary>Tag, and the stacks behind it in Value.</summary>
        TagUpdated = 16,

        /// <summary>Tag, Attribute, Value.</summary>
        Cue = 32,

        /// <summary>Attribute, the attempted value in OldValue, Value.</summary>
        Clamped = 64,

        /// <summary>Effect, its definition in Tag, and its stacks in OldValue and Value (0 when absent).</summary>
        EffectChanged = 128,

        /// <summary>
        /// Tag, the attacker in Other, what came in as OldValue and what was dealt as Value, Killed, Reflected.
        /// </summary>
        Damage = 256,

        /// <summary>Tag, and the target in Other.</summary>
        AbilityStarted = 512,

        /// <summary>Tag, the target in Other, Cancelled.</summary>
        AbilityEnded = 1024,

        All = 2047,
    }

    /// <summary>
    /// Something that happened to an actor. <see cref="EventKinds"/> says which members each kind fills.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct WorldEvent
    {
        private readonly attune_event_t raw;

        public EventKinds Kind => (EventKinds)raw.kind;
        public ulong Actor => Handles.Actor(raw.actor);

        /// <summary>
        /// The instigator, the attacker or an ability's target; else <see cref="HateWorld.InvalidActor"/>.
        /// </summary>
        public ulong Other => Handles.Actor(raw.other);

        public GameplayTag Tag => raw.tag;
        public GameplayTag Attribute => raw.attribute;
        public long Effect => Handles.Effect(raw.effect);
        public double OldValue => raw.old_value;
        public double Value => raw.value;
        public ulong Tick => raw.tick;

        /// <summary>Whether a tag event is about a tag that is only a cue, and so not a status.</summary>
        public bool IsCueTag => (raw.flags & Native.ATTUNE_EVENT_FLAG_CUE_TAG) != 0;

        public bool Killed => (raw.flags & Native.ATTUNE_EVENT_FLAG_KILLED) != 0;
        public bool Reflected => (raw.flags & Native.ATTUNE_EVENT_FLAG_REFLECTED) != 0;
        public bool Cancelled => (raw.flags & Native.ATTUNE_EVENT_FLAG_CANCELLED) != 0;

        /// <summary>It only reports what a restore or a load changed. Show it, but run no game logic for it.</summary>
        public bool Restored => (raw.flags & Native.ATTUNE_EVENT_FLAG_RESTORED) != 0;

        /// <summary>It was raised before a rollback, and now again. Run its game logic, but do not show it.</summary>
        public bool Replayed => (raw.flags & Native.ATTUNE_EVENT_FLAG_REPLAYED) != 0;

        /// <summary>A line for a log.</summary>
        public override string ToString() => FormattableString.Invariant(
            $"{Kind} {(Tag.IsValid ? Tag : Attribute)} in slot {HateWorld.SlotOf(Actor)}: {OldValue:G7} -> {Value:G7}");
    }
}
