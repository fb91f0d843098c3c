#pragma once

#include "CoreMinimal.h"
#include "AttuneRuntime.h"
#include "AttuneSave.h"

/**
 * Saving, and one load. A load may hand a component another runtime actor, so the runtime's own events would describe
 * the wrong thing. They are muted, and each component announces what differs for it.
 */
class FAttuneLoad
{
public:
	static bool SaveComponent(const FAttuneActor& Actor, FAttuneSave& OutSave, FString& OutError);
	static bool LoadComponent(UUniversalStatsComponent& Target, const FAttuneSave& Save, FString& OutError);
	static bool SaveWorld(FAttuneRuntime& Runtime, FAttuneWorldSave& OutSave, FString& OutError);
	static bool LoadWorld(FAttuneRuntime& Runtime, const FAttuneWorldSave& Save, FString& OutError);

private:
	explicit FAttuneLoad(UUniversalStatsComponent& InComponent);

	static bool MapBySaveId(
		FAttuneRuntime& Runtime, TMap<FString, UUniversalStatsComponent*>& OutComponents, FString& OutError);
	void Rebind(FAttuneRuntime& Runtime);

	/** The presets may have been edited since the save. Their new stats, clamps and triggers count. */
	void AdoptPresets() const;
	void AdoptBaseTags() const;
	void Announce() const;

	UUniversalStatsComponent* Component;
	TMap<FGameplayTag, float> StatsBefore;
	TMap<FGameplayTag, int32> TagsBefore;

	/** In a world load: the saved actor that the component takes, or else its own state to carry across. */
	attune::Actor SavedActor{};
	attune::Bytes OwnState;
};
