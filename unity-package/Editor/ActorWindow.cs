using System;
using System.Collections.Generic;
using UnityEditor;
using UnityEngine;

namespace Attune.Unity.Editor
{
    /// <summary>
    /// Shows one actor's live attributes, tags and effects, and explains any attribute that is unfolded.
    /// </summary>
    internal sealed class ActorWindow : EditorWindow
    {
        private readonly HashSet<GameplayTag> explained = new HashSet<GameplayTag>();
        private readonly List<NamedValue> attributes = new List<NamedValue>();
        private readonly List<TagInfo> tags = new List<TagInfo>();
        private readonly List<EffectInfo> effects = new List<EffectInfo>();
        private HateWorld world;
        private int slot;
        private Vector2 scroll;

        [MenuItem("Window/Analysis/Attune Actors")]
        private static void Open() => GetWindow<ActorWindow>("Attune Actors").OnSelectionChange();

        private static string Summary(EffectInfo effect)
        {
            string summary = effect.EndTick.HasValue ? $"{effect.SecondsLeft:0.0} s" : "until removed";
            if (effect.Stacks > 1) summary += $", {effect.Stacks} stacks";
            return effect.Suspended ? summary + ", suspended" : summary;
        }

        private static string Title(EffectInfo effect) =>
            effect.Definition.IsValid ? effect.Definition.ToString()
            : effect.Attribute.IsValid ? $"{effect.Attribute} {effect.Op} {effect.Magnitude:G7}"
            : $"Grants {effect.Grant}";

        private static void Heading(string text)
        {
            EditorGUILayout.Space();
            EditorGUILayout.LabelField(text, EditorStyles.boldLabel);
        }

        private void OnInspectorUpdate() => Repaint();

        private void OnSelectionChange()
        {
            GameObject selected = Selection.activeGameObject;
            if (selected == null || !selected.TryGetComponent(out AttuneStats stats) || !stats.IsAlive) return;
            world = stats.World;
            slot = HateWorld.SlotOf(stats.Actor);
        }

        private void OnGUI()
        {
            List<HateWorld> worlds = AttuneRuntime.GetWorlds();
            if (worlds.Count == 0)
            {
                EditorGUILayout.HelpBox("No world is running. Enter play mode.", MessageType.Info);
                return;
            }
            string[] names = worlds.ConvertAll(each => $"{worlds.IndexOf(each) + 1}: {each.Name}").ToArray();
            world = worlds[EditorGUILayout.Popup("World", Math.Max(0, worlds.IndexOf(world)), names)];
            WorldInfo info = world.Info;
            EditorGUILayout.LabelField($"Tick {info.Tick}", $"{info.Actors} actors, {info.Effects} effects");
            slot = Math.Max(0, EditorGUILayout.IntField("Actor slot", slot));
            ulong actor = world.ActorAt(slot);
            if (actor == HateWorld.InvalidActor)
            {
                EditorGUILayout.HelpBox("No actor is in this slot.", MessageType.Info);
                return;
            }
            scroll = EditorGUILayout.BeginScrollView(scroll);
            ShowAttributes(actor);
            ShowTags(actor);
            ShowEffects(actor);
            EditorGUILayout.EndScrollView();
        }

        private void ShowAttributes(ulong actor)
        {
            Heading("Attributes");
            world.GetAttributes(actor, attributes);
            foreach (NamedValue attribute in attributes)
            {
                string title = $"{attribute.Name} = {attribute.Value:G7}";
                if (!EditorGUILayout.Foldout(explained.Contains(attribute.Name), title, true))
                {
                    explained.Remove(attribute.Name);
                    continue;
                }
                explained.Add(attribute.Name);
                EditorGUILayout.HelpBox(world.Explain(actor, attribute.Name), MessageType.None);
            }
        }

        private void ShowTags(ulong actor)
        {
            Heading("Tags");
            foreach (TagSet set in Enum.GetValues(typeof(TagSet)))
            {
                world.GetTags(actor, tags, set);
                foreach (TagInfo info in tags)
                    EditorGUILayout.LabelField(
                        info.Tag.ToString(), $"{set} x{info.Count}{(info.IsBase ? ", base" : "")}");
            }
        }

        private void ShowEffects(ulong actor)
        {
            Heading("Effects");
            world.GetEffects(actor, effects);
            foreach (EffectInfo effect in effects) EditorGUILayout.LabelField(Title(effect), Summary(effect));
        }
    }
}
