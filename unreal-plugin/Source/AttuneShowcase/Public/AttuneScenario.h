#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Actor.h"
#include "UniversalCueComponent.h"
#include "UniversalStatsComponent.h"
#include "AttuneScenario.generated.h"

/** Health stays at 1 or more while the immortal tag is held. */
UCLASS()
class ATTUNESHOWCASE_API UAttuneShowcaseStats : public UUniversalStatsComponent
{
	GENERATED_BODY()

public:
	virtual float PreStatChange_Implementation(FGameplayTag StatTag, float AttemptedValue) override;
};

/** A character that acts out one scenario in a loop, and shows its stats above itself. */
UCLASS(Abstract)
class ATTUNESHOWCASE_API AAttuneScenario : public AActor
{
	GENERATED_BODY()

public:
	AAttuneScenario();

	virtual void Tick(float DeltaSeconds) override;

	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Showcase")
	TObjectPtr<UUniversalStatsComponent> Stats = nullptr;

	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Showcase")
	TObjectPtr<UUniversalCueComponent> Cues = nullptr;

	UPROPERTY(Transient, BlueprintReadOnly, Category = "Showcase")
	int32 Deaths = 0;

protected:
	virtual void BeginPlay() override;

	/** Called on the server once a second. Second 0 starts a round, with fresh stats. */
	virtual void Act(int32 Second) {}

	void Apply(TSubclassOf<UUniversalStatEffect> EffectClass, float EffectLevel = 1.f);

	FString Title;

private:
	UFUNCTION()
	void CountDeath(UUniversalStatsComponent* OwningComp, FGameplayTag EventTag, FStatEventPayload Payload);

	void MakePresets();
	void DrawLabel() const;

	float UntilNextAct = 0.f;
	int32 NextSecond = 0;
};
