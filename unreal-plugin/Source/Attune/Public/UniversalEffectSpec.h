#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Actor.h"
#include "Templates/SubclassOf.h"
#include "UniversalStatEffect.h"
#include "UniversalEffectSpec.generated.h"

USTRUCT(BlueprintType)
struct ATTUNE_API FUniversalEffectSpec
{
	GENERATED_BODY()

	FUniversalEffectSpec() = default;
	FUniversalEffectSpec(
		TSubclassOf<UUniversalStatEffect> InEffectClass, float InLevel = 1.f, AActor* InInstigator = nullptr)
		: EffectClass(InEffectClass), Level(InLevel), Instigator(InInstigator)
	{
	}

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Effect")
	TSubclassOf<UUniversalStatEffect> EffectClass;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Effect")
	float Level = 1.f;

	/** Any actor, with or without stats. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Effect")
	TObjectPtr<AActor> Instigator = nullptr;
};
