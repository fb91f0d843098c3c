#include "AttuneShowcaseEffects.h"

#include "AttuneShowcaseTags.h"

UAttuneShowcaseEffect::UAttuneShowcaseEffect()
{
	bMayOverrideHookInCpp = false;
}

UAttuneDashCost::UAttuneDashCost()
{
	Modifiers.Add(FStatModifierInfo(ShowcaseTags::Stamina, -45.f));
}

UAttuneDashCooldown::UAttuneDashCooldown()
{
	DurationType = EEffectDurationType::HasDuration;
	Duration = 1.5f;
	GrantedTags.AddTag(ShowcaseTags::DashCooldown);
}

UAttuneStaminaRecovery::UAttuneStaminaRecovery()
{
	DurationType = EEffectDurationType::Infinite;
	Period = 1.f;
	Modifiers.Add(FStatModifierInfo(ShowcaseTags::Stamina, 5.f));
}

UAttuneSwampPoison::UAttuneSwampPoison()
{
	DurationType = EEffectDurationType::HasDuration;
	Duration = 5.f;
	Period = 1.f;
	Modifiers.Add(FStatModifierInfo(ShowcaseTags::Health, -10.f));
	AssetTag = ShowcaseTags::Poison;
	StackingType = EEffectStackingType::RefreshDuration;
	GrantedTags.AddTag(ShowcaseTags::Poisoned);
	GameplayCues.AddTag(ShowcaseTags::PoisonCue);
	TargetMustNotHaveTags.AddTag(ShowcaseTags::Resistant);
}

UAttuneShrineBlessing::UAttuneShrineBlessing()
{
	DurationType = EEffectDurationType::HasDuration;
	Duration = 4.f;
	Modifiers.Add(FStatModifierInfo(ShowcaseTags::Armor, 20.f));
	AssetTag = ShowcaseTags::Blessing;
	StackingType = EEffectStackingType::AddStack;
	MaxStacks = 3;
	bScaleWithStacks = true;
	GrantedTags.AddTag(ShowcaseTags::Resistant);
	GameplayCues.AddTag(ShowcaseTags::BlessingCue);
	RemoveEffectsWithTags.AddTag(ShowcaseTags::Poison);
}

UAttuneTrapHit::UAttuneTrapHit()
{
	Modifiers.Add(FStatModifierInfo(ShowcaseTags::Health, -40.f));
	GameplayCues.AddTag(ShowcaseTags::HitCue);
}

float UAttuneTrapHit::CalculateModifierMagnitude_Implementation(UUniversalStatsComponent* TargetComponent,
	AActor* Instigator, float EffectLevel, FGameplayTag StatTag, float BaseMagnitude) const
{
	return BaseMagnitude * EffectLevel;
}
