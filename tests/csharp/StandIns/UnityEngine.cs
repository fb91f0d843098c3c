// The part of UnityEngine that the package uses, with the signatures of Unity 2021.3 and just enough behaviour
// to test against. What Unity does not have is in the StandIns namespace.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using StandIns;

namespace StandIns
{
    /// <summary>What the engine would hold and do.</summary>
    public static class Engine
    {
        public static readonly List<UnityEngine.Object> Objects = new List<UnityEngine.Object>();
        public static readonly Dictionary<UnityEngine.Object, float> Lifetimes =
            new Dictionary<UnityEngine.Object, float>();
        public static readonly List<string> Log = new List<string>();

        /// <summary>Calls event functions by name, as the engine does, skipping those that the script lacks.</summary>
        public static void Send(object script, params string[] messages)
        {
            foreach (string message in messages) Bind(script, message)?.Invoke();
        }

        public static Action Bind(object script, string message) => (Action)script.GetType()
            .GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic)?.CreateDelegate(typeof(Action), script);

        /// <summary>Calls the static methods of a type that carry an attribute.</summary>
        public static void RunMarked<TAttribute>(Type type) where TAttribute : Attribute
        {
            foreach (MethodInfo method in type.GetMethods(BindingFlags.Static | BindingFlags.NonPublic))
                if (method.IsDefined(typeof(TAttribute))) method.Invoke(null, null);
        }
    }
}

namespace UnityEngine
{
    public class Object
    {
        public Object() => Engine.Objects.Add(this);

        public string name { get; set; } = "";

        public static void Destroy(Object obj) => Engine.Objects.Remove(obj);

        public static void Destroy(Object obj, float t) => Engine.Lifetimes[obj] = t;

        public static T Instantiate<T>(T original, Vector3 position, Quaternion rotation) where T : Object =>
            Instantiate(original, null);

        public static T Instantiate<T>(T original, Transform parent) where T : Object
        {
            var clone = new GameObject(original.name + "(Clone)");
            clone.transform.parent = parent;
            return clone as T;
        }
    }

    public sealed class GameObject : Object
    {
        private readonly List<Component> components = new List<Component>();

        public GameObject(string name)
        {
            this.name = name;
            transform = AddComponent<Transform>();
        }

        public Transform transform { get; }

        /// <summary>As on an inactive object, it does not call Awake.</summary>
        public T AddComponent<T>() where T : Component
        {
            T component = Activator.CreateInstance<T>();
            component.gameObject = this;
            component.name = name;
            components.Add(component);
            return component;
        }

        public T GetComponent<T>() => components.OfType<T>().FirstOrDefault();

        public bool TryGetComponent<T>(out T component) => (component = GetComponent<T>()) != null;
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; }
        public Transform transform => gameObject.transform;

        public T GetComponent<T>() => gameObject.GetComponent<T>();
    }

    public class Transform : Component
    {
        public Transform parent { get; set; }
        public Vector3 position { get; set; }
        public Quaternion rotation { get; set; }
    }

    public class MonoBehaviour : Component { }

    public class ScriptableObject : Object { }

    public class TextAsset : Object
    {
        public TextAsset(string text) => bytes = System.Text.Encoding.UTF8.GetBytes(text);

        public byte[] bytes { get; }
    }

    public static class Resources
    {
        public static T[] FindObjectsOfTypeAll<T>() where T : Object => Engine.Objects.OfType<T>().ToArray();
    }

    public static class Time
    {
        public static float fixedDeltaTime { get; set; }
    }

    public static class Debug
    {
        public static void Log(object message) => Engine.Log.Add(message.ToString());

        public static void LogWarning(object message, Object context) => Log(message);
    }

    public struct Vector2 { }

    public struct Vector3 { }

    public struct Quaternion { }

    public struct Rect
    {
        public Rect(float x, float y, float width, float height) =>
            (this.x, this.y, this.width, this.height) = (x, y, width, height);

        public float x { get; set; }
        public float y { get; set; }
        public float width { get; set; }
        public float height { get; set; }
    }

    public class GUIContent
    {
        public static GUIContent none = new GUIContent("");

        public GUIContent(string text) => this.text = text;

        public string text { get; set; }
    }

    public sealed class GUIStyle { }

    public sealed class GUILayoutOption { }

    public enum FocusType { Passive = 2 }

    public enum RuntimeInitializeLoadType { SubsystemRegistration = 4 }

    [AttributeUsage(AttributeTargets.Method)]
    public class RuntimeInitializeOnLoadMethodAttribute : Attribute
    {
        public RuntimeInitializeOnLoadMethodAttribute(RuntimeInitializeLoadType loadType) { }
    }

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class ContextMenu : Attribute
    {
        public ContextMenu(string itemName) { }
    }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class SerializeField : Attribute { }

    [AttributeUsage(AttributeTargets.Field)]
    public class TooltipAttribute : Attribute
    {
        public TooltipAttribute(string tooltip) { }
    }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class MinAttribute : Attribute
    {
        public MinAttribute(float min) { }
    }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class AddComponentMenu : Attribute
    {
        public AddComponentMenu(string menuName) { }
    }

    [AttributeUsage(AttributeTargets.Class)]
    public class DefaultExecutionOrder : Attribute
    {
        public DefaultExecutionOrder(int order) { }
    }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class DisallowMultipleComponent : Attribute { }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class RequireComponent : Attribute
    {
        public RequireComponent(Type requiredComponent) { }
    }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class CreateAssetMenuAttribute : Attribute
    {
        public string menuName { get; set; }
    }
}

namespace UnityEngine.Events
{
    public delegate void UnityAction();

    public delegate void UnityAction<T0>(T0 arg0);

    public class UnityEvent
    {
        private UnityAction calls;

        public void AddListener(UnityAction call) => calls += call;

        public void Invoke() => calls?.Invoke();
    }

    public class UnityEvent<T0>
    {
        private UnityAction<T0> calls;

        public void AddListener(UnityAction<T0> call) => calls += call;

        public void Invoke(T0 arg0) => calls?.Invoke(arg0);
    }
}
