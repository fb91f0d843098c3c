#pragma once

#include "CoreMinimal.h"
#include "AttuneRuntime.h"
#include "UniversalEffectSpec.h"

/** An effect spec in the runtime's terms. False if there is nothing to apply now. */
struct FAttuneResolvedSpec
{
	explicit operator bool() const { return Definition != attune::Tag{}; }

	attune::Tag Definition{};
	attune::Context Context;
};

/**
 * A hook may not define a class or make an instigator's proxy. So inside one, the spec goes to the function that
 * MakeRetry gives when the hook's write is done, which is when the runtime would have applied it anyway.
 */
template <typename MakeRetryType>
FAttuneResolvedSpec AttuneResolveSpec(
	FAttuneRuntime& Runtime, const FUniversalEffectSpec& Spec, const MakeRetryType& MakeRetry)
{
	FAttuneResolvedSpec Resolved;
	if (!Spec.EffectClass)
	{
		return Resolved;
	}
	FAttuneCatalog& Catalog = Runtime.GetCatalog();
	const FAttuneEffectClass Class =
		Runtime.IsInHook() ? Catalog.FindEffect(Spec.EffectClass) : Catalog.DefineEffect(Spec.EffectClass);
	// Only the magnitude hook can tell an instigator without stats from none.
	const bool bNeedsProxy = Class.bCallsHook && IsValid(Spec.Instigator);
	if (Spec.Instigator)
	{
		Resolved.Context.instigator = Runtime.ResolveInstigator(Spec.Instigator, bNeedsProxy);
	}
	Resolved.Context.level = Spec.Level;

	const bool bLacksProxy = bNeedsProxy && Resolved.Context.instigator == attune::Actor{};
	if (Runtime.IsInHook() && (bLacksProxy || Class.Definition == attune::Tag{}))
	{
		Runtime.RunAfterHook([Retry = MakeRetry(), Spec] { Retry(Spec); });
		return Resolved;
	}
	Resolved.Definition = Class.Definition;
	return Resolved;
}
