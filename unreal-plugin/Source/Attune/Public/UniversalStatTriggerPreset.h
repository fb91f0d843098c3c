#pragma once

#include "CoreMinimal.h"
#include "Engine/DataAsset.h"
#include "GameplayTagContainer.h"
#include "UniversalStatTriggerPreset.generated.h"

UENUM(BlueprintType)
enum class EStatTriggerCondition : uint8
{
	LessThanOrEqual,
	GreaterThanOrEqual,
	EqualTo
};

USTRUCT(BlueprintType)
struct ATTUNE_API FStatTriggerRule
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, SaveGame, Category = "Trigger")
	FGameplayTag StatToWatch;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, SaveGame, Category = "Trigger")
	EStatTriggerCondition Condition = EStatTriggerCondition::LessThanOrEqual;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, SaveGame, Category = "Trigger")
	float Threshold = 0.f;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, SaveGame, Category = "Trigger")
	FGameplayTag EventTagToFire;
};

USTRUCT(BlueprintType)
struct ATTUNE_API FStatEventPayload
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Trigger")
	FGameplayTag TriggeringStat;

	/** A trigger's stat value, or an instant effect's change. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Trigger")
	float TriggeringValue = 0.f;
};

/** Gameplay events, each fired when its condition goes from unmet to met. */
UCLASS(BlueprintType)
class ATTUNE_API UUniversalStatTriggerPreset : public UDataAsset
{
	GENERATED_BODY()

public:
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Trigger")
	TArray<FStatTriggerRule> TriggerRules;
};
