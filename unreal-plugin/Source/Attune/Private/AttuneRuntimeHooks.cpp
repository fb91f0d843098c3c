// The runtime's hooks, passed to the components and effect classes that override them.
#include "AttuneRuntime.h"

#include "UniversalStatsComponent.h"

void FAttuneRuntime::InstallMagnitudeHook()
{
	World.set_magnitude_hook([this](const attune::MagnitudeQuery& Query) { return CallMagnitudeHook(Query); });
}

void FAttuneRuntime::SetHooked(attune::Actor Actor, const UUniversalStatsComponent& Component)
{
	const bool bHooked = Component.UsesPreStatChange();
	// Not before it is needed, because a world with this hook makes its bulk changes one actor at a time.
	if (bHooked && !bHasPreChangeHook)
	{
		const auto Hook = [this](attune::Actor Changed, attune::Tag Attribute, double Attempted)
		{ return CallPreStatChange(Changed, Attribute, Attempted); };
		bHasPreChangeHook = World.set_pre_change_hook(Hook, false) == attune::Status::Ok;
	}
	World.actors().set_hooked(Actor, bHooked);
}

void FAttuneRuntime::RunWaitingWork()
{
	while (Waiting.Num() > 0 && !IsInHook())
	{
		const TArray<TFunction<void()>> Due = MoveTemp(Waiting);
		for (const TFunction<void()>& Work : Due)
		{
			Work();
		}
	}
}

/** A hook that passes its argument through must not round an attribute that is wider than a float. */
static double KeepIfUnchanged(double Original, float Returned)
{
	return Returned == static_cast<float>(Original) ? Original : static_cast<double>(Returned);
}

double FAttuneRuntime::CallPreStatChange(attune::Actor Actor, attune::Tag Attribute, double Attempted)
{
	UUniversalStatsComponent* Component = FindComponent(attune::bits(Actor));
	const FGameplayTag Stat = Names.ToGameplayTag(attune::bits(Attribute));
	if (!Component || !Stat.IsValid())
	{
		return Attempted;
	}
	const TGuardValue<int32> InHook(HookDepth, HookDepth + 1);
	return KeepIfUnchanged(Attempted, Component->PreStatChange(Stat, static_cast<float>(Attempted)));
}

double FAttuneRuntime::CallMagnitudeHook(const attune::MagnitudeQuery& Query)
{
	const UUniversalStatEffect* Effect = Catalog.FindDefaults(Query.definition);
	UUniversalStatsComponent* Target = FindComponent(Query.target);
	if (!Effect || !Target)
	{
		return Query.magnitude;
	}
	const TGuardValue<int32> InHook(HookDepth, HookDepth + 1);
	return KeepIfUnchanged(Query.magnitude,
		Effect->CalculateModifierMagnitude(Target, FindOwner(Query.instigator), static_cast<float>(Query.level),
			Names.ToGameplayTag(Query.attribute), static_cast<float>(Query.magnitude)));
}
