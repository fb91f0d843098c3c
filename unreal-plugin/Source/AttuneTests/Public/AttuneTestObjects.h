// Actors, components and effects that a test sets up, and that record what happens to them.
#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Actor.h"
#include "UniversalCueComponent.h"
#include "UniversalStatListener.h"
#include "UniversalStatsComponent.h"
#include "AttuneTestObjects.generated.h"

UCLASS(HideDropdown)
class ATTUNETESTS_API UAttuneTestStats : public UUniversalStatsComponent
{
	GENERATED_BODY()

public:
	virtual float PreStatChange_Implementation(FGameplayTag StatTag, float AttemptedValue) override;

	TFunction<float(FGameplayTag, float)> Hook;
};

/** Each test fills in the class defaults before its world first reads them. */
UCLASS(HideDropdown)
class ATTUNETESTS_API UAttuneTestEffect : public UUniversalStatEffect
{
	GENERATED_BODY()

public:
	virtual float CalculateModifierMagnitude_Implementation(UUniversalStatsComponent* TargetComponent,
		AActor* Instigator, float EffectLevel, FGameplayTag StatTag, float BaseMagnitude) const override;

	operator FUniversalEffectSpec() const { return FUniversalEffectSpec(GetClass()); }

	/** Takes the instigator, the level and the listed magnitude. */
	TFunction<float(AActor*, float, float)> Hook;
};

UCLASS(HideDropdown)
class ATTUNETESTS_API UAttuneTestChildEffect : public UAttuneTestEffect
{
	GENERATED_BODY()
};

/** Writes each call into its target's log. */
UCLASS(HideDropdown, NotPlaceable)
class ATTUNETESTS_API AAttuneTestCue : public AUniversalGameplayCue
{
	GENERATED_BODY()

public:
	virtual void OnCueAdded_Implementation(AActor* TargetActor) override;
	virtual void OnCueUpdated_Implementation(AActor* TargetActor, int32 NewStackCount) override;
	virtual void OnCueRemoved_Implementation(AActor* TargetActor) override;
	virtual void OnCueExecuted_Implementation(AActor* TargetActor, float Magnitude) override;
};

UCLASS(HideDropdown, NotPlaceable)
class ATTUNETESTS_API AAttuneTestActor : public AActor
{
	GENERATED_BODY()

public:
	AAttuneTestActor();

	void AddStats(TSubclassOf<UUniversalStatsComponent> StatsClass);

	/** Binds the stats' delegates, or those with a bit in the mask, in the order of the Record functions. */
	void Listen(int32 Mask = -1);
	void StopListening();

	/** Adds a cue component that plays a test cue for every cue tag. */
	void AddCues();

	void Record(const FString& Entry);

	/** The entries since the last call, such as `Health 100>70, +State.Poisoned`. */
	FString TakeLog() { return MoveTemp(Log); }

	UFUNCTION()
	void RecordListener(UUniversalStatListener* Listener, FGameplayTag StatTag, float OldValue, float NewValue);

	UPROPERTY()
	TObjectPtr<UUniversalStatsComponent> Stats = nullptr;

	UPROPERTY()
	TObjectPtr<UUniversalCueComponent> Cues = nullptr;

	/** These run inside the next delegate, and inside each. */
	TFunction<void()> OnNextEntry;
	TFunction<void()> OnEveryEntry;

private:
	UFUNCTION()
	void RecordChange(UUniversalStatsComponent* OwningComp, FGameplayTag StatTag, float OldValue, float NewValue);

	UFUNCTION()
	void RecordEvent(UUniversalStatsComponent* OwningComp, FGameplayTag EventTag, FStatEventPayload Payload);

	UFUNCTION()
	void RecordGranted(UUniversalStatsComponent* OwningComp, FGameplayTag Tag);

	UFUNCTION()
	void RecordRemoved(UUniversalStatsComponent* OwningComp, FGameplayTag Tag);

	UFUNCTION()
	void RecordUpdated(UUniversalStatsComponent* OwningComp, FGameplayTag Tag, int32 NewStackCount);

	UFUNCTION()
	void RecordDamage(
		UUniversalStatsComponent* OwningComp, AActor* Attacker, FGameplayTag DamageTag, float Dealt, bool bKilled);

	UFUNCTION()
	void RecordStarted(UUniversalStatsComponent* OwningComp, FName Ability, AActor* AbilityTarget);

	UFUNCTION()
	void RecordEnded(UUniversalStatsComponent* OwningComp, FName Ability, bool bCancelled);

	FString Log;
};
