#include "UniversalStatEffect.h"

#include "AttuneHooks.h"

float UUniversalStatEffect::CalculateModifierMagnitude_Implementation(UUniversalStatsComponent* TargetComponent,
	AActor* Instigator, float EffectLevel, FGameplayTag StatTag, float BaseMagnitude) const
{
	return BaseMagnitude;
}

bool UUniversalStatEffect::UsesMagnitudeHook() const
{
	static const FName Event = GET_FUNCTION_NAME_CHECKED(UUniversalStatEffect, CalculateModifierMagnitude);
	return AttuneMayOverride(GetClass(), StaticClass(), Event, bMayOverrideHookInCpp);
}
