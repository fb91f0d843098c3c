using UnrealBuildTool;

public class Bench : ModuleRules
{
	public Bench(ReadOnlyTargetRules Target) : base(Target)
	{
		PrivateDependencyModuleNames.AddRange(new[] { "AttuneTests", "Runtime" });
	}
}
