// The effects of the five scenarios. In a game these would usually be Blueprint subclasses.
#pragma once

#include "CoreMinimal.h"
#include "UniversalStatEffect.h"
#include "AttuneShowcaseEffects.generated.h"

UCLASS(Abstract)
class ATTUNESHOWCASE_API UAttuneShowcaseEffect : public UUniversalStatEffect
{
	GENERATED_BODY()

public:
	UAttuneShowcaseEffect();
};

UCLASS()
class ATTUNESHOWCASE_API UAttuneDashCost : public UAttuneShowcaseEffect
{
	GENERATED_BODY()

public:
	UAttuneDashCost();
};

UCLASS()
class ATTUNESHOWCASE_API UAttuneDashCooldown : public UAttuneShowcaseEffect
{
	GENERATED_BODY()

public:
	UAttuneDashCooldown();
};

UCLASS()
class ATTUNESHOWCASE_API UAttuneStaminaRecovery : public UAttuneShowcaseEffect
{
	GENERATED_BODY()

public:
	UAttuneStaminaRecovery();
};

UCLASS()
class ATTUNESHOWCASE_API UAttuneSwampPoison : public UAttuneShowcaseEffect
{
	GENERATED_BODY()

public:
	UAttuneSwampPoison();
};

UCLASS()
class ATTUNESHOWCASE_API UAttuneShrineBlessing : public UAttuneShowcaseEffect
{
	GENERATED_BODY()

public:
	UAttuneShrineBlessing();
};

/** Takes 40 health for each level. */
UCLASS()
class ATTUNESHOWCASE_API UAttuneTrapHit : public UUniversalStatEffect
{
	GENERATED_BODY()

public:
	UAttuneTrapHit();

	virtual float CalculateModifierMagnitude_Implementation(UUniversalStatsComponent* TargetComponent,
		AActor* Instigator, float EffectLevel, FGameplayTag StatTag, float BaseMagnitude) const override;
};
