using System;
using UnityEngine;
using UnityEngine.Events;

namespace Attune.Unity
{
    /// <summary>
    /// Makes a GameObject an actor for as long as it exists, and raises UnityEvents while it is enabled.
    /// </summary>
    [AddComponentMenu("Attune/Attune Stats")]
    [DefaultExecutionOrder(-999)]
    [DisallowMultipleComponent]
    public sealed class AttuneStats : MonoBehaviour
    {
        [Tooltip("Leave it empty to use the first world in the scene.")]
        public AttuneWorld Owner;

        [Tooltip("The values, caps, triggers, tags and abilities that the actor starts with.")]
        public TagField Profile = new TagField();

        [Tooltip("Turn it off for an actor that comes from a server or a save, and call Attach.")]
        public bool OwnsActor = true;

        public AttributeListener[] Attributes = Array.Empty<AttributeListener>();
        public TagListener[] Tags = Array.Empty<TagListener>();
        public EventListener[] Events = Array.Empty<EventListener>();

        [Tooltip("Every event of this actor, of every kind.")]
        public UnityEvent<WorldEvent> Raised = new UnityEvent<WorldEvent>();

        [NonSerialized] private HateWorld world;
        [NonSerialized] private ulong actor;
        [NonSerialized] private Subscription subscription;
        [NonSerialized] private bool listening;

        // Unity keeps this through a script reload, after which Start is not called again.
        private bool started;

        /// <summary>Raised after <see cref="Attach"/>, and on joining another world.</summary>
        public event Action Attached;

        public HateWorld World
        {
            get
            {
                if (world == null) Join();
                return world;
            }
        }

        /// <summary>
        /// It is spawned in Awake, or by the first use before that. Without <see cref="OwnsActor"/> it is
        /// <see cref="HateWorld.InvalidActor"/> until <see cref="Attach"/>.
        /// </summary>
        public ulong Actor
        {
            get
            {
                if (world == null) Join();
                return actor;
            }
        }

        /// <summary>Whether the actor and its world exist. Unlike the other members, it never spawns.</summary>
        public bool IsAlive => world != null && !world.IsDisposed && world.IsAlive(actor);

        /// <summary>
        /// Follows an actor that already exists in the same world, such as a replica or one from a save. The former
        /// actor is left as it is.
        /// </summary>
        public void Attach(ulong existing)
        {
            if (!World.IsAlive(existing)) throw new ArgumentException($"{name} cannot follow an actor that is gone.");
            actor = existing;
            if (listening) OnEnable();
            Attached?.Invoke();
        }

        public double Get(GameplayTag attribute) => World.GetCurrent(actor, attribute);

        public void Add(GameplayTag attribute, double amount) =>
            World.ApplyInstant(actor, attribute, ModifierOp.Add, amount);

        public bool HasTag(GameplayTag status) => World.HasTag(actor, status);

        public EffectResult ApplyEffect(GameplayTag effect, AttuneStats instigator = null, double level = 1) =>
            World.ApplyEffect(actor, effect, ActorOf(instigator), level);

        public Outcome Activate(GameplayTag ability, AttuneStats target = null) =>
            World.Activate(actor, ability, ActorOf(target));

        /// <summary>For wiring to a UnityEvent, which can call only methods that return nothing.</summary>
        public void ApplyEffectNamed(string effect) => ApplyEffect(effect);

        /// <inheritdoc cref="ApplyEffectNamed"/>
        public void ActivateNamed(string ability) => Activate(ability);

        // A handle from another world could name a stranger in this one.
        private ulong ActorOf(AttuneStats other)
        {
            if (other == null) return HateWorld.InvalidActor;
            if (other.World != World) throw new ArgumentException($"{other.name} is not in the world of {name}.");
            return other.actor;
        }

        private void Join()
        {
            AttuneWorld owner = Owner != null ? Owner : AttuneWorld.Main;
            if (owner == null) throw new InvalidOperationException($"{name} needs an Attune World in the scene.");
            actor = OwnsActor ? owner.World.SpawnActor(Profile) : HateWorld.InvalidActor;
            if (OwnsActor && actor == HateWorld.InvalidActor)
                throw new InvalidOperationException($"{owner.name} is full, so {name} has no actor.");
            world = owner.World;
        }

        // With scene reload switched off, the fields still hold the actor of the last play.
        private void Awake()
        {
            started = false;
            if (!IsAlive) Join();
        }

        private void OnEnable()
        {
            // A pooled object can outlive the scene that held its world.
            bool moved = World.IsDisposed;
            if (moved) Join();
            listening = true;
            subscription?.Dispose();
            if (IsAlive) subscription = world.Subscribe(EventKinds.All, Raise, actor);
            if (started) ShowPresentState();
            if (moved) Attached?.Invoke();
        }

        // The first OnEnable comes before the Awake of the scripts that listen.
        private void Start()
        {
            started = true;
            ShowPresentState();
        }

        private void OnDisable()
        {
            listening = false;
            subscription?.Dispose();
        }

        private void OnDestroy()
        {
            if (OwnsActor && IsAlive) world.DespawnActor(actor);
        }

        // Any listener may despawn the actor.
        private void ShowPresentState()
        {
            foreach (AttributeListener listener in Attributes)
                if (IsAlive && world.HasAttribute(actor, listener.Attribute))
                    listener.Changed.Invoke((float)Get(listener.Attribute));
            foreach (TagListener listener in Tags)
            {
                bool held = IsAlive && (world.HasStatus(actor, listener.Tag)
                    || world.HasTag(actor, listener.Tag, TagMatch.Exact, TagSet.Cue));
                if (held || listener.Held) listener.Show(held);
            }
        }

        private void Raise(WorldEvent raised)
        {
            switch (raised.Kind)
            {
                case EventKinds.AttributeChanged when started:
                    foreach (AttributeListener listener in Attributes)
                        if (listener.Attribute.Tag == raised.Attribute) listener.Changed.Invoke((float)raised.Value);
                    break;
                case EventKinds.TagGranted or EventKinds.TagRemoved when started:
                    foreach (TagListener listener in Tags)
                        if (listener.Tag.Tag == raised.Tag) listener.Show(raised.Kind == EventKinds.TagGranted);
                    break;
                case EventKinds.Gameplay:
                    foreach (EventListener listener in Events)
                        if (listener.Event.Tag == raised.Tag) listener.Raised.Invoke((float)raised.Value);
                    break;
            }
            Raised.Invoke(raised);
        }

        [Serializable]
        public sealed class AttributeListener
        {
            public TagField Attribute = new TagField();
            public UnityEvent<float> Changed = new UnityEvent<float>();
        }

        [Serializable]
        public sealed class TagListener
        {
            public TagField Tag = new TagField();
            public UnityEvent Granted = new UnityEvent();
            public UnityEvent Removed = new UnityEvent();

            /// <summary>What it was last told.</summary>
            internal bool Held;

            internal void Show(bool held)
            {
                Held = held;
                (held ? Granted : Removed).Invoke();
            }
        }

        /// <summary>For a trigger, or an event that was sent.</summary>
        [Serializable]
        public sealed class EventListener
        {
            public TagField Event = new TagField();
            public UnityEvent<float> Raised = new UnityEvent<float>();
        }
    }
}
