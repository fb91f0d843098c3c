#pragma once

#include "CoreMinimal.h"
#include "AttuneLog.h"
#include "AttuneSave.h"
#include "Components/ActorComponent.h"
#include "GameplayTagContainer.h"
#include "Templates/SubclassOf.h"
#include "UniversalEffectSpec.h"
#include "UniversalStatReplication.h"
#include "UniversalStatsComponent.generated.h"

class FAttuneRuntime;
class UUniversalStatListener;
class UUniversalStatsComponent;

UENUM(BlueprintType)
enum class EStatAdjustmentType : uint8
{
	/** 80/100 becomes 96/120. */
	Proportional,
	/** 80/100 becomes 100/120. */
	Delta
};

DECLARE_DYNAMIC_MULTICAST_DELEGATE_FourParams(FOnStatChangedSignature, UUniversalStatsComponent*, OwningComp,
	FGameplayTag, StatTag, float, OldValue, float, NewValue);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_ThreeParams(FOnGameplayEventSignature, UUniversalStatsComponent*, OwningComp,
	FGameplayTag, EventTag, FStatEventPayload, Payload);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(
	FOnTagChangedSignature, UUniversalStatsComponent*, OwningComp, FGameplayTag, Tag);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_ThreeParams(
	FOnTagUpdatedSignature, UUniversalStatsComponent*, OwningComp, FGameplayTag, Tag, int32, NewStackCount);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_FiveParams(FOnAttuneDamageSignature, UUniversalStatsComponent*, OwningComp, AActor*,
	Attacker, FGameplayTag, DamageTag, float, Dealt, bool, bKilled);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_ThreeParams(
	FOnAttuneAbilityStartedSignature, UUniversalStatsComponent*, OwningComp, FName, Ability, AActor*, AbilityTarget);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_ThreeParams(
	FOnAttuneAbilityEndedSignature, UUniversalStatsComponent*, OwningComp, FName, Ability, bool, bCancelled);

/**
 * An actor's stats, effects and tags. Writes do nothing without authority, and a stat that the component lacks reads
 * 0 and ignores writes. UAttuneBlueprintLibrary adds abilities, damage and JSON effects. Game thread only.
 */
UCLASS(Blueprintable, ClassGroup = (Attune), meta = (BlueprintSpawnableComponent))
class ATTUNE_API UUniversalStatsComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	UUniversalStatsComponent();

	/** For the same stat, a later preset wins. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Stats")
	TArray<TObjectPtr<UUniversalStatPreset>> StatPresets;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Stats")
	TObjectPtr<UUniversalStatClampPreset> ClampPreset = nullptr;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Stats")
	TObjectPtr<UUniversalStatTriggerPreset> TriggerPreset = nullptr;

	/** Innate and loose tags. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, BlueprintSetter = SetBaseTags, Category = "Stats")
	FGameplayTagContainer BaseTags;

	/** Loaded once in each world, before the presets. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Attune")
	TArray<TObjectPtr<UAttuneDefinitions>> AttuneDefinitions;

	/** A JSON profile to start from, in place of the three kinds of preset. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Attune")
	FName AttuneProfile;

	/** Identifies the component in a world save. Without one its path does, which suits actors placed in a level. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Attune")
	FName AttuneSaveId;

	UPROPERTY(BlueprintAssignable, Category = "Stats|Events")
	FOnStatChangedSignature OnStatChanged;

	/** Triggers and instant cues, where the component has authority. */
	UPROPERTY(BlueprintAssignable, Category = "Stats|Events")
	FOnGameplayEventSignature OnGameplayEvent;

	/** The same events on clients. They are sent unreliably, so use them only for show. */
	UPROPERTY(BlueprintAssignable, Category = "Stats|Events")
	FOnGameplayEventSignature OnRemoteGameplayEvent;

	UPROPERTY(BlueprintAssignable, Category = "Stats|Events")
	FOnTagChangedSignature OnTagGranted;

	UPROPERTY(BlueprintAssignable, Category = "Stats|Events")
	FOnTagChangedSignature OnTagRemoved;

	/** For the cue tags of an effect that is refreshed, or gains or loses a stack. */
	UPROPERTY(BlueprintAssignable, Category = "Stats|Events")
	FOnTagUpdatedSignature OnTagUpdated;

	UPROPERTY(BlueprintAssignable, Category = "Attune|Events")
	FOnAttuneDamageSignature OnDamageTaken;

	UPROPERTY(BlueprintAssignable, Category = "Attune|Events")
	FOnAttuneAbilityStartedSignature OnAbilityStarted;

	UPROPERTY(BlueprintAssignable, Category = "Attune|Events")
	FOnAttuneAbilityEndedSignature OnAbilityEnded;

	/** Takes the values, clamps and triggers of the presets. BeginPlay calls it. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Stats")
	void InitializeFromPresets();

	/** Does nothing to a stat that exists. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Stats")
	void AddStat(FGameplayTag StatTag, float InitialValue);

	UFUNCTION(BlueprintPure, Category = "Stats")
	float GetStatValue(FGameplayTag StatTag) const;

	UFUNCTION(BlueprintPure, Category = "Stats")
	bool HasStat(FGameplayTag StatTag) const;

	UFUNCTION(BlueprintPure, Category = "Stats")
	TMap<FGameplayTag, float> GetAllCurrentStats() const;

	/** Clamps, but skips PreStatChange. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Stats")
	void SetStatValue(FGameplayTag StatTag, float NewValue);

	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Stats")
	void ModifyStat(FGameplayTag StatTag, float DeltaValue);

	/** Sets the max stat, and moves the affected one with it. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Stats")
	void AdjustStatForMaxChange(
		FGameplayTag AffectedStatTag, FGameplayTag MaxStatTag, float NewMaxValue, EStatAdjustmentType AdjustmentType);

	/** May replace a new value before it is clamped. Writes made here happen right after the one that called it. */
	UFUNCTION(BlueprintNativeEvent, BlueprintCallable, Category = "Stats")
	float PreStatChange(FGameplayTag StatTag, float AttemptedValue);
	virtual float PreStatChange_Implementation(FGameplayTag StatTag, float AttemptedValue);

	/** Matches base and granted tags, and their parents. */
	UFUNCTION(BlueprintPure, Category = "Stats|Tags")
	bool HasActiveTag(FGameplayTag TagToCheck) const;

	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Stats|Tags")
	void AddLooseTag(FGameplayTag TagToAdd);

	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Stats|Tags")
	void RemoveLooseTag(FGameplayTag TagToRemove);

	UFUNCTION(BlueprintSetter, Category = "Stats|Tags")
	void SetBaseTags(const FGameplayTagContainer& NewTags);

	UFUNCTION(BlueprintPure, Category = "Stats|Tags")
	FGameplayTagContainer GetAllActiveTags() const;

	/** Every active and cue tag, with its stack count. */
	UFUNCTION(BlueprintPure, Category = "Stats|Tags")
	TMap<FGameplayTag, int32> GetTagStacks() const;

	/** The handle is invalid for an instant or a refused effect, and the existing one for a stack or a refresh. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Stats|Effects")
	FGuid ApplyEffectToSelf(const FUniversalEffectSpec& EffectSpec);

	/** False if the effect has ended or is not this component's. -1 removes every stack. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Stats|Effects")
	bool RemoveEffectByHandle(FGuid EffectHandle, int32 StacksToRemove = -1);

	/** Matches asset tags and granted tags. Returns the number of effects touched. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Stats|Effects")
	int32 RemoveEffectsWithTag(FGameplayTag TagToRemove, int32 StacksToRemove = -1);

	/** Matches subclasses too. Returns the number of effects touched. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Stats|Effects")
	int32 RemoveEffectsByClass(TSubclassOf<UUniversalStatEffect> EffectClassToRemove, int32 StacksToRemove = -1);

	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Stats|Effects")
	void ClearAllEffects();

	/** The most seconds left among the timed effects with this asset tag or granted tag. */
	UFUNCTION(BlueprintPure, Category = "Stats|Effects")
	float GetTimeRemainingForTag(FGameplayTag Tag) const;

	/** The magnitude that the class lists for a stat, before any hook. */
	UFUNCTION(BlueprintPure, Category = "Stats|Effects")
	static float GetEffectModifierMagnitude(TSubclassOf<UUniversalStatEffect> EffectClass, FGameplayTag StatTag);

	/** False if a negative modifier exceeds its stat. */
	UFUNCTION(BlueprintPure, Category = "Stats|Effects")
	bool CanAffordEffect(TSubclassOf<UUniversalStatEffect> EffectClass) const;

	/** Values alone: timed modifiers are left out, and infinite ones kept. */
	UFUNCTION(BlueprintPure, Category = "Stats|Save")
	TMap<FGameplayTag, float> GetStatsForSave() const;

	/** Changes and announces the stats that it names, and fires no trigger. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Stats|Save")
	void RestoreStatsFromSave(const TMap<FGameplayTag, float>& SavedStats);

	/** Saves everything, running effects included. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Stats|Save")
	bool SaveState(FAttuneSave& OutSave);

	/** Replaces everything, and announces what differs. A refused save changes nothing, and the log says why. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Stats|Save")
	bool LoadState(const FAttuneSave& Save);

	/** Whether the runtime has to call PreStatChange. */
	bool UsesPreStatChange() const;

	virtual void BeginPlay() override;
	virtual void EndPlay(const EEndPlayReason::Type EndPlayReason) override;
	virtual void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const override;

protected:
	virtual void OnRegister() override;
	virtual void OnUnregister() override;

	UFUNCTION()
	void OnRep_Stats();

	UFUNCTION()
	void OnRep_ActiveTags();

	UPROPERTY(Transient, ReplicatedUsing = OnRep_Stats)
	TArray<FUniversalStatEntry> ReplicatedStats;

	UPROPERTY(Transient, ReplicatedUsing = OnRep_ActiveTags)
	FUniversalTagState ReplicatedTags;

	/** Reflection cannot see a C++ override. A C++ subclass without one clears this to skip the call. */
	bool bMayOverrideHookInCpp = true;

private:
	friend class FAttuneActor;
	friend class FAttuneLoad;
	friend class FAttuneRuntime;
	friend class UUniversalStatListener;

	UFUNCTION(NetMulticast, Unreliable)
	void MulticastGameplayEvents(const TArray<FUniversalEventEntry>& Events);

	/** Makes the runtime actor, if there is none yet and the component is in a game world. */
	bool Join();
	void Leave();
	void PackForTravel();
	void UnpackAfterTravel();

	bool UsesPresets() const;
	FAttunePresetSet ReadPresets() const;

	/** Whether a delegate that the runtime's events raise is bound. */
	bool HasListeners() const
	{
		return OnStatChanged.IsBound() || OnGameplayEvent.IsBound() || OnTagGranted.IsBound() ||
			OnTagRemoved.IsBound() || OnTagUpdated.IsBound() || OnDamageTaken.IsBound() || OnAbilityStarted.IsBound() ||
			OnAbilityEnded.IsBound();
	}

	/** Passes on changes made straight to the BaseTags property. */
	void SyncBaseTags()
	{
		if (BaseTags.Num() > 0 || SyncedBaseTags.Num() > 0)
		{
			SyncEachBaseTag();
		}
	}
	void SyncEachBaseTag();

	void QueueRemoteEvent(const FUniversalEventEntry& Event);
	void MarkForReplication(bool bTags);
	void FlushReplication();

	/** Fills OutStats with the present values. False if ReplicatedStats has them already. */
	bool GatherStats(TArray<FUniversalStatEntry>& OutStats) const;

	void GatherTags();
	float GetReplicatedTimeRemaining(FGameplayTag Tag) const;

	UPROPERTY(Transient)
	TArray<TObjectPtr<UUniversalStatListener>> Listeners;

	UPROPERTY(Transient)
	FAttuneSave TravelSave;

	TMap<FGameplayTag, float> TravelStats;
	TSharedPtr<FAttuneRuntime> Runtime;
	uint64 RuntimeActor = 0;
	FGameplayTagContainer SyncedBaseTags;
	TArray<FUniversalEventEntry> UnsentEvents;
	bool bLoadedBeforePlay = false;
	bool bEndedPlay = false;
	bool bTravelling = false;
	bool bAwaitingFlush = false;
	bool bTagsChanged = false;
};
