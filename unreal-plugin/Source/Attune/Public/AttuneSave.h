#pragma once

#include "CoreMinimal.h"
#include "AttuneDefinitions.h"
#include "GameplayTagContainer.h"
#include "Templates/SubclassOf.h"
#include "UniversalStatClampPreset.h"
#include "UniversalStatEffect.h"
#include "UniversalStatPreset.h"
#include "UniversalStatTriggerPreset.h"
#include "AttuneSave.generated.h"

/** What a component's presets say, by value: a preset that was made at run time cannot be found again. */
USTRUCT()
struct ATTUNE_API FAttunePresetSet
{
	GENERATED_BODY()

	/** Its name as a runtime profile. */
	UPROPERTY(SaveGame)
	FName Profile;

	UPROPERTY(SaveGame)
	TArray<FStatValuePair> Values;

	UPROPERTY(SaveGame)
	TMap<FGameplayTag, FStatClampRule> Clamps;

	UPROPERTY(SaveGame)
	TArray<FStatTriggerRule> Triggers;
};

/** What a world has made definitions from. A save names its definitions, so loading one makes these again first. */
USTRUCT()
struct ATTUNE_API FAttuneContent
{
	GENERATED_BODY()

	UPROPERTY(SaveGame)
	TArray<TObjectPtr<UAttuneDefinitions>> Definitions;

	UPROPERTY(SaveGame)
	TArray<FName> Stats;

	UPROPERTY(SaveGame)
	TArray<FAttunePresetSet> PresetSets;

	UPROPERTY(SaveGame)
	TArray<TSubclassOf<UUniversalStatEffect>> EffectClasses;
};

/** One component with its effects, stacks, timers and cooldowns. Keep it in a SaveGame object. */
USTRUCT(BlueprintType)
struct ATTUNE_API FAttuneSave
{
	GENERATED_BODY()

	UPROPERTY(SaveGame)
	TArray<uint8> Bytes;

	UPROPERTY(SaveGame)
	FAttuneContent Content;
};

/** Every component of a world, with who applied what to whom, and the random state. */
USTRUCT(BlueprintType)
struct ATTUNE_API FAttuneWorldSave
{
	GENERATED_BODY()

	UPROPERTY(SaveGame)
	FAttuneSave State;

	/** Each component's runtime actor, by its save id. */
	UPROPERTY(SaveGame)
	TMap<FString, int64> Actors;
};
