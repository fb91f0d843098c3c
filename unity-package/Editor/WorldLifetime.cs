using UnityEditor;

namespace Attune.Unity.Editor
{
    /// <summary>
    /// The editor never unloads a native library, so a world would outlive the scripts that own it and keep the
    /// addresses of their callbacks. This ends every world before that can happen, and after each play.
    /// </summary>
    internal static class WorldLifetime
    {
        [InitializeOnLoadMethod]
        private static void Watch()
        {
            AssemblyReloadEvents.beforeAssemblyReload += AttuneRuntime.DisposeAllWorlds;
            EditorApplication.quitting += AttuneRuntime.DisposeAllWorlds;
            EditorApplication.playModeStateChanged += change =>
            {
                // By now every OnDestroy has run, so none of them finds its world gone.
                if (change == PlayModeStateChange.EnteredEditMode) AttuneRuntime.DisposeAllWorlds();
            };
        }
    }
}
