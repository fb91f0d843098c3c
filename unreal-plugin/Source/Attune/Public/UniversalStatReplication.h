#pragma once

#include "CoreMinimal.h"
#include "GameplayTagContainer.h"
#include "UniversalStatTriggerPreset.h"
#include "UniversalStatReplication.generated.h"

USTRUCT(BlueprintType)
struct ATTUNE_API FUniversalStatEntry
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Stats")
	FGameplayTag StatTag;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Stats")
	float Value = 0.f;
};

USTRUCT()
struct ATTUNE_API FUniversalCueEntry
{
	GENERATED_BODY()

	UPROPERTY()
	FGameplayTag Tag;

	UPROPERTY()
	int32 Stacks = 0;
};

USTRUCT()
struct ATTUNE_API FUniversalTimerEntry
{
	GENERATED_BODY()

	UPROPERTY()
	FGameplayTag Tag;

	/** On the server's clock, so that a running timer sends nothing. */
	UPROPERTY()
	double EndSeconds = 0.0;
};

/** One property, because the engine gives no order between two. */
USTRUCT()
struct ATTUNE_API FUniversalTagState
{
	GENERATED_BODY()

	UPROPERTY()
	TArray<FGameplayTag> ActiveTags;

	UPROPERTY()
	TArray<FUniversalCueEntry> Cues;

	UPROPERTY()
	TArray<FUniversalTimerEntry> Timers;
};

USTRUCT()
struct ATTUNE_API FUniversalEventEntry
{
	GENERATED_BODY()

	UPROPERTY()
	FGameplayTag EventTag;

	UPROPERTY()
	FStatEventPayload Payload;
};
