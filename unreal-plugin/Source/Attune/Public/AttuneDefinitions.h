#pragma once

#include "CoreMinimal.h"
#include "Engine/DataAsset.h"
#include "AttuneDefinitions.generated.h"

/** JSON definitions as an asset, so that they are cooked with whatever refers to them. */
UCLASS(BlueprintType)
class ATTUNE_API UAttuneDefinitions : public UDataAsset
{
	GENERATED_BODY()

public:
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Attune", meta = (MultiLine = "true"))
	FString Json;
};
