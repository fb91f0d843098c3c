// Which of the runtime's events are asked for, and how they reach the components that they concern.
#include "AttuneRuntime.h"

#include "UniversalStatsComponent.h"

/** An event costs about as much as looking at this many components' delegates. */
static constexpr uint32 AttuneLooksPerEvent = 4;

/** A bulk call hears everyone once more than one in this many listen, since a subscription costs several events. */
static constexpr uint32 AttuneMatchesPerListener = 16;

attune::WorldRef FAttuneRuntime::GetWorld()
{
	bLent = true;
	return Write();
}

attune::WorldRef FAttuneRuntime::Write()
{
	Events.Open();
	return World;
}

bool FAttuneRuntime::NeedsEveryEvent() const
{
	// A hook may bind any delegate and write to anyone, and no subscription can start inside it.
	return bLent || bWasServing || IsInHook() || Catalog.MayJsonCallHooks();
}

attune::WorldRef FAttuneRuntime::WriteTo(const UUniversalStatsComponent& Component, bool bCallsMagnitudeHook)
{
	// Presets and effect classes change one actor. Only JSON carries a change on, and only to an actor that a call
	// named.
	const bool bMaySpread = bActorsHaveMet && Catalog.HasJson();
	if (bMaySpread || bCallsMagnitudeHook || NeedsEveryEvent() || Component.bHooked || Component.HasListeners())
	{
		return Write();
	}
	Events.Close();
	return World;
}

attune::WorldRef FAttuneRuntime::WriteWhere(attune::Conditions Terms, bool bCallsMagnitudeHook)
{
	if (bCallsMagnitudeHook || bHasPreChangeHook || NeedsEveryEvent())
	{
		return Write();
	}
	// Everyone is looked at, not only those who match, because a change may spread. That has to be worth it.
	const uint32 Matches = World.tags().count_matching(Terms).value();
	if (Matches < static_cast<uint32>(Slots.Num()) / AttuneLooksPerEvent)
	{
		return Write();
	}
	uint32 Listeners = 0;
	for (const FSlot& Slot : Slots)
	{
		const UUniversalStatsComponent* Component = Slot.Component.Get();
		if (Component && Component->HasListeners())
		{
			if (++Listeners > Matches / AttuneMatchesPerListener)
			{
				return Write();
			}
			Events.OpenFor(attune::Actor{Slot.Actor});
		}
	}
	Events.Close();
	return World;
}

void FAttuneRuntime::Settle()
{
	if (IsInHook())
	{
		return;
	}
	if (bLent)
	{
		Events.Open();
	}
	Events.Deliver([this](const attune::Event& Event) { Dispatch(Event); });
	while (Waiting.Num() > 0)
	{
		RunWaitingWork();
	}
}

void FAttuneRuntime::Dispatch(const attune::Event& Event)
{
	UUniversalStatsComponent* Component = FindComponent(Event.actor);
	if (!Component)
	{
		return;
	}
	if (bWasServing)
	{
		NoteForClients(*Component, Event);
	}
	Broadcast(*Component, Event);
}

static FUniversalEventEntry ToEventEntry(FAttuneNames& Names, const attune::Event& Event)
{
	FUniversalEventEntry Entry;
	Entry.EventTag = Names.ToGameplayTag(Event.tag);
	Entry.Payload.TriggeringStat = Names.ToGameplayTag(Event.attribute);
	Entry.Payload.TriggeringValue = static_cast<float>(Event.value);
	return Entry;
}

void FAttuneRuntime::NoteForClients(UUniversalStatsComponent& Component, const attune::Event& Event)
{
	switch (attune::kind_of(Event))
	{
	case attune::EventKind::AttributeChanged:
		return Component.MarkForReplication(false);
	case attune::EventKind::EffectChanged:
	case attune::EventKind::TagGranted:
	case attune::EventKind::TagRemoved:
	case attune::EventKind::TagUpdated:
		return Component.MarkForReplication(true);
	case attune::EventKind::Gameplay:
	case attune::EventKind::Cue:
		return Component.QueueRemoteEvent(ToEventEntry(Names, Event));
	default:
		return;
	}
}

void FAttuneRuntime::Broadcast(UUniversalStatsComponent& Component, const attune::Event& Event)
{
	// JSON may use names that are not gameplay tags. They work, but these delegates cannot carry them.
	const auto RaiseAbout = [&](const auto& Delegate, std::uint64_t Subject, auto... Arguments)
	{
		const FGameplayTag Tag = Delegate.IsBound() ? Names.ToGameplayTag(Subject) : FGameplayTag();
		if (Tag.IsValid())
		{
			Delegate.Broadcast(&Component, Tag, Arguments...);
		}
	};
	const float Value = static_cast<float>(Event.value);
	switch (attune::kind_of(Event))
	{
	case attune::EventKind::AttributeChanged:
		return RaiseAbout(Component.OnStatChanged, Event.attribute, static_cast<float>(Event.old_value), Value);
	case attune::EventKind::Gameplay:
	case attune::EventKind::Cue:
		return RaiseAbout(Component.OnGameplayEvent, Event.tag, ToEventEntry(Names, Event).Payload);
	case attune::EventKind::TagGranted:
		return RaiseAbout(Component.OnTagGranted, Event.tag);
	case attune::EventKind::TagRemoved:
		return RaiseAbout(Component.OnTagRemoved, Event.tag);
	case attune::EventKind::TagUpdated:
		return RaiseAbout(Component.OnTagUpdated, Event.tag, static_cast<int32>(Event.value));
	case attune::EventKind::Damage:
		return Component.OnDamageTaken.Broadcast(&Component, FindOwner(Event.other), Names.ToGameplayTag(Event.tag),
			Value, attune::has_flag(Event, attune::EventFlag::Killed));
	case attune::EventKind::AbilityStarted:
		return Component.OnAbilityStarted.Broadcast(&Component, Names.ToName(Event.tag), FindOwner(Event.other));
	case attune::EventKind::AbilityEnded:
		return Component.OnAbilityEnded.Broadcast(
			&Component, Names.ToName(Event.tag), attune::has_flag(Event, attune::EventFlag::Cancelled));
	default:
		return;
	}
}
