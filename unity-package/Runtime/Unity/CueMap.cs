using System;
using UnityEngine;

namespace Attune.Unity
{
    /// <summary>Says which prefab shows each cue. A cue with no entry takes that of its nearest parent.</summary>
    [CreateAssetMenu(menuName = "Attune/Cue Map")]
    public sealed class CueMap : ScriptableObject
    {
        public Entry[] Entries = Array.Empty<Entry>();

        /// <summary>Returns null if neither the cue nor any parent has an entry.</summary>
        public Entry Find(GameplayTag cue)
        {
            for (GameplayTag tag = cue; tag.IsValid; tag = tag.Parent)
                foreach (Entry entry in Entries)
                    if (entry.Cue.Tag == tag) return entry;
            return null;
        }

        [Serializable]
        public sealed class Entry
        {
            public TagField Cue = new TagField();

            [Tooltip("Placed at the actor each time that the cue is emitted.")]
            public GameObject Burst;

            [Tooltip("How long a burst lives. With 0 the prefab must destroy itself.")]
            [Min(0)]
            public float BurstSeconds = 2;

            [Tooltip("A child of the actor for as long as it holds the tag.")]
            public GameObject Loop;
        }
    }
}
