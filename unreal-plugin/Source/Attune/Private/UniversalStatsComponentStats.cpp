// The stats component's values and tags.
#include "UniversalStatsComponent.h"

#include "AttuneActor.h"

static_assert(static_cast<uint32>(EStatAdjustmentType::Delta) == ATTUNE_ADJUST_DELTA, "same order");

/** Calls one of the runtime's two lists of values. */
template <typename ListType> static TMap<FGameplayTag, float> ListStats(const FAttuneActor& Actor, ListType List)
{
	TMap<FGameplayTag, float> Stats;
	std::vector<attune::AttributeValue> Values;
	if (Actor)
	{
		(Actor.World().attributes().*List)(Actor.Id, Values);
	}
	for (const attune::AttributeValue& Value : Values)
	{
		const FGameplayTag Stat = Actor.Runtime->GetNames().ToGameplayTag(Value.attribute);
		if (Stat.IsValid())
		{
			Stats.Add(Stat, static_cast<float>(Value.value));
		}
	}
	return Stats;
}

void UUniversalStatsComponent::AddStat(FGameplayTag StatTag, float InitialValue)
{
	const FAttuneActor Actor = FAttuneActor::ForWriting(this);
	if (Actor && StatTag.IsValid())
	{
		const attune::Tag Stat = Actor.Runtime->GetCatalog().DeclareStat(StatTag.GetTagName());
		Actor.Runtime->Finish(Actor.World().attributes().add(Actor.Id, Stat, InitialValue), TEXT("AddStat"));
	}
}

float UUniversalStatsComponent::GetStatValue(FGameplayTag StatTag) const
{
	const FAttuneActor Actor = FAttuneActor::ForReading(this);
	return Actor ? static_cast<float>(Actor.World().attributes().get(Actor.Id, Actor.ToTag(StatTag)).value()) : 0.f;
}

bool UUniversalStatsComponent::HasStat(FGameplayTag StatTag) const
{
	const FAttuneActor Actor = FAttuneActor::ForReading(this);
	return Actor && Actor.World().attributes().has(Actor.Id, Actor.ToTag(StatTag)).value();
}

TMap<FGameplayTag, float> UUniversalStatsComponent::GetAllCurrentStats() const
{
	return ListStats(FAttuneActor::ForReading(this), &attune::Attributes::list);
}

TMap<FGameplayTag, float> UUniversalStatsComponent::GetStatsForSave() const
{
	return ListStats(FAttuneActor::ForReading(this), &attune::Attributes::list_for_save);
}

void UUniversalStatsComponent::RestoreStatsFromSave(const TMap<FGameplayTag, float>& SavedStats)
{
	const FAttuneActor Actor = FAttuneActor::ForWriting(this);
	if (!Actor)
	{
		return;
	}
	std::vector<attune::AttributeValue> Values;
	for (const TPair<FGameplayTag, float>& Saved : SavedStats)
	{
		if (Saved.Key.IsValid())
		{
			const attune::Tag Stat = Actor.Runtime->GetCatalog().DeclareStat(Saved.Key.GetTagName());
			Values.push_back(attune::attribute_value(Stat, Saved.Value));
		}
	}
	Actor.Runtime->Finish(Actor.World().attributes().restore(Actor.Id, Values), TEXT("RestoreStatsFromSave"));
}

void UUniversalStatsComponent::SetStatValue(FGameplayTag StatTag, float NewValue)
{
	const FAttuneActor Actor = FAttuneActor::ForWriting(this);
	if (Actor && StatTag.IsValid())
	{
		Actor.Runtime->FinishStatWrite(
			Actor.World().attributes().set(Actor.Id, Actor.ToTag(StatTag), NewValue), TEXT("SetStatValue"));
	}
}

void UUniversalStatsComponent::ModifyStat(FGameplayTag StatTag, float DeltaValue)
{
	const FAttuneActor Actor = FAttuneActor::ForApplying(this);
	if (Actor && StatTag.IsValid())
	{
		Actor.Runtime->FinishStatWrite(
			Actor.World().attributes().apply(Actor.Id, Actor.ToTag(StatTag), attune::Op::Add, DeltaValue),
			TEXT("ModifyStat"));
	}
}

void UUniversalStatsComponent::AdjustStatForMaxChange(
	FGameplayTag AffectedStatTag, FGameplayTag MaxStatTag, float NewMaxValue, EStatAdjustmentType AdjustmentType)
{
	const FAttuneActor Actor = FAttuneActor::ForWriting(this);
	if (Actor && AffectedStatTag.IsValid() && MaxStatTag.IsValid())
	{
		Actor.Runtime->FinishStatWrite(
			Actor.World().attributes().adjust_for_max_change(Actor.Id, Actor.ToTag(AffectedStatTag),
				Actor.ToTag(MaxStatTag), NewMaxValue, static_cast<attune::Adjust>(AdjustmentType)),
			TEXT("AdjustStatForMaxChange"));
	}
}

bool UUniversalStatsComponent::HasActiveTag(FGameplayTag TagToCheck) const
{
	// Code may write to BaseTags directly, and expects the next read to show it.
	const_cast<UUniversalStatsComponent*>(this)->SyncBaseTags();
	const FAttuneActor Actor = FAttuneActor::ForReading(this);
	if (!Actor)
	{
		return BaseTags.HasTag(TagToCheck);
	}
	return Actor.World().tags().has(Actor.Id, Actor.ToTag(TagToCheck), attune::Match::Hierarchical).value();
}

FGameplayTagContainer UUniversalStatsComponent::GetAllActiveTags() const
{
	const_cast<UUniversalStatsComponent*>(this)->SyncBaseTags();
	const FAttuneActor Actor = FAttuneActor::ForReading(this);
	if (!Actor)
	{
		return BaseTags;
	}
	FGameplayTagContainer Active;
	Actor.World().tags().list(Actor.Id, Runtime->TagBuffer);
	for (const attune::TagInfo& Info : Runtime->TagBuffer)
	{
		Active.AddTag(Runtime->GetNames().ToGameplayTag(Info.tag));
	}
	return Active;
}

TMap<FGameplayTag, int32> UUniversalStatsComponent::GetTagStacks() const
{
	TMap<FGameplayTag, int32> Stacks;
	const FAttuneActor Actor = FAttuneActor::ForReading(this);
	if (!Actor)
	{
		return Stacks;
	}
	for (const attune::TagSet Set : {attune::TagSet::Status, attune::TagSet::Cue})
	{
		Actor.World().tags().list(Actor.Id, Runtime->TagBuffer, Set);
		for (const attune::TagInfo& Info : Runtime->TagBuffer)
		{
			const FGameplayTag Tag = Runtime->GetNames().ToGameplayTag(Info.tag);
			if (Tag.IsValid())
			{
				Stacks.Add(Tag, FMath::Max(static_cast<int32>(Info.stacks), 1));
			}
		}
	}
	return Stacks;
}

void UUniversalStatsComponent::AddLooseTag(FGameplayTag TagToAdd)
{
	if (FAttuneActor::ForWriting(this))
	{
		BaseTags.AddTag(TagToAdd);
		SyncBaseTags();
	}
}

void UUniversalStatsComponent::RemoveLooseTag(FGameplayTag TagToRemove)
{
	const FAttuneActor Actor = FAttuneActor::ForApplying(this);
	if (Actor && TagToRemove.IsValid())
	{
		// Not through SyncBaseTags, because a JSON profile's tags are not in the property.
		BaseTags.RemoveTag(TagToRemove);
		SyncedBaseTags.RemoveTag(TagToRemove);
		MarkForReplication(true);
		Actor.Runtime->Finish(Actor.World().tags().remove(Actor.Id, Actor.ToTag(TagToRemove)), TEXT("RemoveLooseTag"));
	}
}

void UUniversalStatsComponent::SetBaseTags(const FGameplayTagContainer& NewTags)
{
	BaseTags = NewTags;
	SyncBaseTags();
}

/** The first tag of Container that Other lacks. */
static FGameplayTag FindTagNotIn(const FGameplayTagContainer& Container, const FGameplayTagContainer& Other)
{
	for (const FGameplayTag& Tag : Container)
	{
		if (Tag.IsValid() && !Other.HasTagExact(Tag))
		{
			return Tag;
		}
	}
	return FGameplayTag();
}

void UUniversalStatsComponent::SyncEachBaseTag()
{
	// One tag at a time, because each raises a delegate that may change the tags again or destroy the actor.
	while (Runtime.IsValid() && Runtime->IsAuthority())
	{
		const FGameplayTag Added = FindTagNotIn(BaseTags, SyncedBaseTags);
		const FGameplayTag Changed = Added.IsValid() ? Added : FindTagNotIn(SyncedBaseTags, BaseTags);
		if (!Changed.IsValid())
		{
			return;
		}
		MarkForReplication(true);
		const FAttuneActor Actor = FAttuneActor::ForReading(this);
		if (Added.IsValid())
		{
			SyncedBaseTags.AddTag(Changed);
			Actor.Runtime->Finish(Actor.World().tags().add(Actor.Id, Actor.ToTag(Changed)), TEXT("Adding a base tag"));
		}
		else
		{
			SyncedBaseTags.RemoveTag(Changed);
			Actor.Runtime->Finish(
				Actor.World().tags().remove(Actor.Id, Actor.ToTag(Changed)), TEXT("Removing a base tag"));
		}
	}
}
