using System;
using System.Collections.Generic;
using UnityEngine;

namespace Attune.Unity
{
    /// <summary>Owns a world, and steps it before other scripts' FixedUpdate. Disabling it pauses the world.</summary>
    [AddComponentMenu("Attune/Attune World")]
    [DefaultExecutionOrder(-1000)]
    [DisallowMultipleComponent]
    public sealed class AttuneWorld : MonoBehaviour
    {
        private const float TickTolerance = 0.001f;
        private static readonly List<AttuneWorld> Owners = new List<AttuneWorld>();

        [Tooltip("JSON files of attributes, effects, abilities and profiles, loaded in order.")]
        public TextAsset[] Definitions = Array.Empty<TextAsset>();

        [Tooltip("The most actors that can be alive at once. With 0 the world grows.")]
        [Min(0)]
        public int Capacity;

        [Tooltip("How many abilities the utility AI chooses between.")]
        [Min(0)]
        public int ScoreSlots;

        [Tooltip("The same seed and the same calls give the same game.")]
        public long Seed;

        [NonSerialized] private HateWorld world;
        [NonSerialized] private int ticksPerSecond;

        /// <summary>The first of the components that have woken and still exist, or null.</summary>
        public static AttuneWorld Main => Owners.Count > 0 ? Owners[0] : null;

        /// <summary>It is created in Awake, or by the first use before that.</summary>
        public HateWorld World => world ?? Create();

        /// <summary>Loads the definition files again, into the running world.</summary>
        [ContextMenu("Reload Definitions")]
        public void ReloadDefinitions()
        {
            if (world != null && !world.IsDisposed) LoadDefinitionsInto(world);
        }

        /// <summary>Loads each file in turn. The error for a bad one names it.</summary>
        public void LoadDefinitionsInto(HateWorld target)
        {
            foreach (TextAsset file in Definitions)
            {
                if (file == null) continue;
                try
                {
                    target.LoadDefinitions(file.bytes);
                }
                catch (Exception error) when (error is ArgumentException || error is KeyNotFoundException)
                {
                    throw new ArgumentException($"{file.name}: {error.Message}", error);
                }
            }
        }

        // With domain reload switched off, statics outlive play mode.
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void ForgetLastPlay() => Owners.Clear();

        private HateWorld Create()
        {
            ticksPerSecond = Math.Max(1, (int)Math.Round(1 / Time.fixedDeltaTime));
            var created = new HateWorld(new WorldOptions
            {
                Capacity = Capacity,
                ScoreSlots = ScoreSlots,
                Seed = unchecked((ulong)Seed),
                TicksPerSecond = ticksPerSecond,
            });
            try
            {
                LoadDefinitionsInto(created);
            }
            catch
            {
                created.Dispose();
                throw;
            }
            created.Name = name;
            created.SetLogger(message => Debug.LogWarning(message, this));
            return world = created;
        }

        // With scene reload switched off, the field still holds the world of the last play.
        private void Awake()
        {
            if (world == null || world.IsDisposed) Create();
            // Only a component that has woken gets the OnDestroy that takes it out again.
            if (!Owners.Contains(this)) Owners.Add(this);
        }

        // A script reload during play loses the world, and calls this but not Awake.
        private void OnEnable() => Awake();

        // The fixed step is one tick, less a rounding error, unless the game has since changed it for slow motion.
        private void FixedUpdate()
        {
            if (world == null || world.IsDisposed) return;
            if (Math.Abs(Time.fixedDeltaTime * ticksPerSecond - 1) < TickTolerance) world.Step();
            else world.Advance(Time.fixedDeltaTime);
        }

        private void OnDestroy()
        {
            Owners.Remove(this);
            world?.Dispose();
        }
    }
}
