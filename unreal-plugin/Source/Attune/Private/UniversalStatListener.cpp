#include "UniversalStatListener.h"

#include "UniversalStatsComponent.h"

UUniversalStatListener* UUniversalStatListener::ListenForStatChange(
	UUniversalStatsComponent* StatsComponent, FGameplayTag StatTag)
{
	return ListenForStatsChange(StatsComponent, {StatTag});
}

UUniversalStatListener* UUniversalStatListener::ListenForStatsChange(
	UUniversalStatsComponent* StatsComponent, const TArray<FGameplayTag>& StatTags)
{
	if (!IsValid(StatsComponent))
	{
		return nullptr;
	}
	UUniversalStatListener* Listener = NewObject<UUniversalStatListener>();
	Listener->Watched = StatsComponent;
	Listener->WatchedStats = StatTags;
	// A delegate does not keep its object alive.
	StatsComponent->Listeners.Add(Listener);
	StatsComponent->OnStatChanged.AddUniqueDynamic(Listener, &UUniversalStatListener::HandleStatChanged);
	return Listener;
}

void UUniversalStatListener::EndTask()
{
	if (UUniversalStatsComponent* Component = Watched.Get())
	{
		Component->OnStatChanged.RemoveAll(this);
		Component->Listeners.Remove(this);
	}
	Watched.Reset();
	WatchedStats.Reset();
	SetReadyToDestroy();
}

void UUniversalStatListener::HandleStatChanged(
	UUniversalStatsComponent* OwningComp, FGameplayTag StatTag, float OldValue, float NewValue)
{
	if (WatchedStats.Contains(StatTag))
	{
		OnStatChanged.Broadcast(this, StatTag, OldValue, NewValue);
	}
}
