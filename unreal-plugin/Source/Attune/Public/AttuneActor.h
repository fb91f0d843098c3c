#pragma once

#include "CoreMinimal.h"
#include "AttuneRuntime.h"
#include "UniversalStatsComponent.h"

/** A component's place in its runtime, for the length of one call. False if it has none. */
class ATTUNE_API FAttuneActor
{
public:
	static FAttuneActor ForReading(const UUniversalStatsComponent* Stats)
	{
		FAttuneActor Found;
		if (Stats)
		{
			Found.Runtime = Stats->Runtime.Get();
			Found.Id = attune::Actor{Stats->RuntimeActor};
		}
		return Found;
	}

	/** False without authority. */
	static FAttuneActor ForWriting(UUniversalStatsComponent* Stats)
	{
		const bool bJoined = Stats && (Stats->Runtime.IsValid() || Stats->Join());
		return bJoined && Stats->Runtime->IsAuthority() ? ForReading(Stats) : FAttuneActor();
	}

	/** As ForWriting, for a call that depends on tags: the BaseTags property is passed on first. */
	static FAttuneActor ForApplying(UUniversalStatsComponent* Stats)
	{
		if (Stats)
		{
			Stats->SyncBaseTags();
		}
		return ForWriting(Stats);
	}

	explicit operator bool() const { return Runtime != nullptr; }
	attune::WorldRef World() const { return Runtime->GetWorld(); }

	template <typename NameType> attune::Tag ToTag(const NameType& Name) const
	{
		return Runtime->GetNames().ToTag(Name);
	}

	FAttuneRuntime* Runtime = nullptr;
	attune::Actor Id{};
};
