// The stats component's effects.
#include "UniversalStatsComponent.h"

#include "AttuneActor.h"
#include "AttuneConvert.h"
#include "AttuneSpecs.h"

FGuid UUniversalStatsComponent::ApplyEffectToSelf(const FUniversalEffectSpec& EffectSpec)
{
	const FAttuneActor Actor = FAttuneActor::ForApplying(this);
	if (!Actor)
	{
		return FGuid();
	}
	const auto MakeRetry = [this]
	{
		return [Self = TWeakObjectPtr<UUniversalStatsComponent>(this)](const FUniversalEffectSpec& Later)
		{
			if (Self.IsValid())
			{
				Self->ApplyEffectToSelf(Later);
			}
		};
	};
	const FAttuneResolvedSpec Resolved = AttuneResolveSpec(*Actor.Runtime, EffectSpec, MakeRetry);
	if (!Resolved)
	{
		return FGuid();
	}
	const auto Applied = Actor.World().effects().apply(Actor.Id, Resolved.Definition, Resolved.Context);
	Actor.Runtime->Finish(Applied.status(), TEXT("ApplyEffectToSelf"));
	return AttuneConvert::ToGuid(Actor.World(), Applied.value().effect);
}

bool UUniversalStatsComponent::RemoveEffectByHandle(FGuid EffectHandle, int32 StacksToRemove)
{
	const FAttuneActor Actor = FAttuneActor::ForWriting(this);
	if (!Actor || StacksToRemove == 0)
	{
		return false;
	}
	const attune::Effect Effect = AttuneConvert::ToEffect(Actor.World(), EffectHandle);
	return Actor.World().effects().info(Effect).value().actor == RuntimeActor &&
		Actor.Runtime->Finish(Actor.World().effects().remove(Effect, AttuneConvert::ToStacks(StacksToRemove)),
			TEXT("RemoveEffectByHandle"));
}

int32 UUniversalStatsComponent::RemoveEffectsWithTag(FGameplayTag TagToRemove, int32 StacksToRemove)
{
	const FAttuneActor Actor = FAttuneActor::ForWriting(this);
	if (!Actor || !TagToRemove.IsValid() || StacksToRemove == 0)
	{
		return 0;
	}
	return Actor.Runtime->FinishCount(Actor.World().effects().remove_by_tag(
										  Actor.Id, Actor.ToTag(TagToRemove), AttuneConvert::ToStacks(StacksToRemove)),
		TEXT("RemoveEffectsWithTag"));
}

int32 UUniversalStatsComponent::RemoveEffectsByClass(
	TSubclassOf<UUniversalStatEffect> EffectClassToRemove, int32 StacksToRemove)
{
	const FAttuneActor Actor = FAttuneActor::ForWriting(this);
	// Defining a class defines its parents, so one that is unknown has nothing running.
	const attune::Tag Definition =
		Actor ? Actor.Runtime->GetCatalog().FindEffect(EffectClassToRemove).Definition : attune::Tag{};
	if (Definition == attune::Tag{} || StacksToRemove == 0)
	{
		return 0;
	}
	return Actor.Runtime->FinishCount(
		Actor.World().effects().remove_by_definition(Actor.Id, Definition, AttuneConvert::ToStacks(StacksToRemove)),
		TEXT("RemoveEffectsByClass"));
}

void UUniversalStatsComponent::ClearAllEffects()
{
	if (const FAttuneActor Actor = FAttuneActor::ForWriting(this))
	{
		Actor.Runtime->FinishCount(Actor.World().effects().remove_all(Actor.Id), TEXT("ClearAllEffects"));
	}
}

float UUniversalStatsComponent::GetTimeRemainingForTag(FGameplayTag Tag) const
{
	const FAttuneActor Actor = FAttuneActor::ForReading(this);
	if (!Actor || !Actor.Runtime->IsAuthority())
	{
		return GetReplicatedTimeRemaining(Tag);
	}
	return static_cast<float>(Actor.World().effects().time_remaining(Actor.Id, Actor.ToTag(Tag)).value());
}

float UUniversalStatsComponent::GetEffectModifierMagnitude(
	TSubclassOf<UUniversalStatEffect> EffectClass, FGameplayTag StatTag)
{
	const UUniversalStatEffect* Effect = EffectClass.GetDefaultObject();
	const FStatModifierInfo* Modifier = !Effect
		? nullptr
		: Effect->Modifiers.FindByPredicate(
			  [StatTag](const FStatModifierInfo& Info) { return Info.StatTag == StatTag; });
	return Modifier ? Modifier->Magnitude : 0.f;
}

bool UUniversalStatsComponent::CanAffordEffect(TSubclassOf<UUniversalStatEffect> EffectClass) const
{
	const FAttuneActor Actor = FAttuneActor::ForReading(this);
	if (!Actor)
	{
		return false;
	}
	const attune::Tag Definition = Actor.Runtime->GetCatalog().DefineEffect(EffectClass).Definition;
	return Actor.World().effects().can_afford(Actor.Id, Definition).value();
}
