#pragma once

#include "CoreMinimal.h"
#include "AttuneCatalog.h"
#include "AttuneLog.h"
#include "AttuneNative.h"
#include "UniversalStatReplication.h"

class AActor;
class UUniversalStatsComponent;

/** One runtime world, and the link between its actors and the components of one UWorld. */
class ATTUNE_API FAttuneRuntime
{
public:
	/** Divisible by the common frame rates, and finer than any of them. */
	static constexpr uint32 TicksPerSecond = 1200;

	/** Held by the runtime actors that only stand for an instigator without stats. */
	static attune::Tag ProxyTag();

	/** Null on failure. Content must live until Shutdown. */
	static TSharedPtr<FAttuneRuntime> Create(bool bInAuthority, FAttuneContent& Content);

	FAttuneRuntime(attune::World InWorld, bool bInAuthority, FAttuneContent& Content);
	FAttuneRuntime(const FAttuneRuntime&) = delete;
	FAttuneRuntime& operator=(const FAttuneRuntime&) = delete;

	/** The delegates for a write fire before it returns, so they may have destroyed any component by then. */
	attune::WorldRef GetWorld() const { return World; }

	FAttuneNames& GetNames() { return Names; }
	FAttuneCatalog& GetCatalog() { return Catalog; }
	bool IsAuthority() const { return bAuthority; }
	bool IsInHook() const { return HookDepth > 0; }

	/** Ends a write: logs its failure and runs what waited for a hook. True on success. */
	bool Finish(attune::Status Status, const TCHAR* Action)
	{
		if (Status != attune::Status::Ok || Waiting.Num() > 0)
		{
			LogAndCatchUp(Status, Action);
		}
		return Status == attune::Status::Ok;
	}

	/** As Finish, but a stat that is missing is no failure. */
	bool FinishStatWrite(attune::Status Status, const TCHAR* Action)
	{
		const bool bMissing = Status == attune::Status::UnknownName || Status == attune::Status::MissingAttribute;
		return Finish(bMissing ? attune::Status::Ok : Status, Action) && !bMissing;
	}

	/** As Finish, for a write that counts what it reached. */
	int32 FinishCount(const attune::Result<std::uint32_t>& Count, const TCHAR* Action)
	{
		Finish(Count.status(), Action);
		return static_cast<int32>(Count.value());
	}

	/** For work that a hook may not do, such as spawning or defining. It runs when the present write is done. */
	void RunAfterHook(TFunction<void()> Work) { Waiting.Add(MoveTemp(Work)); }

	UUniversalStatsComponent* FindComponent(std::uint64_t Actor) const;
	AActor* FindOwner(std::uint64_t Actor) const;

	/** The runtime actor of an actor's stats. With bAllowProxy, one is made for an actor that has none. */
	attune::Actor ResolveInstigator(AActor* Instigator, bool bAllowProxy);

	void Advance(float Seconds);
	void EndFrame(bool bServing);
	void Shutdown();

private:
	friend class FAttuneLoad;
	friend class UUniversalStatsComponent;

	struct FSlot
	{
		uint64 Actor = 0;
		TWeakObjectPtr<UUniversalStatsComponent> Component;
		TWeakObjectPtr<AActor> Owner;
	};

	/** The time between two world loads. A load deals the handles out anew, while events may still be waiting. */
	struct FEra
	{
		bool bEnded = false;
		TArray<FSlot> LastSlots;
	};

	static const FSlot* FindSlot(const TArray<FSlot>& Table, uint64 Actor)
	{
		const int32 Index = static_cast<int32>(attune::slot_of(attune::Actor{Actor}));
		return Table.IsValidIndex(Index) && Table[Index].Actor == Actor ? &Table[Index] : nullptr;
	}
	const FSlot* FindSlot(uint64 Actor) const { return FindSlot(Slots, Actor); }
	attune::Actor Spawn(UUniversalStatsComponent* Component, AActor* Owner);
	void Bind(attune::Actor Actor, UUniversalStatsComponent* Component, AActor* Owner);
	void Despawn(attune::Actor Actor);
	void DropDeadProxies();
	TArray<UUniversalStatsComponent*> GetComponents() const;

	void LogAndCatchUp(attune::Status Status, const TCHAR* Action);
	void RunWaitingWork();
	void FlushReplication();

	/** The kinds of event that a component has a delegate for. */
	static attune::Filter MakeDelegateFilter(attune::Actor Actor);

	/** Starts an era. */
	void Listen();

	/** Takes no more events until Listen. Those that are waiting still reach their components. */
	void StopListening();

	/** Raises events as one write would: behind those that are waiting, and ahead of those that they cause. */
	void RaiseInTurn(std::vector<attune::Event> Events);

	/** These two run inside the write, for every event, and may not call the world. */
	bool IsHeard(attune::Actor Actor, attune::EventKind Kind) const;
	bool IsHeardOnServer(attune::Actor Actor, attune::EventKind Kind) const;

	static bool IsBound(const UUniversalStatsComponent& Component, attune::EventKind Kind);
	void Dispatch(const FEra& RaisedIn, const attune::Event& Event);
	void Broadcast(UUniversalStatsComponent& Component, const attune::Event& Event, const TArray<FSlot>& Table);

	void InstallMagnitudeHook();
	void SetHooked(attune::Actor Actor, const UUniversalStatsComponent& Component);
	double CallPreStatChange(attune::Actor Actor, attune::Tag Attribute, double Attempted);
	double CallMagnitudeHook(const attune::MagnitudeQuery& Query);

	attune::World World;
	FAttuneNames Names;
	FAttuneCatalog Catalog;
	TArray<FSlot> Slots;
	TMap<TWeakObjectPtr<AActor>, uint64> Proxies;
	TArray<TFunction<void()>> Waiting;
	TArray<TWeakObjectPtr<UUniversalStatsComponent>> Unflushed;

	attune::Subscription Subscription;
	TSharedPtr<FEra> Era;

	/** What world loads left for the events that were waiting. None waits past the frame's end. */
	std::vector<attune::Subscription> Expiring;

	/** Runs ahead of the next delegate, for a write that leaves a component half done. */
	TFunction<void()> BeforeDelegates;

	// Kept for their capacity, so that a frame allocates nothing.
	std::vector<attune::AttributeValue> ValueBuffer;
	std::vector<attune::Tag> NameBuffer;
	std::vector<attune::TagInfo> TagBuffer;
	std::vector<attune::EffectInfo> EffectBuffer;
	TArray<FUniversalStatEntry> StatBuffer;

	int32 ProxyLimit = 64;
	int32 HookDepth = 0;
	bool bAuthority;
	bool bLoggedCascade = false;
	bool bHasPreChangeHook = false;

	/** Whether this was a server as of the last frame. Nothing else gathers state for clients. */
	bool bWasServing;
};
