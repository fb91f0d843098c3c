using UnrealBuildTool;

// Plays the quick start of docs/unreal.md, whose code blocks make up the module MyGame.
public class QuickStart : ModuleRules
{
	public QuickStart(ReadOnlyTargetRules Target) : base(Target)
	{
		PrivateDependencyModuleNames.AddRange(new[] { "AttuneTests", "MyGame" });
	}
}
