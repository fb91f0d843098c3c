// The runtime's events and hooks, passed to the components and effect classes that they concern.
#include "AttuneRuntime.h"

#include "AttuneLog.h"
#include "UniversalStatsComponent.h"

void FAttuneRuntime::Listen()
{
	using Kind = attune::EventKind;
	const attune::Filter Wanted =
		attune::filter({Kind::AttributeChanged, Kind::Gameplay, Kind::Cue, Kind::TagGranted, Kind::TagRemoved,
			Kind::TagUpdated, Kind::EffectChanged, Kind::Damage, Kind::AbilityStarted, Kind::AbilityEnded});
	Subscription = World.events().subscribe(Wanted, [this](const attune::Event& Event) { Dispatch(Event); }).value();

	World.set_log([](std::string_view Message)
		{ UE_LOG(LogAttune, Verbose, TEXT("%s"), UTF8_TO_TCHAR(std::string(Message).c_str())); });
	World.set_magnitude_hook([this](const attune::MagnitudeQuery& Query) { return CallMagnitudeHook(Query); });
	World.set_pre_change_hook([this](attune::Actor Actor, attune::Tag Attribute, double Attempted)
		{ return CallPreStatChange(Actor, Attribute, Attempted); },
		false);
}

void FAttuneRuntime::Dispatch(const attune::Event& Event)
{
	const bool bRepeat = bLoadAnnounced && attune::has_flag(Event, attune::EventFlag::Restored);
	UUniversalStatsComponent* Component = bMuted || bRepeat ? nullptr : FindComponent(Event.actor);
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
