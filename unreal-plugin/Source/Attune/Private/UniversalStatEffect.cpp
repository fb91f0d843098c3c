#include "UniversalStatEffect.h"

#include "AttuneHooks.h"

float UUniversalStatEffect::CalculateModifierMagnitude_Implementation(UUniversalStatsComponent* TargetComponent,
	AActor* Instigator, float EffectLevel, FGameplayTag StatTag, float BaseMagnitude) const
{
	return BaseMagnitude;
}

bool UUniversalStatEffect::UsesMagnitudeHook() const
{
	return AttuneMayOverride(GetClass(), StaticClass(),
		GET_FUNCTION_NAME_CHECKED(UUniversalStatEffect, CalculateModifierMagnitude), bMayOverrideHookInCpp);
}
