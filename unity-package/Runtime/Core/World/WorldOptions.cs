using Attune.Interop;

namespace Attune
{
    /// <summary>The vector instructions that bulk passes use. Results are the same with each.</summary>
    public enum InstructionSet { Auto, Scalar, Sse2, Avx2, Neon }

    public enum DefinitionKind { Attribute, Effect, Ability, Profile }

    public sealed class WorldOptions
    {
        /// <summary>The most actors that can be alive at once. With 0 the world grows.</summary>
        public int Capacity { get; set; }

        /// <summary>How many abilities the utility AI chooses between.</summary>
        public int ScoreSlots { get; set; }

        public int TicksPerSecond { get; set; } = 60;
        public ulong Seed { get; set; }

        /// <summary>A client follows a server's state, and changes it only by prediction.</summary>
        public bool IsClient { get; set; }

        /// <summary>How many threads large passes use. With 0 the library chooses.</summary>
        public int Threads { get; set; }

        public InstructionSet InstructionSet { get; set; }

        /// <summary>
        /// Keeps cues in <see cref="HateWorld.PendingCues"/>, where they pile up until they are cleared.
        /// </summary>
        public bool CollectCues { get; set; }

        internal unsafe attune_world_options_t ToNative() => new attune_world_options_t
        {
            size = (uint)sizeof(attune_world_options_t),
            capacity = Arguments.NotNegative(Capacity, nameof(Capacity)),
            score_slots = Arguments.NotNegative(ScoreSlots, nameof(ScoreSlots)),
            ticks_per_second = Arguments.NotNegative(TicksPerSecond, nameof(TicksPerSecond)),
            seed = Seed,
            client = Arguments.Flag(IsClient),
            threads = Arguments.NotNegative(Threads, nameof(Threads)),
            instruction_set = (uint)InstructionSet,
        };
    }
}
