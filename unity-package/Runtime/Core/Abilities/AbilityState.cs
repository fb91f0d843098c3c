using System.Runtime.InteropServices;
using Attune.Interop;

namespace Attune
{
    /// <summary>What an action bar shows for one actor's ability.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct AbilityState
    {
        private readonly attune_ability_state_t raw;

        public bool Granted => raw.granted != 0;

        /// <summary>Whether it is being cast or channelled.</summary>
        public bool Active => raw.active != 0;

        public int Charges => (int)raw.charges;
        public int MaxCharges => (int)raw.max_charges;
        public double CooldownSeconds => raw.cooldown_seconds;
        public double RechargeSeconds => raw.recharge_seconds;
        public double ActiveSeconds => raw.active_seconds;
    }
}
