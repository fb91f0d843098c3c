using UnrealBuildTool;

// Tests that drive the stand-ins themselves: the network, garbage collection, travel and Blueprint classes.
public class EngineCases : ModuleRules
{
	public EngineCases(ReadOnlyTargetRules Target) : base(Target)
	{
		PrivateDependencyModuleNames.AddRange(new[] { "AttuneTests", "Niagara", "Runtime" });
	}
}
