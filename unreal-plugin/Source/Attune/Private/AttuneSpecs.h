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
 * A hook may not define a class or make an instigator's proxy. So inside one, the spec goes to Retry when the hook's
 * write is done, which is when the runtime would have applied it anyway.
 */
template <typename RetryType>
FAttuneResolvedSpec AttuneResolveSpec(FAttuneRuntime& Runtime, const FUniversalEffectSpec& Spec, const RetryType& Retry)
{
	FAttuneResolvedSpec Resolved;
	const UUniversalStatEffect* Defaults = Spec.EffectClass.GetDefaultObject();
	if (!Defaults)
	{
		return Resolved;
	}
	FAttuneCatalog& Catalog = Runtime.GetCatalog();
	// Only the magnitude hook can tell an instigator without stats from none.
	const bool bNeedsProxy = IsValid(Spec.Instigator) && Defaults->UsesMagnitudeHook();
	Resolved.Context.instigator = Runtime.ResolveInstigator(Spec.Instigator, bNeedsProxy);
	Resolved.Context.level = Spec.Level;

	const bool bLacksProxy = bNeedsProxy && Resolved.Context.instigator == attune::Actor{};
	if (Runtime.IsInHook() && (bLacksProxy || Catalog.FindEffect(Spec.EffectClass) == attune::Tag{}))
	{
		Runtime.RunAfterHook([Retry, Spec] { Retry(Spec); });
		return Resolved;
	}
	Resolved.Definition = Catalog.DefineEffect(Spec.EffectClass);
	return Resolved;
}
