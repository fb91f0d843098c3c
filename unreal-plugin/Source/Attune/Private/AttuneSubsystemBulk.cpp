// The subsystem's calls on many components at once.
#include "AttuneSubsystem.h"

#include "AttuneActor.h"
#include "AttuneConvert.h"
#include "AttuneSpecs.h"
#include "UniversalStatsComponent.h"

static std::vector<attune::Condition> ToConditions(FAttuneRuntime& Runtime, const FAttuneTagFilter& Filter)
{
	std::vector<attune::Condition> Terms{attune::condition(FAttuneRuntime::ProxyTag(), attune::Test::NotExists)};
	for (const attune::Tag Tag : Runtime.GetNames().ToTags(Filter.MustHaveTags))
	{
		Terms.push_back(attune::condition(Tag, attune::Test::Exists, attune::Match::Hierarchical));
	}
	for (const attune::Tag Tag : Runtime.GetNames().ToTags(Filter.MustNotHaveTags))
	{
		Terms.push_back(attune::condition(Tag, attune::Test::NotExists, attune::Match::Hierarchical));
	}
	return Terms;
}

static int32 ApplyWhere(
	FAttuneRuntime& Runtime, const FAttuneTagFilter& Filter, const FAttuneResolvedSpec& Spec, const TCHAR* Action)
{
	const std::vector<attune::Condition> Terms = ToConditions(Runtime, Filter);
	return Runtime.FinishCount(Runtime.GetWorld().effects().apply_where(Spec.Definition, Terms, Spec.Context), Action);
}

int32 UAttuneSubsystem::ModifyStatWhere(
	const FAttuneTagFilter& Filter, FGameplayTag StatTag, EAttuneOperation Operation, float Magnitude)
{
	if (!GetRuntime().IsValid() || !StatTag.IsValid())
	{
		return 0;
	}
	const std::vector<attune::Condition> Terms = ToConditions(*Authority, Filter);
	const auto Reached = Authority->GetWorld().attributes().apply_where(
		Authority->GetNames().ToTag(StatTag), AttuneConvert::ToOp(Operation), Magnitude, Terms);
	Authority->FinishStatWrite(Reached.status(), TEXT("ModifyStatWhere"));
	return static_cast<int32>(Reached.value());
}

int32 UAttuneSubsystem::ApplyEffectWhere(const FAttuneTagFilter& Filter, const FUniversalEffectSpec& EffectSpec)
{
	if (!GetRuntime().IsValid())
	{
		return 0;
	}
	const FAttuneResolvedSpec Resolved = AttuneResolveSpec(*Authority, EffectSpec,
		[&] { return [this, Filter](const FUniversalEffectSpec& Later) { ApplyEffectWhere(Filter, Later); }; });
	if (!Resolved)
	{
		return 0;
	}
	return ApplyWhere(*Authority, Filter, Resolved, TEXT("ApplyEffectWhere"));
}

int32 UAttuneSubsystem::ApplyNamedEffectWhere(const FAttuneTagFilter& Filter, FName Effect, AActor* Source, float Level)
{
	if (!GetRuntime().IsValid())
	{
		return 0;
	}
	FAttuneResolvedSpec Resolved;
	Resolved.Definition = Authority->GetNames().ToTag(Effect);
	Resolved.Context = {Authority->ResolveInstigator(Source, true), Level};
	return ApplyWhere(*Authority, Filter, Resolved, TEXT("ApplyNamedEffectWhere"));
}

int32 UAttuneSubsystem::ApplyEffectToMany(
	const TArray<UUniversalStatsComponent*>& Components, const FUniversalEffectSpec& EffectSpec)
{
	if (!GetRuntime().IsValid())
	{
		return 0;
	}
	const FAttuneResolvedSpec Resolved = AttuneResolveSpec(*Authority, EffectSpec,
		[&]
		{ return [this, Components](const FUniversalEffectSpec& Later) { ApplyEffectToMany(Components, Later); }; });
	if (!Resolved)
	{
		return 0;
	}
	// Two passes, because the first raises delegates that may destroy components.
	for (UUniversalStatsComponent* Component : Components)
	{
		FAttuneActor::ForApplying(Component);
	}
	std::vector<attune::Actor> Targets;
	for (const UUniversalStatsComponent* Component : Components)
	{
		const FAttuneActor Actor = FAttuneActor::ForReading(Component);
		if (Actor.Runtime == Authority.Get())
		{
			Targets.push_back(Actor.Id);
		}
	}

	std::vector<attune::Outcome> Outcomes(Targets.size(), attune::Outcome::Blocked);
	Authority->Finish(
		Authority->GetWorld().effects().apply_batch(Targets, Resolved.Definition, Resolved.Context, {}, Outcomes),
		TEXT("ApplyEffectToMany"));
	int32 Applied = 0;
	for (const attune::Outcome Outcome : Outcomes)
	{
		Applied += Outcome == attune::Outcome::Applied || Outcome == attune::Outcome::Stacked ? 1 : 0;
	}
	return Applied;
}

int32 UAttuneSubsystem::CountWhere(const FAttuneTagFilter& Filter)
{
	uint32 Count = 0;
	for (FAttuneRuntime* Runtime : {Authority.Get(), Mirror.Get()})
	{
		Count += Runtime ? Runtime->GetWorld().tags().count_matching(ToConditions(*Runtime, Filter)).value() : 0;
	}
	return static_cast<int32>(Count);
}

TArray<UUniversalStatsComponent*> UAttuneSubsystem::FindWhere(const FAttuneTagFilter& Filter)
{
	TArray<UUniversalStatsComponent*> Found;
	for (FAttuneRuntime* Runtime : {Authority.Get(), Mirror.Get()})
	{
		std::vector<attune::Actor> Actors;
		if (Runtime)
		{
			Runtime->GetWorld().tags().list_matching(ToConditions(*Runtime, Filter), Actors);
		}
		for (const attune::Actor Actor : Actors)
		{
			if (UUniversalStatsComponent* Component = Runtime->FindComponent(attune::bits(Actor)))
			{
				Found.Add(Component);
			}
		}
	}
	return Found;
}
