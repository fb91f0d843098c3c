#pragma once

#include "CoreMinimal.h"
#include "Engine/DataAsset.h"
#include "GameplayTagContainer.h"
#include "UniversalStatPreset.generated.h"

USTRUCT(BlueprintType)
struct ATTUNE_API FStatValuePair
{
	GENERATED_BODY()

	FStatValuePair() = default;
	FStatValuePair(FGameplayTag InStatTag, float InValue) : StatTag(InStatTag), Value(InValue) {}

	UPROPERTY(EditAnywhere, BlueprintReadWrite, SaveGame, Category = "Stats")
	FGameplayTag StatTag;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, SaveGame, Category = "Stats")
	float Value = 0.f;
};

/** Starting values for a character, an enemy type or an item. */
UCLASS(BlueprintType)
class ATTUNE_API UUniversalStatPreset : public UDataAsset
{
	GENERATED_BODY()

public:
	/** For finding it in the editor. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Stats")
	FName PresetName;

	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Stats")
	TArray<FStatValuePair> InitialStats;
};
