using System;
using Attune.Interop;

namespace Attune
{
    // A client world that is fed by an engine's own replication of values. Events fire only for what differs.
    public sealed unsafe partial class HateWorld
    {
        /// <summary>A client ignores ordinary writes, and takes its state from a server.</summary>
        public bool IsClient
        {
            get => Info.IsClient;
            set => Check(Native.attune_world_set_client(handle, Arguments.Flag(value)));
        }

        /// <summary>
        /// Sets the values that a server sent, adding any attribute that the actor or the world lacks.
        /// </summary>
        public void SetReplicatedAttributes(ulong actor, ReadOnlySpan<NamedValue> values)
        {
            using (columns.BeginMove())
                fixed (NamedValue* items = values)
                    Check(Native.attune_replica_set_attributes(
                        handle, actor, (attune_attribute_value_t*)items, (uint)values.Length));
        }

        /// <summary>Replaces the whole of an actor's status tags and cues with what a server sent.</summary>
        public void SetReplicatedTags(ulong actor, ReadOnlySpan<GameplayTag> statuses, ReadOnlySpan<TagInfo> cues)
        {
            fixed (GameplayTag* statusItems = statuses)
            fixed (TagInfo* cueItems = cues)
                Check(Native.attune_replica_set_tags(
                    handle, actor, (ulong*)statusItems, (uint)statuses.Length, (attune_tag_info_t*)cueItems,
                    (uint)cues.Length));
        }
    }
}
