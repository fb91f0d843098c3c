using System.Runtime.InteropServices;
using Attune.Interop;

namespace Attune
{
    /// <summary>A world's counts and settings, as they were when asked for.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct WorldInfo
    {
        private readonly attune_world_info_t raw;

        internal WorldInfo(in attune_world_info_t raw) => this.raw = raw;

        public int Actors => (int)raw.actors;

        /// <summary>One more than the highest slot in use.</summary>
        public int Slots => (int)raw.slots;

        public int Capacity => (int)raw.capacity;
        public int Effects => (int)raw.effects;
        public int Payloads => (int)raw.payloads;
        public int ScoreSlots => (int)raw.score_slots;
        public int TicksPerSecond => (int)raw.ticks_per_second;
        public int Threads => (int)raw.threads;
        public InstructionSet InstructionSet => (InstructionSet)raw.instruction_set;
        public bool IsClient => raw.client != 0;
        public ulong Tick => raw.tick;
        public ulong MemoryBytes => raw.memory_bytes;
    }

    [StructLayout(LayoutKind.Sequential)]
    public readonly struct StepResult
    {
        private readonly attune_step_result_t raw;

        public ulong Ticks => raw.ticks;
        public ulong PayloadsFired => raw.payloads_fired;
        public ulong EffectsExpired => raw.effects_expired;
    }
}
