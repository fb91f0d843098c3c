#pragma once

#include "CoreMinimal.h"
#include "AttuneTypes.h"
#include "GameplayTagContainer.h"
#include "Kismet/BlueprintFunctionLibrary.h"
#include "AttuneBlueprintLibrary.generated.h"

class AActor;
class UUniversalStatsComponent;

/** The rest of the runtime, for one component. Effects and abilities go by their names in JSON. */
UCLASS()
class ATTUNE_API UAttuneBlueprintLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** Formulas read Values by name. */
	UFUNCTION(BlueprintCallable, Category = "Attune|Effects", meta = (AutoCreateRefTerm = "Values"))
	static EAttuneOutcome ApplyNamedEffect(UUniversalStatsComponent* Stats, FName Effect,
		const TMap<FName, float>& Values, FGuid& OutHandle, AActor* Source = nullptr, float Level = 1.f);

	UFUNCTION(BlueprintCallable, Category = "Attune|Effects")
	static int32 RemoveNamedEffect(UUniversalStatsComponent* Stats, FName Effect, int32 StacksToRemove = -1);

	/** Empty without authority, since effects are not replicated. */
	UFUNCTION(BlueprintPure, Category = "Attune|Effects")
	static TArray<FAttuneActiveEffect> GetActiveEffects(const UUniversalStatsComponent* Stats);

	/** A lasting modifier with no effect class. Seconds of 0 or less means until it is removed. */
	UFUNCTION(BlueprintCallable, Category = "Attune|Effects")
	static FGuid AddModifier(UUniversalStatsComponent* Stats, FGameplayTag StatTag, EAttuneOperation Operation,
		float Magnitude, float Seconds);

	/** Refuses effects whose asset tag is this one or under it. */
	UFUNCTION(BlueprintCallable, Category = "Attune|Effects")
	static void SetImmunity(UUniversalStatsComponent* Stats, FGameplayTag AssetTag, bool bImmune);

	/** Raises OnGameplayEvent, and sets off procs. */
	UFUNCTION(BlueprintCallable, Category = "Attune|Effects")
	static void SendGameplayEvent(
		UUniversalStatsComponent* Stats, FGameplayTag EventTag, AActor* Other = nullptr, float Value = 0.f);

	/** Sends a hit through the world's damage pipeline. */
	UFUNCTION(BlueprintCallable, Category = "Attune|Damage", meta = (AutoCreateRefTerm = "DamageTags"))
	static FAttuneDamageResult DealDamage(UUniversalStatsComponent* Stats, float Amount,
		const FGameplayTagContainer& DamageTags, AActor* Source = nullptr);

	UFUNCTION(BlueprintCallable, Category = "Attune|Abilities")
	static void SetAbilityGranted(UUniversalStatsComponent* Stats, FName Ability, bool bGranted = true);

	/** What ActivateAbility would answer. */
	UFUNCTION(BlueprintPure, Category = "Attune|Abilities")
	static EAttuneOutcome CheckAbility(
		UUniversalStatsComponent* Stats, FName Ability, UUniversalStatsComponent* AbilityTarget = nullptr);

	UFUNCTION(BlueprintCallable, Category = "Attune|Abilities", meta = (AutoCreateRefTerm = "Values"))
	static EAttuneOutcome ActivateAbility(UUniversalStatsComponent* Stats, FName Ability,
		const TMap<FName, float>& Values, UUniversalStatsComponent* AbilityTarget = nullptr, float Level = 1.f);

	/** Cancels the casts and channels with this name or tag, or all of them for None. Returns how many. */
	UFUNCTION(BlueprintCallable, Category = "Attune|Abilities")
	static int32 CancelAbilities(UUniversalStatsComponent* Stats, FName AbilityOrTag);

	UFUNCTION(BlueprintPure, Category = "Attune|Abilities")
	static FAttuneAbilityState GetAbilityState(const UUniversalStatsComponent* Stats, FName Ability);

	/** Why a stat has its value: its base, each modifier with its source, the caps and the result. */
	UFUNCTION(BlueprintPure, Category = "Attune|Explain")
	static TArray<FAttuneExplainLine> ExplainStat(const UUniversalStatsComponent* Stats, FGameplayTag StatTag);

	UFUNCTION(BlueprintPure, Category = "Attune|Explain")
	static FString ExplainStatAsText(const UUniversalStatsComponent* Stats, FGameplayTag StatTag);
};
