// Which of the runtime's events are asked for, and how they reach the components that they concern.
#include "AttuneRuntime.h"

#include "AttuneConvert.h"
#include "UniversalStatsComponent.h"

attune::Filter FAttuneRuntime::MakeDelegateFilter(attune::Actor Actor)
{
	using Kind = attune::EventKind;
	return attune::filter({Kind::AttributeChanged, Kind::Gameplay, Kind::Cue, Kind::TagGranted, Kind::TagRemoved,
							  Kind::TagUpdated, Kind::Damage, Kind::AbilityStarted, Kind::AbilityEnded},
		Actor);
}

void FAttuneRuntime::Listen()
{
	Era = MakeShared<FEra>();
	attune::Filter Wanted = MakeDelegateFilter(attune::Actor{});
	if (bWasServing)
	{
		Wanted.kinds |= attune::bits(attune::EventKind::EffectChanged);
	}
	const auto Handler = [this, Own = Era](const attune::Event& Event) { Dispatch(*Own, Event); };
	Subscription = World.events().subscribe(Wanted, Handler).value();

	// Nothing tells a component that a delegate was bound, so the runtime asks at each change.
	const auto Alone = [this](attune::Actor Actor, attune::EventKind Kind) { return IsHeard(Actor, Kind); };
	const auto Serving = [this](attune::Actor Actor, attune::EventKind Kind) { return IsHeardOnServer(Actor, Kind); };
	AttuneConvert::Check(bWasServing ? Subscription.set_interest(Serving) : Subscription.set_interest(Alone),
		TEXT("Listening for events"));
}

void FAttuneRuntime::StopListening()
{
	Era->bEnded = true;
	Era->LastSlots = Slots;
	Subscription.set_interest([](attune::Actor, attune::EventKind) { return false; });
	Expiring.push_back(MoveTemp(Subscription));
}

void FAttuneRuntime::RaiseInTurn(std::vector<attune::Event> Events)
{
	if (Events.empty())
	{
		return;
	}
	// One cue carries them all through the runtime's queue. It is no gameplay tag, so no delegate hears it.
	const attune::Tag Carrier = attune::tag("Attune.Loaded");
	const attune::Actor Bearer{Events.front().actor};
	auto Unload = [this, Own = Era, Cargo = MoveTemp(Events)](const attune::Event&) mutable
	{
		for (const attune::Event& Event : std::exchange(Cargo, {}))
		{
			Dispatch(*Own, Event);
		}
	};
	const attune::Filter Wanted = attune::filter({attune::EventKind::Cue}, attune::Actor{}, Carrier);
	Expiring.push_back(World.events().subscribe(Wanted, MoveTemp(Unload)).value());
	Finish(World.events().emit_cue(Bearer, Carrier), TEXT("Announcing a load"));
}

// Here, so that it is inlined in the two questions below.
UUniversalStatsComponent* FAttuneRuntime::FindComponent(std::uint64_t Actor) const
{
	const FSlot* Slot = FindSlot(Actor);
	return Slot ? Slot->Component.Get() : nullptr;
}

inline bool FAttuneRuntime::IsBound(const UUniversalStatsComponent& Component, attune::EventKind Kind)
{
	// By far the commonest, so ahead of the switch.
	if (Kind == attune::EventKind::AttributeChanged)
	{
		return Component.OnStatChanged.IsBound();
	}
	switch (Kind)
	{
	case attune::EventKind::Gameplay:
	case attune::EventKind::Cue:
		return Component.OnGameplayEvent.IsBound();
	case attune::EventKind::TagGranted:
		return Component.OnTagGranted.IsBound();
	case attune::EventKind::TagRemoved:
		return Component.OnTagRemoved.IsBound();
	case attune::EventKind::TagUpdated:
		return Component.OnTagUpdated.IsBound();
	case attune::EventKind::Damage:
		return Component.OnDamageTaken.IsBound();
	case attune::EventKind::AbilityStarted:
		return Component.OnAbilityStarted.IsBound();
	case attune::EventKind::AbilityEnded:
		return Component.OnAbilityEnded.IsBound();
	default:
		return false;
	}
}

inline bool FAttuneRuntime::IsHeard(attune::Actor Actor, attune::EventKind Kind) const
{
	const UUniversalStatsComponent* Component = FindComponent(attune::bits(Actor));
	return Component && IsBound(*Component, Kind);
}

inline bool FAttuneRuntime::IsHeardOnServer(attune::Actor Actor, attune::EventKind Kind) const
{
	UUniversalStatsComponent* Component = FindComponent(attune::bits(Actor));
	if (!Component)
	{
		return false;
	}
	// State is gathered at the frame's end, so a mark is enough. A one-off event has to be taken to be sent.
	switch (Kind)
	{
	case attune::EventKind::AttributeChanged:
		if (!Component->bAwaitingFlush)
		{
			Component->MarkForReplication(false);
		}
		break;
	case attune::EventKind::EffectChanged:
	case attune::EventKind::TagGranted:
	case attune::EventKind::TagRemoved:
	case attune::EventKind::TagUpdated:
		Component->MarkForReplication(true);
		break;
	case attune::EventKind::Gameplay:
	case attune::EventKind::Cue:
		return true;
	default:
		break;
	}
	return IsBound(*Component, Kind);
}

static FUniversalEventEntry ToEventEntry(FAttuneNames& Names, const attune::Event& Event)
{
	FUniversalEventEntry Entry;
	Entry.EventTag = Names.ToGameplayTag(Event.tag);
	Entry.Payload.TriggeringStat = Names.ToGameplayTag(Event.attribute);
	Entry.Payload.TriggeringValue = static_cast<float>(Event.value);
	return Entry;
}

void FAttuneRuntime::Dispatch(const FEra& RaisedIn, const attune::Event& Event)
{
	if (BeforeDelegates)
	{
		std::exchange(BeforeDelegates, nullptr)();
	}
	const TArray<FSlot>& Table = RaisedIn.bEnded ? RaisedIn.LastSlots : Slots;
	const FSlot* Slot = FindSlot(Table, Event.actor);
	UUniversalStatsComponent* Component = Slot ? Slot->Component.Get() : nullptr;
	if (!Component || Component->Runtime.Get() != this)
	{
		return;
	}
	const attune::EventKind Kind = attune::kind_of(Event);
	if (bWasServing && (Kind == attune::EventKind::Gameplay || Kind == attune::EventKind::Cue))
	{
		Component->QueueRemoteEvent(ToEventEntry(Names, Event));
	}
	Broadcast(*Component, Event, Table);
}

void FAttuneRuntime::Broadcast(
	UUniversalStatsComponent& Component, const attune::Event& Event, const TArray<FSlot>& Table)
{
	const auto FindOther = [&]
	{
		const FSlot* Slot = FindSlot(Table, Event.other);
		return Slot ? Slot->Owner.Get() : nullptr;
	};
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
		return Component.OnDamageTaken.Broadcast(&Component, FindOther(), Names.ToGameplayTag(Event.tag), Value,
			attune::has_flag(Event, attune::EventFlag::Killed));
	case attune::EventKind::AbilityStarted:
		return Component.OnAbilityStarted.Broadcast(&Component, Names.ToName(Event.tag), FindOther());
	case attune::EventKind::AbilityEnded:
		return Component.OnAbilityEnded.Broadcast(
			&Component, Names.ToName(Event.tag), attune::has_flag(Event, attune::EventFlag::Cancelled));
	default:
		return;
	}
}
