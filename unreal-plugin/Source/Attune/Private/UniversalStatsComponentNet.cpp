// The stats component's replication. The server gathers what changed once a frame; a client feeds it to its mirror.
#include "UniversalStatsComponent.h"

#include "AttuneActor.h"
#include "Engine/World.h"
#include "GameFramework/Actor.h"
#include "GameFramework/GameStateBase.h"
#include "Net/UnrealNetwork.h"

/** Keeps one frame's events inside a packet. */
static constexpr int32 AttuneMaxEventsPerFrame = 32;

/** An end time that has moved by less than this is rounding, and not worth sending. */
static constexpr double AttuneTimerTolerance = 0.01;

static double GetServerSeconds(const UWorld* World)
{
	const AGameStateBase* GameState = World->GetGameState();
	return GameState ? GameState->GetServerWorldTimeSeconds() : World->GetTimeSeconds();
}

void UUniversalStatsComponent::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(UUniversalStatsComponent, ReplicatedStats);
	DOREPLIFETIME(UUniversalStatsComponent, ReplicatedTags);
}

void UUniversalStatsComponent::MarkForReplication(bool bTags)
{
	if (!Runtime.IsValid() || !Runtime->bWasServing)
	{
		return;
	}
	bTagsChanged |= bTags;
	if (!bAwaitingFlush)
	{
		bAwaitingFlush = true;
		Runtime->Unflushed.Add(this);
	}
}

void UUniversalStatsComponent::QueueRemoteEvent(const FUniversalEventEntry& Event)
{
	if (Event.EventTag.IsValid() && UnsentEvents.Num() < AttuneMaxEventsPerFrame)
	{
		UnsentEvents.Add(Event);
		MarkForReplication(false);
	}
}

void UUniversalStatsComponent::FlushReplication()
{
	// Even for an actor that does not replicate, since it may start to at any time. A client's own actors never do.
	if (!Runtime.IsValid() || GetNetMode() == NM_Client)
	{
		return;
	}
	// A bulk change marks every component that it reaches, and one whose values stayed must not be woken.
	TArray<FUniversalStatEntry>& Stats = Runtime->StatBuffer;
	if (!GatherStats(Stats) && !bTagsChanged && UnsentEvents.Num() == 0)
	{
		return;
	}
	// First, because the engine may miss what changes while an actor is dormant.
	GetOwner()->FlushNetDormancy();
	ReplicatedStats.Reset();
	ReplicatedStats.Append(Stats.GetData(), Stats.Num());
	if (bTagsChanged)
	{
		bTagsChanged = false;
		GatherTags();
	}
	if (UnsentEvents.Num() > 0 && GetIsReplicated() && GetOwner()->GetIsReplicated())
	{
		// The engine drops all but a few unreliable multicasts for each update, so send one and ask for the update.
		MulticastGameplayEvents(UnsentEvents);
		UnsentEvents.Reset();
		GetOwner()->ForceNetUpdate();
	}
}

bool UUniversalStatsComponent::GatherStats(TArray<FUniversalStatEntry>& OutStats) const
{
	Runtime->GetWorld().attributes().list(attune::Actor{RuntimeActor}, Runtime->ValueBuffer);
	OutStats.Reset();
	for (const attune::AttributeValue& Value : Runtime->ValueBuffer)
	{
		FUniversalStatEntry Entry;
		Entry.StatTag = Runtime->GetNames().ToGameplayTag(Value.attribute);
		Entry.Value = static_cast<float>(Value.value);
		if (Entry.StatTag.IsValid())
		{
			OutStats.Add(Entry);
		}
	}
	bool bSame = OutStats.Num() == ReplicatedStats.Num();
	for (int32 Index = 0; bSame && Index < OutStats.Num(); ++Index)
	{
		bSame = OutStats[Index].StatTag == ReplicatedStats[Index].StatTag &&
			OutStats[Index].Value == ReplicatedStats[Index].Value;
	}
	return !bSame;
}

void UUniversalStatsComponent::GatherTags()
{
	const FAttuneActor Actor = FAttuneActor::ForReading(this);
	FAttuneNames& Names = Runtime->GetNames();

	ReplicatedTags.Cues.Reset();
	Actor.World().tags().list(Actor.Id, Runtime->TagBuffer, attune::TagSet::Cue);
	for (const attune::TagInfo& Info : Runtime->TagBuffer)
	{
		FUniversalCueEntry Entry;
		Entry.Tag = Names.ToGameplayTag(Info.tag);
		Entry.Stacks = static_cast<int32>(Info.stacks);
		if (Entry.Tag.IsValid())
		{
			ReplicatedTags.Cues.Add(Entry);
		}
	}

	// The runtime answers for each tag, so the client needs no effects to know how long they last.
	TArray<FUniversalTimerEntry>& Timers = ReplicatedTags.Timers;
	const double Now = GetServerSeconds(GetWorld());
	const auto GatherTimer = [&](FGameplayTag Tag)
	{
		if (!Timers.ContainsByPredicate([Tag](const FUniversalTimerEntry& Timer) { return Timer.Tag == Tag; }))
		{
			Timers[Timers.AddDefaulted()].Tag = Tag;
		}
	};

	ReplicatedTags.ActiveTags.Reset();
	Actor.World().tags().list(Actor.Id, Runtime->TagBuffer);
	for (const attune::TagInfo& Info : Runtime->TagBuffer)
	{
		const FGameplayTag Tag = Names.ToGameplayTag(Info.tag);
		if (Tag.IsValid())
		{
			ReplicatedTags.ActiveTags.Add(Tag);
			GatherTimer(Tag);
		}
	}
	Actor.World().effects().list(Actor.Id, Runtime->EffectBuffer);
	for (const attune::EffectInfo& Info : Runtime->EffectBuffer)
	{
		const UUniversalStatEffect* Effect = Runtime->GetCatalog().FindDefaults(Info.definition);
		if (Effect && Effect->AssetTag.IsValid())
		{
			GatherTimer(Effect->AssetTag);
		}
	}
	for (FUniversalTimerEntry& Timer : Timers)
	{
		const double Left = Actor.World().effects().time_remaining(Actor.Id, Actor.ToTag(Timer.Tag)).value();
		if (Left <= 0.0)
		{
			Timer.Tag = FGameplayTag();
		}
		else if (FMath::Abs(Now + Left - Timer.EndSeconds) > AttuneTimerTolerance)
		{
			Timer.EndSeconds = Now + Left;
		}
	}
	Timers.RemoveAll([](const FUniversalTimerEntry& Timer) { return !Timer.Tag.IsValid(); });
}

float UUniversalStatsComponent::GetReplicatedTimeRemaining(FGameplayTag Tag) const
{
	double Left = 0.0;
	for (const FUniversalTimerEntry& Timer : ReplicatedTags.Timers)
	{
		if (Timer.Tag.MatchesTag(Tag) && GetWorld())
		{
			Left = FMath::Max(Left, Timer.EndSeconds - GetServerSeconds(GetWorld()));
		}
	}
	return static_cast<float>(Left);
}

void UUniversalStatsComponent::OnRep_Stats()
{
	if (!Join())
	{
		return;
	}
	const FAttuneActor Actor = FAttuneActor::ForReading(this);
	std::vector<attune::AttributeValue>& Values = Runtime->ValueBuffer;
	Values.clear();
	for (const FUniversalStatEntry& Entry : ReplicatedStats)
	{
		if (Entry.StatTag.IsValid())
		{
			Values.push_back(attune::attribute_value(Actor.ToTag(Entry.StatTag), Entry.Value));
		}
	}
	Actor.Runtime->Finish(Actor.World().replica().set_attributes(Actor.Id, Values), TEXT("Receiving stats"));
}

void UUniversalStatsComponent::OnRep_ActiveTags()
{
	if (!Join())
	{
		return;
	}
	const FAttuneActor Actor = FAttuneActor::ForReading(this);
	std::vector<attune::Tag>& Active = Runtime->NameBuffer;
	Active.clear();
	for (const FGameplayTag& Tag : ReplicatedTags.ActiveTags)
	{
		if (Tag.IsValid())
		{
			Active.push_back(Actor.ToTag(Tag));
		}
	}
	std::vector<attune::TagInfo>& Cues = Runtime->TagBuffer;
	Cues.clear();
	for (const FUniversalCueEntry& Entry : ReplicatedTags.Cues)
	{
		if (Entry.Tag.IsValid())
		{
			attune::TagInfo& Cue = Cues.emplace_back();
			Cue.tag = attune::bits(Actor.ToTag(Entry.Tag));
			Cue.stacks = static_cast<uint32>(Entry.Stacks);
		}
	}
	Actor.Runtime->Finish(Actor.World().replica().set_tags(Actor.Id, Active, Cues), TEXT("Receiving tags"));
}

void UUniversalStatsComponent::MulticastGameplayEvents_Implementation(const TArray<FUniversalEventEntry>& Events)
{
	// A multicast also runs on the server, which has had these events already.
	if (GetOwner()->HasAuthority())
	{
		return;
	}
	for (const FUniversalEventEntry& Event : Events)
	{
		if (IsValid(this))
		{
			OnRemoteGameplayEvent.Broadcast(this, Event.EventTag, Event.Payload);
		}
	}
}
