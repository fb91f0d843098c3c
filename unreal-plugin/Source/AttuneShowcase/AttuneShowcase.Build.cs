using UnrealBuildTool;

public class AttuneShowcase : ModuleRules
{
	public AttuneShowcase(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;
		PublicDependencyModuleNames.AddRange(new[] { "Core", "CoreUObject", "Engine", "GameplayTags", "Attune" });
	}
}
