#pragma once

#include "CoreMinimal.h"
#include "Components/ActorComponent.h"
#include "GameplayTagContainer.h"
#include "Templates/SubclassOf.h"
#include "UniversalCuePreset.h"
#include "UniversalGameplayCue.h"
#include "UniversalStatTriggerPreset.h"
#include "UniversalCueComponent.generated.h"

class UUniversalStatsComponent;

/** Plays cues for the stats component on the same actor, everywhere but on a dedicated server. */
UCLASS(Blueprintable, ClassGroup = (Attune), meta = (BlueprintSpawnableComponent))
class ATTUNE_API UUniversalCueComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Cue")
	TObjectPtr<UUniversalCuePreset> CuePreset = nullptr;

	UPROPERTY(Transient, BlueprintReadOnly, Category = "Cue")
	TMap<FGameplayTag, TObjectPtr<AUniversalGameplayCue>> ActiveLoopingCues;

	virtual void BeginPlay() override;
	virtual void EndPlay(const EEndPlayReason::Type EndPlayReason) override;

protected:
	UFUNCTION()
	virtual void HandleGameplayEvent(
		UUniversalStatsComponent* OwningComp, FGameplayTag EventTag, FStatEventPayload Payload);

	UFUNCTION()
	virtual void HandleTagGranted(UUniversalStatsComponent* OwningComp, FGameplayTag Tag);

	UFUNCTION()
	virtual void HandleTagRemoved(UUniversalStatsComponent* OwningComp, FGameplayTag Tag);

	UFUNCTION()
	virtual void HandleTagUpdated(UUniversalStatsComponent* OwningComp, FGameplayTag Tag, int32 NewStackCount);

private:
	AUniversalGameplayCue* SpawnCue(TSubclassOf<AUniversalGameplayCue> CueClass) const;

	UPROPERTY(Transient)
	TObjectPtr<UUniversalStatsComponent> Stats = nullptr;
};
