using System;
using System.Collections.Generic;
using Attune.Interop;

namespace Attune
{
    // Each params call has a twin for one or two items, which the compiler prefers and which allocates no array.
    // The twin's optional parameter is what lets a null argument still pick the array.
    public sealed unsafe partial class HateWorld
    {
        private readonly GameplayTag[] declaredStatuses = Array.Empty<GameplayTag>();

        /// <summary>How many status tags the constructor was given. Nothing else depends on that list.</summary>
        public int StatusCount => declaredStatuses.Length;

        public IReadOnlyList<string> TagNames => NamesOf(declaredStatuses);

        /// <summary>A tag's place in the constructor's list, or -1.</summary>
        public int StatusBit(GameplayTag status) => declaredStatuses.AsSpan().LastIndexOf(status);

        public GameplayTag StatusTag(int bitIndex) =>
            bitIndex >= 0 && bitIndex < StatusCount ? declaredStatuses[bitIndex] : default;

        public string TagName(int bitIndex) => StatusTag(bitIndex).Name;

        /// <summary>Adds a tag to the base part of one of an actor's sets.</summary>
        public void AddTag(ulong actor, GameplayTag tag, TagSet set = TagSet.Status) =>
            Check(Native.attune_tag_add(handle, actor, (uint)set, tag.Id));

        /// <summary>Removes a base tag. It stays for as long as an effect grants it too.</summary>
        public void RemoveTag(ulong actor, GameplayTag tag, TagSet set = TagSet.Status) =>
            Check(Native.attune_tag_remove(handle, actor, (uint)set, tag.Id));

        /// <summary>Removes every base tag from one of an actor's sets.</summary>
        public void ClearTags(ulong actor, TagSet set = TagSet.Status) =>
            Check(Native.attune_tag_clear(handle, actor, (uint)set));

        /// <summary>Gives every live actor a base tag, and returns how many there are.</summary>
        public int AddTagAll(GameplayTag tag, TagSet set = TagSet.Status)
        {
            uint count;
            Check(Native.attune_tag_add_all(handle, (uint)set, tag.Id, &count));
            return (int)count;
        }

        /// <summary>Takes a base tag from every live actor, and returns how many there are.</summary>
        public int RemoveTagAll(GameplayTag tag, TagSet set = TagSet.Status)
        {
            uint count;
            Check(Native.attune_tag_remove_all(handle, (uint)set, tag.Id, &count));
            return (int)count;
        }

        public bool HasTag(
            ulong actor, GameplayTag tag, TagMatch match = TagMatch.Hierarchical, TagSet set = TagSet.Status)
        {
            uint has;
            Check(Native.attune_tag_has(handle, actor, (uint)set, tag.Id, (uint)match, &has));
            return has != 0;
        }

        /// <summary>Replaces the list's contents with one of an actor's sets.</summary>
        public void GetTags(ulong actor, List<TagInfo> results, TagSet set = TagSet.Status) =>
            Listing.Fill(this, results, (handle, actor, set), static (of, items, capacity, count) =>
                Native.attune_tag_list(of.handle, of.actor, (uint)of.set, (attune_tag_info_t*)items, capacity, count));

        public void SetBaseStatus(ulong actor, params GameplayTag[] statuses) =>
            AddTags(actor, TagSet.Status, statuses);

        public void SetBaseStatus(ulong actor, GameplayTag first, GameplayTag second = default) =>
            AddTags(actor, TagSet.Status, stackalloc[] { first, second });

        public void ClearBaseStatus(ulong actor, params GameplayTag[] statuses) =>
            RemoveTags(actor, TagSet.Status, statuses);

        public void ClearBaseStatus(ulong actor, GameplayTag first, GameplayTag second = default) =>
            RemoveTags(actor, TagSet.Status, stackalloc[] { first, second });

        /// <summary>An exact match: a tag below <paramref name="status"/> does not count.</summary>
        public bool HasStatus(ulong actor, GameplayTag status) => HasTag(actor, status, TagMatch.Exact);

        public bool HasAllStatus(ulong actor, params GameplayTag[] statuses)
        {
            ThrowIfDisposed();
            foreach (GameplayTag status in statuses.AsSpan())
                if (!HasStatus(actor, status)) return false;
            return true;
        }

        public bool HasAllStatus(ulong actor, GameplayTag first, GameplayTag second = default) =>
            HasStatus(actor, first) && (!second.IsValid || HasStatus(actor, second));

        public void SetBaseImmunity(ulong actor, params GameplayTag[] immunity) =>
            AddTags(actor, TagSet.Immunity, immunity);

        public void SetBaseImmunity(ulong actor, GameplayTag first, GameplayTag second = default) =>
            AddTags(actor, TagSet.Immunity, stackalloc[] { first, second });

        public void ClearBaseImmunity(ulong actor, params GameplayTag[] immunity) =>
            RemoveTags(actor, TagSet.Immunity, immunity);

        public void ClearBaseImmunity(ulong actor, GameplayTag first, GameplayTag second = default) =>
            RemoveTags(actor, TagSet.Immunity, stackalloc[] { first, second });

        /// <summary>Whether the actor is immune to any of the tags, or to a tag above one.</summary>
        public bool IsImmuneTo(ulong actor, params GameplayTag[] assetTags) => IsImmuneToAny(actor, assetTags);

        public bool IsImmuneTo(ulong actor, GameplayTag first, GameplayTag second = default) =>
            IsImmuneToAny(actor, stackalloc[] { first, second });

        /// <summary>Whether one actor meets the conditions.</summary>
        public bool Matches(ulong actor, params GameplayTagCondition[] conditions)
        {
            attune_condition_t* room = stackalloc attune_condition_t[Arguments.StackRoom(conditions)];
            return Matches(actor, new ConditionList(room, conditions));
        }

        public bool Matches(ulong actor, GameplayTagCondition first, GameplayTagCondition second = null)
        {
            attune_condition_t* room = stackalloc attune_condition_t[2];
            return Matches(actor, new ConditionList(room, first, second));
        }

        public int CountMatching(params GameplayTagCondition[] conditions)
        {
            attune_condition_t* room = stackalloc attune_condition_t[Arguments.StackRoom(conditions)];
            return CountMatching(new ConditionList(room, conditions));
        }

        public int CountMatching(GameplayTagCondition first, GameplayTagCondition second = null)
        {
            attune_condition_t* room = stackalloc attune_condition_t[2];
            return CountMatching(new ConditionList(room, first, second));
        }

        /// <summary>Replaces the list's contents with the actors that meet the conditions, in slot order.</summary>
        public void GetMatching(GameplayTagCondition[] conditions, List<ulong> results)
        {
            attune_condition_t* room = stackalloc attune_condition_t[Arguments.StackRoom(conditions)];
            var where = new ConditionList(room, conditions);
            var query = (handle, items: (IntPtr)where.Items, where.Count);
            Listing.Fill(this, results, query, static (of, items, capacity, count) =>
                Native.attune_condition_list(
                    of.handle, (attune_condition_t*)of.items, of.Count, (ulong*)items, capacity, count));
        }

        /// <summary>As in HATE, the result cannot be read. Use <see cref="GetMatching"/>.</summary>
        public void EvaluateTrigger(params GameplayTagCondition[] conditions) => CountMatching(conditions);

        private void AddTags(ulong actor, TagSet set, ReadOnlySpan<GameplayTag> tags)
        {
            ThrowIfDisposed();
            foreach (GameplayTag tag in tags)
                if (tag.IsValid) AddTag(actor, tag, set);
        }

        private void RemoveTags(ulong actor, TagSet set, ReadOnlySpan<GameplayTag> tags)
        {
            ThrowIfDisposed();
            foreach (GameplayTag tag in tags)
                if (tag.IsValid) RemoveTag(actor, tag, set);
        }

        private bool IsImmuneToAny(ulong actor, ReadOnlySpan<GameplayTag> assetTags)
        {
            ThrowIfDisposed();
            uint immune = 0;
            foreach (GameplayTag tag in assetTags)
                if (immune == 0 && tag.IsValid) Check(Native.attune_actor_is_immune(handle, actor, tag.Id, &immune));
            return immune != 0;
        }

        private bool Matches(ulong actor, ConditionList conditions)
        {
            uint met;
            Check(Native.attune_condition_test(handle, actor, conditions.Items, conditions.Count, &met));
            return met != 0;
        }

        private int CountMatching(ConditionList conditions)
        {
            uint count;
            Check(Native.attune_condition_count(handle, conditions.Items, conditions.Count, &count));
            return (int)count;
        }
    }
}
