#pragma once

#include "CoreMinimal.h"
#include "UniversalStatsComponent.h"
#include "BenchListener.generated.h"

UCLASS()
class UBenchListener : public UObject
{
	GENERATED_BODY()

public:
	UFUNCTION()
	void HandleChange(UUniversalStatsComponent* OwningComp, FGameplayTag StatTag, float OldValue, float NewValue);

	uint64 Heard = 0;
};
