// Run in a plugin's folder. Prints what the library's module would stage for each platform, or why it cannot.
using System;
using System.IO;
using System.Linq;
using UnrealBuildTool;

internal static class Program
{
    private static void Main()
    {
        foreach (UnrealTargetPlatform platform in Enum.GetValues(typeof(UnrealTargetPlatform)))
        {
            try
            {
                var rules = new AttuneLibrary(new ReadOnlyTargetRules { Platform = platform });
                string staged = Path.GetFileName(rules.RuntimeDependencies.Single());
                Console.WriteLine($"{platform} stages {staged} with {rules.PublicDefinitions.Single()}");
            }
            catch (BuildException error)
            {
                Console.WriteLine($"{platform} fails: {error.Message}");
            }
        }
    }
}
