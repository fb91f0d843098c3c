using System;
using UnityEngine;

namespace Attune.Unity
{
    /// <summary>Says which prefab shows each cue. A cue with no entry takes that of its nearest parent.</summary>
    [CreateAssetMenu(menuName = "Attune/Cue Map")]
    public sealed class CueMap : ScriptableObject
    {
        public Entry[] Entries = Array.Empty<Entry>();

        [NonSerialized] private GameplayTag[] cues;

        /// <summary>Returns null if neither the cue nor any parent has an entry.</summary>
        public Entry Find(GameplayTag cue)
        {
            // The Inspector or a script may have edited the entries since the last call.
            if (cues == null || cues.Length != Entries.Length) cues = new GameplayTag[Entries.Length];
            for (int i = 0; i < cues.Length; i++) cues[i] = Entries[i].Cue;
            GameplayTag nearest = cue.FindNearest(cues);
            return nearest.IsValid ? Entries[cues.AsSpan().IndexOf(nearest)] : null;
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
