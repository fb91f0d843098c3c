#include "AttuneEventQueue.h"

#include "AttuneLog.h"

static attune::Filter MakeComponentFilter(attune::Actor Actor)
{
	using Kind = attune::EventKind;
	return attune::filter(
		{Kind::AttributeChanged, Kind::Gameplay, Kind::Cue, Kind::TagGranted, Kind::TagRemoved, Kind::TagUpdated,
			Kind::EffectChanged, Kind::Damage, Kind::AbilityStarted, Kind::AbilityEnded},
		Actor);
}

void FAttuneEventQueue::Subscribe()
{
	attune::Result<attune::Subscription> Made = World.events().queue(MakeComponentFilter(attune::Actor{}));
	bOpen = Made.ok();
	Everyone = MoveTemp(Made).value();
}

void FAttuneEventQueue::Unsubscribe()
{
	Everyone = attune::Subscription();
	bOpen = false;
}

void FAttuneEventQueue::OpenFor(attune::Actor Actor)
{
	bUntaken = true;
	Watched.push_back(World.events().queue(MakeComponentFilter(Actor)).value());
}

void FAttuneEventQueue::Drain()
{
	if (Count == Events.size())
	{
		Events.resize(2 * Count + 64);
	}
	const std::size_t Room = Events.size() - Count;
	const std::size_t Drained = World.events().drain({Events.data() + Count, Room}).value();
	Count += Drained;
	bUntaken = Drained == Room;
}

bool FAttuneEventQueue::MayGoOn(uint32 Generation, std::size_t First) const
{
	// The library limits only the callbacks that it runs itself. A test holds these limits to its own.
	constexpr uint32 MaxGenerations = 64;
	const std::size_t MaxReactions = 65536 + 16 * (First + World.info().value().actors);
	if (Generation <= MaxGenerations && Count - First <= MaxReactions)
	{
		return true;
	}
	UE_LOG(LogAttune, Error, TEXT("Delegates kept raising events, %u generations deep. The rest were dropped."),
		Generation);
	return false;
}
