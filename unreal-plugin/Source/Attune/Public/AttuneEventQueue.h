#pragma once

#include "CoreMinimal.h"
#include "AttuneNative.h"

/** A world's events, taken as an array after each write. While the queue is closed, the world raises none. */
class ATTUNE_API FAttuneEventQueue
{
public:
	explicit FAttuneEventQueue(attune::WorldRef InWorld) : World(InWorld) {}
	FAttuneEventQueue(const FAttuneEventQueue&) = delete;
	FAttuneEventQueue& operator=(const FAttuneEventQueue&) = delete;

	/** Comes before each write whose events are wanted. */
	void Open()
	{
		bUntaken = true;
		if (!bOpen)
		{
			Subscribe();
		}
	}

	void Close()
	{
		if (bOpen)
		{
			Unsubscribe();
		}
	}

	bool IsEmpty() const { return !bUntaken && Count == 0; }

	/** Lets one actor's events into a closed queue, until the next Deliver. */
	void OpenFor(attune::Actor Actor);

	/** Takes the world's events. The result is those that wait to be delivered, and lasts until the next call. */
	attune::Span<attune::Event> Take()
	{
		while (bUntaken)
		{
			Drain();
		}
		return {Events.data() + Next, Count - Next};
	}

	/** Calls Raise for each event in order, then for those that it causes. A call from inside Raise does nothing. */
	template <typename RaiseType> void Deliver(const RaiseType& Raise)
	{
		Watched.clear();
		if (bDelivering)
		{
			return;
		}
		const TGuardValue<bool> Delivering(bDelivering, true);
		const std::size_t First = Take().size();
		for (uint32 Generation = 0; Next < Count && (Generation == 0 || MayGoOn(Generation, First)); ++Generation)
		{
			for (const std::size_t End = Count; Next < End;)
			{
				// A copy, because Raise may take more events and so move these.
				const attune::Event Event = Events[Next++];
				Raise(Event);
			}
			Take();
		}
		Next = Count = 0;
	}

private:
	void Subscribe();
	void Unsubscribe();
	void Drain();
	bool MayGoOn(uint32 Generation, std::size_t First) const;

	attune::WorldRef World;
	attune::Subscription Everyone;
	std::vector<attune::Subscription> Watched;

	/** Those from Next up to Count are waiting. The rest is room. */
	std::vector<attune::Event> Events;
	std::size_t Next = 0;
	std::size_t Count = 0;

	bool bOpen = false;
	bool bUntaken = false;
	bool bDelivering = false;
};
