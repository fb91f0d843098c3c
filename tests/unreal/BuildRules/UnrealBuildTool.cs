// Stands in for the part of Unreal's build tool that the plugin's Build.cs files use.
using System;
using System.Collections.Generic;

namespace UnrealBuildTool
{
    public enum UnrealTargetPlatform
    {
        Win64,
        Linux,
        LinuxArm64,
        Mac,
    }

    public class ReadOnlyTargetRules
    {
        public UnrealTargetPlatform Platform { get; internal set; }
    }

    public class BuildException : Exception
    {
        public BuildException(string format, params object[] arguments) : base(string.Format(format, arguments))
        {
        }
    }

    public class ModuleRules
    {
        public enum ModuleType
        {
            CPlusPlus,
            External,
        }

        public enum PCHUsageMode
        {
            UseExplicitOrSharedPCHs,
        }

        public ModuleType Type;
        public PCHUsageMode PCHUsage;
        public readonly List<string> PublicDependencyModuleNames = new List<string>();
        public readonly List<string> PrivateDependencyModuleNames = new List<string>();
        public readonly List<string> PublicSystemIncludePaths = new List<string>();
        public readonly List<string> PublicDefinitions = new List<string>();
        public readonly List<string> RuntimeDependencies = new List<string>();

        public ModuleRules(ReadOnlyTargetRules target)
        {
        }

        public string ModuleDirectory => System.IO.Path.Combine(Environment.CurrentDirectory, "Source/ThirdParty/AttuneLibrary");
    }
}
