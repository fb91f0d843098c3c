using UnrealBuildTool;

public class AttuneTests : ModuleRules
{
	public AttuneTests(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;
		PublicDependencyModuleNames.AddRange(
			new[] { "Core", "CoreUObject", "Engine", "GameplayTags", "Attune", "AttuneShowcase" });
	}
}
