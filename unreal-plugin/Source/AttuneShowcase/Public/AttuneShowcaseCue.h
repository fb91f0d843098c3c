#pragma once

#include "CoreMinimal.h"
#include "UniversalGameplayCue.h"
#include "AttuneShowcaseCue.generated.h"

/** A debug sphere, so that the showcase needs no assets. It grows with stacks or damage, and shrinks away. */
UCLASS()
class ATTUNESHOWCASE_API AAttuneShowcaseCue : public AUniversalGameplayCue
{
	GENERATED_BODY()

public:
	AAttuneShowcaseCue();

	virtual void OnCueAdded_Implementation(AActor* TargetActor) override;
	virtual void OnCueUpdated_Implementation(AActor* TargetActor, int32 NewStackCount) override;
	virtual void OnCueRemoved_Implementation(AActor* TargetActor) override;
	virtual void OnCueExecuted_Implementation(AActor* TargetActor, float Magnitude) override;
	virtual void Tick(float DeltaSeconds) override;

	UPROPERTY(Transient, BlueprintReadOnly, Category = "Showcase")
	float Radius = 0.f;

private:
	void FadeOut();

	float ShrinkPerSecond = 0.f;
	bool bBurst = false;
};
