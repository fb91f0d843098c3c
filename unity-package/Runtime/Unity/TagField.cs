using System;
using UnityEngine;

namespace Attune.Unity
{
    /// <summary>
    /// A tag that the Inspector can edit. It is saved by name, so scenes stay readable and mergeable.
    /// </summary>
    [Serializable]
    public sealed class TagField
    {
        [SerializeField] private string name;
        [NonSerialized] private string hashedName;
        [NonSerialized] private GameplayTag tag;

        public TagField() : this("")
        {
        }

        public TagField(string name) => this.name = name;

        public GameplayTag Tag
        {
            get
            {
                if (!ReferenceEquals(name, hashedName))
                {
                    tag = GameplayTag.FromName(name);
                    hashedName = name;
                }
                return tag;
            }
        }

        public static implicit operator GameplayTag(TagField field) => field?.Tag ?? GameplayTag.Invalid;

        public override string ToString() => name;
    }
}
