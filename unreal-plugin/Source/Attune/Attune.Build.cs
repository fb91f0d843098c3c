using UnrealBuildTool;

public class Attune : ModuleRules
{
	public Attune(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;
		PublicDependencyModuleNames.AddRange(new[] { "Core", "CoreUObject", "Engine", "GameplayTags", "AttuneLibrary" });
		PrivateDependencyModuleNames.AddRange(new[] { "Niagara", "Projects" });
	}
}
