using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Attune.Interop;

namespace Attune
{
    /// <summary>What became of an effect, an activation or a hit. A refusal is not an error.</summary>
    public enum Outcome
    {
        Applied,
        Stacked,

        /// <summary>It was asked for inside a hook, and happens right after the write that called the hook.</summary>
        Deferred,

        NotAuthority,
        MissingTags,
        Blocked,
        Immune,
        Chance,
        NotGranted,
        CannotAfford,
        OnCooldown,
        NoCharges,
        BadTarget,
        Busy,
    }

    public static class OutcomeExtensions
    {
        /// <summary>Whether it is anything but a refusal.</summary>
        public static bool Succeeded(this Outcome outcome) => outcome <= Outcome.Deferred;
    }

    public readonly struct EffectResult
    {
        /// <summary><see cref="HateWorld.InvalidEffect"/> for an instant, a refusal or a deferred effect.</summary>
        public readonly long Handle;

        public readonly Outcome Outcome;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal EffectResult(ulong effect, uint outcome)
        {
            Handle = Handles.Effect(effect);
            Outcome = (Outcome)outcome;
        }

        public bool Succeeded => Outcome.Succeeded();

        public override string ToString() => Outcome.ToString();
    }

    [StructLayout(LayoutKind.Sequential)]
    public readonly struct DamageResult
    {
        private readonly attune_damage_result_t raw;

        /// <summary>What shields took.</summary>
        public double Absorbed => raw.absorbed;

        /// <summary>The health that was lost.</summary>
        public double Dealt => raw.dealt;

        public bool Killed => raw.killed != 0;
        public Outcome Outcome => (Outcome)raw.outcome;
    }
}
