#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Actor.h"
#include "UniversalGameplayCue.generated.h"

/** The look and sound of a cue. Nothing destroys it for you, so that it can fade out: call Destroy when it is done. */
UCLASS(Blueprintable, BlueprintType)
class ATTUNE_API AUniversalGameplayCue : public AActor
{
	GENERATED_BODY()

public:
	AUniversalGameplayCue();

	UFUNCTION(BlueprintNativeEvent, BlueprintCallable, Category = "Cue")
	void OnCueAdded(AActor* TargetActor);
	virtual void OnCueAdded_Implementation(AActor* TargetActor) {}

	/** Also called when the target leaves play. */
	UFUNCTION(BlueprintNativeEvent, BlueprintCallable, Category = "Cue")
	void OnCueRemoved(AActor* TargetActor);
	virtual void OnCueRemoved_Implementation(AActor* TargetActor) {}

	UFUNCTION(BlueprintNativeEvent, BlueprintCallable, Category = "Cue")
	void OnCueExecuted(AActor* TargetActor, float Magnitude);
	virtual void OnCueExecuted_Implementation(AActor* TargetActor, float Magnitude) {}

	UFUNCTION(BlueprintNativeEvent, BlueprintCallable, Category = "Cue")
	void OnCueUpdated(AActor* TargetActor, int32 NewStackCount);
	virtual void OnCueUpdated_Implementation(AActor* TargetActor, int32 NewStackCount) {}
};
