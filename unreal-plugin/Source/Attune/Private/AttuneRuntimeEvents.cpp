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

void FAttuneRuntime::Dispatch(const attune::Event& Event)
{
	UUniversalStatsComponent* Component = FindComponent(Event.actor);
	if (!Component)
	{
		return;
	}
	const float Value = static_cast<float>(Event.value);
	switch (attune::kind_of(Event))
	{
	case attune::EventKind::AttributeChanged:
		Component->MarkForReplication(false);
		if (Component->OnStatChanged.IsBound())
		{
			const FGameplayTag Stat = Names.ToGameplayTag(Event.attribute);
			if (Stat.IsValid())
			{
				Component->OnStatChanged.Broadcast(Component, Stat, static_cast<float>(Event.old_value), Value);
			}
		}
		break;
	case attune::EventKind::EffectChanged:
		Component->MarkForReplication(true);
		break;
	case attune::EventKind::Damage:
		Component->OnDamageTaken.Broadcast(Component, FindOwner(Event.other), Names.ToGameplayTag(Event.tag), Value,
			attune::has_flag(Event, attune::EventFlag::Killed));
		break;
	case attune::EventKind::AbilityStarted:
		Component->OnAbilityStarted.Broadcast(Component, Names.ToName(Event.tag), FindOwner(Event.other));
		break;
	case attune::EventKind::AbilityEnded:
		Component->OnAbilityEnded.Broadcast(
			Component, Names.ToName(Event.tag), attune::has_flag(Event, attune::EventFlag::Cancelled));
		break;
	default:
		DispatchTagEvent(*Component, Event);
		break;
	}
}

void FAttuneRuntime::DispatchTagEvent(UUniversalStatsComponent& Component, const attune::Event& Event)
{
	// JSON may use names that are not gameplay tags. They work, but no delegate can carry them.
	const FGameplayTag Tag = Names.ToGameplayTag(Event.tag);
	if (!Tag.IsValid())
	{
		return;
	}
	const attune::EventKind Kind = attune::kind_of(Event);
	if (Kind == attune::EventKind::Gameplay || Kind == attune::EventKind::Cue)
	{
		FUniversalEventEntry Entry;
		Entry.EventTag = Tag;
		Entry.Payload.TriggeringStat = Names.ToGameplayTag(Event.attribute);
		Entry.Payload.TriggeringValue = static_cast<float>(Event.value);
		Component.QueueRemoteEvent(Entry);
		Component.OnGameplayEvent.Broadcast(&Component, Tag, Entry.Payload);
		return;
	}

	Component.MarkForReplication(true);
	if (Kind == attune::EventKind::TagUpdated)
	{
		Component.OnTagUpdated.Broadcast(&Component, Tag, static_cast<int32>(Event.value));
	}
	else
	{
		(Kind == attune::EventKind::TagGranted ? Component.OnTagGranted : Component.OnTagRemoved)
			.Broadcast(&Component, Tag);
	}
}
