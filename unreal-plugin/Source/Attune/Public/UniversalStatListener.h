#pragma once

#include "CoreMinimal.h"
#include "GameplayTagContainer.h"
#include "Kismet/BlueprintAsyncActionBase.h"
#include "UniversalStatListener.generated.h"

class UUniversalStatListener;
class UUniversalStatsComponent;

DECLARE_DYNAMIC_MULTICAST_DELEGATE_FourParams(FOnListenedStatChangedSignature, UUniversalStatListener*, AsyncTask,
	FGameplayTag, StatTag, float, OldValue, float, NewValue);

/** Watches stats, for UI. It lives until EndTask is called or its component leaves play. */
UCLASS(BlueprintType, meta = (ExposedAsyncProxy = "Listener"))
class ATTUNE_API UUniversalStatListener : public UBlueprintAsyncActionBase
{
	GENERATED_BODY()

public:
	UPROPERTY(BlueprintAssignable, Category = "Stats")
	FOnListenedStatChangedSignature OnStatChanged;

	/** Null without a component. */
	UFUNCTION(BlueprintCallable, Category = "Stats", meta = (BlueprintInternalUseOnly = "true"))
	static UUniversalStatListener* ListenForStatChange(UUniversalStatsComponent* StatsComponent, FGameplayTag StatTag);

	UFUNCTION(BlueprintCallable, Category = "Stats", meta = (BlueprintInternalUseOnly = "true"))
	static UUniversalStatListener* ListenForStatsChange(
		UUniversalStatsComponent* StatsComponent, const TArray<FGameplayTag>& StatTags);

	UFUNCTION(BlueprintCallable, Category = "Stats")
	void EndTask();

private:
	UFUNCTION()
	void HandleStatChanged(UUniversalStatsComponent* OwningComp, FGameplayTag StatTag, float OldValue, float NewValue);

	TWeakObjectPtr<UUniversalStatsComponent> Watched;
	TArray<FGameplayTag> WatchedStats;
};
