using System;
using Attune.Interop;

namespace Attune
{
    public enum GameplayTagComparisonOp : byte
    {
        Exists, NotExists, Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual, IsMemberOf, IsParentOf, IsExactly,
    }

    /// <summary>Joins a condition to the next one. And binds tightest, then Or, then Xor.</summary>
    public enum GameplayTagLogicOp : byte { And, Or, Xor }

    /// <summary>How the bits of <see cref="GameplayTagCondition.CompareValue"/> are read.</summary>
    public enum GameplayTagValueType : byte { Unsigned, Signed, Decimal, Tag }

    /// <summary>
    /// One test on an actor's status tags. The numeric tests compare the number of times the tag is held.
    /// </summary>
    [Serializable]
    public class GameplayTagCondition
    {
        public GameplayTag Tag;
        public GameplayTagComparisonOp Comparison = GameplayTagComparisonOp.Exists;
        public ulong CompareValue = 1;
        public GameplayTag CompareTag;

        /// <summary>When false, tags below <see cref="Tag"/> match too.</summary>
        public bool ExactMatch = true;

        public GameplayTagLogicOp LogicOp = GameplayTagLogicOp.And;
        public GameplayTagValueType CompareValueType = GameplayTagValueType.Unsigned;

        internal attune_condition_t ToNative() => new attune_condition_t
        {
            tag = Tag.Id,
            compare_tag = CompareTag.Id,
            compare_value = CompareValueType switch
            {
                GameplayTagValueType.Signed => (double)unchecked((long)CompareValue),
                GameplayTagValueType.Decimal => BitConverter.Int64BitsToDouble(unchecked((long)CompareValue)),
                _ => (double)CompareValue,
            },
            test = (uint)Comparison,
            match = ExactMatch ? Native.ATTUNE_MATCH_EXACT : Native.ATTUNE_MATCH_HIERARCHICAL,
            logic = (uint)LogicOp,
        };
    }
}
