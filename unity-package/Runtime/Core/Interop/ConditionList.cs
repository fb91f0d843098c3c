namespace Attune.Interop
{
    /// <summary>Conditions converted into memory on the caller's stack. Null entries are skipped, as in HATE.</summary>
    internal readonly unsafe ref struct ConditionList
    {
        internal readonly attune_condition_t* Items;
        internal readonly uint Count;

        /// <summary>
        /// <paramref name="room"/> has a place for each of <paramref name="conditions"/>, which may be null.
        /// </summary>
        internal ConditionList(attune_condition_t* room, GameplayTagCondition[] conditions)
        {
            Items = room;
            Count = 0;
            if (conditions == null) return;
            foreach (GameplayTagCondition condition in conditions)
                if (condition != null) room[Count++] = condition.ToNative();
        }

        /// <summary><paramref name="room"/> has two places.</summary>
        internal ConditionList(attune_condition_t* room, GameplayTagCondition first, GameplayTagCondition second)
        {
            Items = room;
            Count = 0;
            if (first != null) room[Count++] = first.ToNative();
            if (second != null) room[Count++] = second.ToNative();
        }
    }
}
