using System.Runtime.InteropServices;
using Attune.Interop;

namespace Attune
{
    /// <summary>The four counted sets of tags that an actor has.</summary>
    public enum TagSet { Status, Cue, Immunity, Ability }

    /// <summary>Whether a query for <c>State</c> also finds <c>State.Stunned</c>.</summary>
    public enum TagMatch { Exact, Hierarchical }

    /// <summary>A tag that an actor holds.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct TagInfo
    {
        private readonly attune_tag_info_t raw;

        /// <summary>Describes a cue for <see cref="HateWorld.SetReplicatedTags"/>.</summary>
        public TagInfo(GameplayTag tag, int stacks) =>
            raw = new attune_tag_info_t
            {
                tag = tag.Id,
                count = 1,
                stacks = Arguments.NotNegative(stacks, nameof(stacks)),
            };

        public GameplayTag Tag => raw.tag;

        /// <summary>How many times it is held.</summary>
        public int Count => (int)raw.count;

        /// <summary>Whether it was given directly, whatever effects also grant it.</summary>
        public bool IsBase => raw.is_base != 0;

        /// <summary>For a cue, the highest stack count among the effects behind it.</summary>
        public int Stacks => (int)raw.stacks;
    }
}
