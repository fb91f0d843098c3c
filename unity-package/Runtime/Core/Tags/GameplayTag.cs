using System;
using System.Collections.Concurrent;
using System.Text;
using Attune.Interop;

namespace Attune
{
    /// <summary>
    /// A dotted name such as <c>Combat.Status.Stunned</c>, held as its 64-bit hash. ASCII case is ignored.
    /// </summary>
    public readonly unsafe struct GameplayTag : IEquatable<GameplayTag>
    {
        private const int LongestNameOnStack = 256;
        private static readonly ConcurrentDictionary<ulong, string> Names = new ConcurrentDictionary<ulong, string>();

        public GameplayTag(ulong id) => Id = id;

        /// <summary>No tag. It switches off any optional part of a call or a definition.</summary>
        public static GameplayTag Invalid => default;

        public ulong Id { get; }

        public bool IsValid => Id != 0;

        /// <summary>The name as it was first spelled, or null for an id that was never made from a name.</summary>
        public string Name
        {
            get
            {
                if (Names.TryGetValue(Id, out string known)) return known;
                uint length = 0;
                if (Native.attune_tag_get_name(Id, null, 0, &length) != Native.ATTUNE_OK || length == 0) return null;
                var bytes = new byte[length];
                fixed (byte* text = bytes) Errors.Check(Native.attune_tag_get_name(Id, text, length, &length));
                return Names.GetOrAdd(Id, Encoding.UTF8.GetString(bytes));
            }
        }

        /// <summary>The name less its last segment, or <see cref="Invalid"/> if there is only one.</summary>
        public GameplayTag Parent
        {
            get
            {
                ulong parent = 0;
                return Native.attune_tag_get_parent(Id, &parent) == Native.ATTUNE_OK
                    ? new GameplayTag(parent)
                    : default;
            }
        }

        /// <summary>
        /// Registers a name and its parents. Null and "" give <see cref="Invalid"/>. Keep the result in a field.
        /// </summary>
        public static GameplayTag FromName(string dotPath)
        {
            if (string.IsNullOrEmpty(dotPath)) return default;
            int length = Encoding.UTF8.GetByteCount(dotPath);
            Span<byte> bytes = length <= LongestNameOnStack ? stackalloc byte[length] : new byte[length];
            ulong id;
            fixed (char* characters = dotPath)
            fixed (byte* text = bytes)
            {
                Encoding.UTF8.GetBytes(characters, dotPath.Length, text, length);
                Errors.Check(Native.attune_tag_from_name(text, (uint)length, &id));
            }
            return new GameplayTag(id);
        }

        public static GameplayTag FromId(ulong id) => new GameplayTag(id);

        public static ulong HashPath(string dotPath) => FromName(dotPath).Id;

        /// <summary>Whether this tag lies anywhere below <paramref name="parent"/>. No tag is its own child.</summary>
        public bool IsChildOf(GameplayTag parent)
        {
            uint under = 0;
            return Native.attune_tag_is_under(Id, parent.Id, &under) == Native.ATTUNE_OK && under != 0;
        }

        public bool IsParentOf(GameplayTag child) => child.IsChildOf(this);

        /// <summary>
        /// This tag if it is among <paramref name="candidates"/>, else its nearest parent that is, else
        /// <see cref="Invalid"/>.
        /// </summary>
        public GameplayTag FindNearest(ReadOnlySpan<GameplayTag> candidates)
        {
            ulong nearest;
            fixed (GameplayTag* items = candidates)
                Errors.Check(Native.attune_tag_find_nearest(Id, (ulong*)items, (uint)candidates.Length, &nearest));
            return nearest;
        }

        public bool Equals(GameplayTag other) => Id == other.Id;

        public override bool Equals(object obj) => obj is GameplayTag other && Id == other.Id;

        public override int GetHashCode() => Id.GetHashCode();

        public override string ToString() => Name ?? Id.ToString("X16");

        public static bool operator ==(GameplayTag left, GameplayTag right) => left.Id == right.Id;

        public static bool operator !=(GameplayTag left, GameplayTag right) => left.Id != right.Id;

        public static implicit operator GameplayTag(string dotPath) => FromName(dotPath);

        public static implicit operator GameplayTag(ulong id) => new GameplayTag(id);

        public static implicit operator ulong(GameplayTag tag) => tag.Id;
    }
}
