#pragma once

#include "CoreMinimal.h"
#include "Engine/DataAsset.h"
#include "GameplayTagContainer.h"
#include "UniversalStatClampPreset.generated.h"

USTRUCT(BlueprintType)
struct ATTUNE_API FStatClampRule
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, SaveGame, Category = "Clamp")
	bool bEnabled = true;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, SaveGame, Category = "Clamp")
	bool bHasMinimum = false;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, SaveGame, Category = "Clamp", meta = (EditCondition = "bHasMinimum"))
	float MinValue = 0.f;

	/** The maximum follows another stat, and the absolute one is ignored. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, SaveGame, Category = "Clamp")
	bool bMaxBoundToAnotherStat = false;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, SaveGame, Category = "Clamp",
		meta = (EditCondition = "bMaxBoundToAnotherStat"))
	FGameplayTag MaxBoundaryStatTag;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, SaveGame, Category = "Clamp")
	bool bHasAbsoluteMax = false;

	UPROPERTY(
		EditAnywhere, BlueprintReadWrite, SaveGame, Category = "Clamp", meta = (EditCondition = "bHasAbsoluteMax"))
	float AbsoluteMaxValue = 100.f;

	/** Logs each write that the rule holds back, to LogAttune at Verbose. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, SaveGame, Category = "Clamp")
	bool bLogClampEvents = false;
};

/** The range of each stat. */
UCLASS(BlueprintType)
class ATTUNE_API UUniversalStatClampPreset : public UDataAsset
{
	GENERATED_BODY()

public:
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Clamp")
	TMap<FGameplayTag, FStatClampRule> StatClampRules;
};
