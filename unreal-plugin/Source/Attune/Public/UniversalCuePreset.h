#pragma once

#include "CoreMinimal.h"
#include "Engine/DataAsset.h"
#include "GameplayTagContainer.h"
#include "Templates/SubclassOf.h"
#include "UniversalGameplayCue.h"
#include "UniversalCuePreset.generated.h"

class UNiagaraSystem;
class USoundBase;

/** Whichever of the three are set are played. */
USTRUCT(BlueprintType)
struct ATTUNE_API FInstantCueInfo
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Cue")
	FGameplayTag TriggerTag;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Cue")
	TSubclassOf<AUniversalGameplayCue> CueClass;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Cue")
	TObjectPtr<UNiagaraSystem> ParticleEffect = nullptr;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Cue")
	TObjectPtr<USoundBase> SoundEffect = nullptr;
};

USTRUCT(BlueprintType)
struct ATTUNE_API FLoopingCueInfo
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Cue")
	FGameplayTag TriggerTag;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Cue")
	TSubclassOf<AUniversalGameplayCue> CueClass;
};

/** What is seen and heard for each tag. A tag with no entry uses its nearest parent's. */
UCLASS(BlueprintType)
class ATTUNE_API UUniversalCuePreset : public UDataAsset
{
	GENERATED_BODY()

public:
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Cue")
	TArray<FInstantCueInfo> InstantCues;

	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Cue")
	TArray<FLoopingCueInfo> LoopingCues;
};
