// The part of UnityEditor that the package uses, with the signatures of Unity 2021.3. Controls record their text.
// What Unity does not have is internal, or in the StandIns namespace.
using System;
using System.Collections.Generic;
using System.Reflection;
using StandIns;
using UnityEngine;

namespace StandIns
{
    /// <summary>What the editor would draw, and what its user would do.</summary>
    public static class Screen
    {
        public static readonly List<string> Lines = new List<string>();
        public static readonly Dictionary<string, Action> Menu = new Dictionary<string, Action>();

        public static bool ClickEverything { get; set; }
    }
}

namespace UnityEditor
{
    public enum PlayModeStateChange { EnteredEditMode, ExitingEditMode, EnteredPlayMode, ExitingPlayMode }

    public enum MessageType { None, Info }

    public static class AssemblyReloadEvents
    {
        public delegate void AssemblyReloadCallback();

        public static event AssemblyReloadCallback beforeAssemblyReload;

        internal static void Reload() => beforeAssemblyReload?.Invoke();
    }

    public static class EditorApplication
    {
        public static event Action quitting;

        public static event Action<PlayModeStateChange> playModeStateChanged;

        internal static void Quit() => quitting?.Invoke();

        internal static void Change(PlayModeStateChange change) => playModeStateChanged?.Invoke(change);
    }

    public static class Selection
    {
        public static GameObject activeGameObject { get; set; }
    }

    public static class EditorStyles
    {
        public static GUIStyle boldLabel { get; } = new GUIStyle();
    }

    public class EditorWindow : ScriptableObject
    {
        public static T GetWindow<T>(string title) where T : EditorWindow => Activator.CreateInstance<T>();

        public void Repaint() => Engine.Send(this, "OnGUI");
    }

    public abstract class PropertyDrawer
    {
        public virtual void OnGUI(Rect position, SerializedProperty property, GUIContent label) { }
    }

    public class SerializedObject
    {
        internal Action Pending { get; set; }

        public bool ApplyModifiedProperties()
        {
            Pending?.Invoke();
            return Pending != null;
        }
    }

    public class SerializedProperty
    {
        private readonly object owner;
        private readonly FieldInfo field;

        internal SerializedProperty(object owner, FieldInfo field = null) => (this.owner, this.field) = (owner, field);

        public SerializedObject serializedObject { get; } = new SerializedObject();

        public string stringValue
        {
            get => (string)field.GetValue(owner);
            set => serializedObject.Pending = () => field.SetValue(owner, value);
        }

        public SerializedProperty FindPropertyRelative(string relativePropertyPath) => new SerializedProperty(
            owner, owner.GetType().GetField(relativePropertyPath, BindingFlags.Instance | BindingFlags.NonPublic));
    }

    public sealed class GenericMenu
    {
        private readonly Dictionary<string, MenuFunction> items = new Dictionary<string, MenuFunction>();

        public delegate void MenuFunction();

        public void AddItem(GUIContent content, bool on, MenuFunction func) => items.Add(content.text, func);

        public void AddDisabledItem(GUIContent content) => items.Add(content.text, () => { });

        public int GetItemCount() => items.Count;

        public void DropDown(Rect position)
        {
            foreach (KeyValuePair<string, MenuFunction> item in items) Screen.Menu[item.Key] = item.Value.Invoke;
        }
    }

    public static class EditorGUI
    {
        public static bool PropertyField(Rect position, SerializedProperty property, GUIContent label)
        {
            Screen.Lines.Add($"{label.text}: {property.stringValue}");
            return false;
        }

        public static bool DropdownButton(Rect position, GUIContent content, FocusType focusType) =>
            Screen.ClickEverything;
    }

    public static class EditorGUILayout
    {
        public static void Space() { }

        public static void LabelField(string label, GUIStyle style, params GUILayoutOption[] options) =>
            Screen.Lines.Add(label);

        public static void LabelField(string label, string label2, params GUILayoutOption[] options) =>
            Screen.Lines.Add($"{label}: {label2}");

        public static void HelpBox(string message, MessageType type) => Screen.Lines.Add(message);

        public static bool Foldout(bool foldout, string content, bool toggleOnLabelClick)
        {
            Screen.Lines.Add(content);
            return foldout != Screen.ClickEverything;
        }

        public static int Popup(
            string label, int selectedIndex, string[] displayedOptions, params GUILayoutOption[] options)
        {
            LabelField(label, displayedOptions[selectedIndex]);
            return selectedIndex;
        }

        public static int IntField(string label, int value, params GUILayoutOption[] options) => value;

        public static Vector2 BeginScrollView(Vector2 scrollPosition, params GUILayoutOption[] options) =>
            scrollPosition;

        public static void EndScrollView() { }
    }

    [AttributeUsage(AttributeTargets.Method)]
    public class InitializeOnLoadMethodAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class MenuItem : Attribute
    {
        public MenuItem(string itemName) { }
    }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class CustomPropertyDrawer : Attribute
    {
        public CustomPropertyDrawer(Type type) { }
    }
}
