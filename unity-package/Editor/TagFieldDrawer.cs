using System;
using System.Collections.Generic;
using UnityEditor;
using UnityEngine;

namespace Attune.Unity.Editor
{
    /// <summary>A text field for a tag's name, with a menu of the names that the open scenes' worlds define.</summary>
    [CustomPropertyDrawer(typeof(TagField))]
    internal sealed class TagFieldDrawer : PropertyDrawer
    {
        private const float ButtonWidth = 20;

        public override void OnGUI(Rect position, SerializedProperty property, GUIContent label)
        {
            SerializedProperty name = property.FindPropertyRelative("name");
            var text = new Rect(position.x, position.y, position.width - ButtonWidth, position.height);
            var button = new Rect(text.x + text.width, position.y, ButtonWidth, position.height);
            EditorGUI.PropertyField(text, name, label);
            if (EditorGUI.DropdownButton(button, GUIContent.none, FocusType.Passive)) Menu(name).DropDown(button);
        }

        private static GenericMenu Menu(SerializedProperty name)
        {
            var menu = new GenericMenu();
            foreach (KeyValuePair<string, string> item in DefinedNames())
                menu.AddItem(new GUIContent(item.Key), item.Value == name.stringValue, () =>
                {
                    name.stringValue = item.Value;
                    name.serializedObject.ApplyModifiedProperties();
                });
            if (menu.GetItemCount() == 0) menu.AddDisabledItem(new GUIContent("No Attune World has definitions"));
            return menu;
        }

        /// <summary>
        /// Names by menu path. The library is the only reader of the files, so each is loaded into a world.
        /// </summary>
        private static SortedDictionary<string, string> DefinedNames()
        {
            var found = new SortedDictionary<string, string>(StringComparer.OrdinalIgnoreCase);
            var names = new List<GameplayTag>();
            foreach (AttuneWorld owner in Resources.FindObjectsOfTypeAll<AttuneWorld>())
            {
                using var world = new HateWorld();
                try
                {
                    owner.LoadDefinitionsInto(world);
                }
                catch (ArgumentException error)
                {
                    Debug.LogWarning(error.Message, owner);
                }
                foreach (DefinitionKind kind in Enum.GetValues(typeof(DefinitionKind)))
                {
                    world.GetDefinitions(kind, names);
                    foreach (GameplayTag tag in names) found[$"{kind}/{tag}"] = tag.Name;
                }
            }
            return found;
        }
    }
}
