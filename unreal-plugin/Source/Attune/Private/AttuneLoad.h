#pragma once

#include "CoreMinimal.h"
#include "AttuneActor.h"
#include "AttuneSave.h"

/** Saving and loading, for one component or for a world. */
class FAttuneLoad
{
public:
	static bool SaveComponent(const FAttuneActor& Actor, FAttuneSave& OutSave, FString& OutError);
	static bool LoadComponent(UUniversalStatsComponent& Target, const FAttuneSave& Save, FString& OutError);
	static bool SaveWorld(FAttuneRuntime& Runtime, FAttuneWorldSave& OutSave, FString& OutError);
	static bool LoadWorld(FAttuneRuntime& Runtime, const FAttuneWorldSave& Save, FString& OutError);

private:
	/** One component's part in a world load. */
	struct FPart
	{
		UUniversalStatsComponent* Component;

		/** The actor that it takes, if the save has one for it. */
		attune::Actor Saved;
		attune::Bytes StateBefore;
	};

	static bool MapBySaveId(
		FAttuneRuntime& Runtime, TMap<FString, UUniversalStatsComponent*>& OutComponents, FString& OutError);
	static attune::Status ReplaceWorld(
		FAttuneRuntime& Runtime, const FAttuneSave& Save, const std::vector<FPart>& Parts);
	static void Rebind(FAttuneRuntime& Runtime, const FPart& Part);
	static std::vector<attune::Event> FindDifferences(FAttuneRuntime& Runtime, const std::vector<FPart>& Parts);

	/** The presets may have been edited since the save. Their new stats, clamps and triggers count. */
	static void AdoptPresets(const UUniversalStatsComponent& Component, attune::Actor Actor);
	static void AdoptBaseTags(UUniversalStatsComponent& Component);
};
