using System;
using System.Collections.Generic;
using UnityEngine;

namespace Attune.Unity
{
    /// <summary>Shows the cues of the actor on this GameObject as prefabs.</summary>
    [AddComponentMenu("Attune/Attune Cues")]
    [RequireComponent(typeof(AttuneStats))]
    public sealed class AttuneCues : MonoBehaviour
    {
        private const EventKinds Shown = EventKinds.Cue | EventKinds.TagGranted | EventKinds.TagRemoved;

        public CueMap Map;

        private readonly Dictionary<GameplayTag, GameObject> loops = new Dictionary<GameplayTag, GameObject>();
        [NonSerialized] private AttuneStats stats;
        [NonSerialized] private Subscription subscription;

        private void OnEnable()
        {
            stats = GetComponent<AttuneStats>();
            stats.Attached += Restart;
            if (stats.World.IsDisposed || !stats.IsAlive) return;
            subscription = stats.World.Subscribe(Shown, Show, stats.Actor);
            var held = new List<TagInfo>();
            foreach (TagSet set in new[] { TagSet.Status, TagSet.Cue })
            {
                stats.World.GetTags(stats.Actor, held, set);
                foreach (TagInfo info in held) StartLoop(info.Tag);
            }
        }

        private void OnDisable()
        {
            stats.Attached -= Restart;
            subscription?.Dispose();
            foreach (GameObject loop in loops.Values) Destroy(loop);
            loops.Clear();
        }

        private void Restart()
        {
            OnDisable();
            OnEnable();
        }

        private void Show(WorldEvent raised)
        {
            if (raised.Kind == EventKinds.Cue) Burst(raised.Tag);
            else if (raised.Kind == EventKinds.TagGranted) StartLoop(raised.Tag);
            else if (loops.Remove(raised.Tag, out GameObject loop)) Destroy(loop);
        }

        private void Burst(GameplayTag cue)
        {
            CueMap.Entry entry = Find(cue);
            if (entry == null || entry.Burst == null) return;
            GameObject burst = Instantiate(entry.Burst, transform.position, transform.rotation);
            if (entry.BurstSeconds > 0) Destroy(burst, entry.BurstSeconds);
        }

        private void StartLoop(GameplayTag cue)
        {
            CueMap.Entry entry = Find(cue);
            if (entry == null || entry.Loop == null || loops.ContainsKey(cue)) return;
            loops.Add(cue, Instantiate(entry.Loop, transform));
        }

        private CueMap.Entry Find(GameplayTag cue) => Map != null ? Map.Find(cue) : null;
    }
}
