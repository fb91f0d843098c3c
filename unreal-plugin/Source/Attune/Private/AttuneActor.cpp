#include "AttuneActor.h"

#include "UniversalStatsComponent.h"

FAttuneActor FAttuneActor::ForReading(const UUniversalStatsComponent* Stats)
{
	FAttuneActor Found;
	if (Stats)
	{
		Found.Runtime = Stats->Runtime.Get();
		Found.Id = attune::Actor{Stats->RuntimeActor};
		Found.Component = Stats;
	}
	return Found;
}

FAttuneActor FAttuneActor::ForWriting(UUniversalStatsComponent* Stats)
{
	const bool bJoined = Stats && (Stats->Runtime.IsValid() || Stats->Join());
	return bJoined && Stats->Runtime->IsAuthority() ? ForReading(Stats) : FAttuneActor();
}

FAttuneActor FAttuneActor::ForApplying(UUniversalStatsComponent* Stats)
{
	if (Stats)
	{
		Stats->SyncBaseTags();
	}
	return ForWriting(Stats);
}
