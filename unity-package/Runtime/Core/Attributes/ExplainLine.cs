using System.Runtime.InteropServices;
using Attune.Interop;

namespace Attune
{
    public enum ExplainKind { Base, Modifier, Min, Max, Result }

    /// <summary>
    /// Whether a modifier counts, is suspended by its condition, or loses to a stronger or newer one.
    /// </summary>
    public enum ExplainState { Counted, Suspended, Outranked }

    /// <summary>One item in the account of why an attribute has its value.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct ExplainLine
    {
        private readonly attune_explain_line_t raw;

        public ExplainKind Kind => (ExplainKind)raw.kind;
        public ExplainState State => (ExplainState)raw.state;
        public ModifierOp Op => (ModifierOp)raw.op;
        public HateField Field => (HateField)raw.field;
        public int Stacks => (int)raw.stacks;
        public double Value => raw.value;
        public long Effect => Handles.Effect(raw.effect);

        /// <summary>The effect's definition, or the attribute that a cap follows.</summary>
        public GameplayTag Name => raw.name;

        public ulong Source => Handles.Actor(raw.source);
    }
}
