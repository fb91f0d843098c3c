#pragma once

#include "CoreMinimal.h"
#include "AttuneCatalog.h"
#include "AttuneEventQueue.h"
#include "AttuneLog.h"
#include "AttuneNative.h"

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

	/**
	 * For game code, to keep and to write through at any time. The delegates for such a write fire in Finish, or else
	 * by the end of the frame. From now on every write pays for its events, since the plugin no longer sees them
	 * coming.
	 */
	attune::WorldRef GetWorld();

	attune::WorldRef Read() const { return World; }

	/**
	 * These three give the world for one write, which Finish ends. Nothing tells a component that a delegate was bound,
	 * so they look just before the write, and ask for events unless nobody could hear them.
	 */
	attune::WorldRef Write();
	attune::WorldRef WriteTo(const UUniversalStatsComponent& Component, bool bCallsMagnitudeHook);
	attune::WorldRef WriteWhere(attune::Conditions Terms, bool bCallsMagnitudeHook);

	/** A call is about to name a second actor, which rules may reach from then on. */
	void NoteSecondActor() { bActorsHaveMet = true; }

	FAttuneNames& GetNames() { return Names; }
	FAttuneCatalog& GetCatalog() { return Catalog; }
	bool IsAuthority() const { return bAuthority; }
	bool IsInHook() const { return HookDepth > 0; }

	/** Ends a write: logs its failure, raises its delegates and runs what waited for a hook. True on success. */
	bool Finish(attune::Status Status, const TCHAR* Action)
	{
		if (Status != attune::Status::Ok)
		{
			AttuneLogFailure(Action);
		}
		if (bLent || !Events.IsEmpty() || Waiting.Num() > 0)
		{
			Settle();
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
	void FlushReplication(bool bServing);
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

	const FSlot* FindSlot(uint64 Actor) const;
	attune::Actor Spawn(UUniversalStatsComponent* Component, AActor* Owner);
	void Bind(attune::Actor Actor, UUniversalStatsComponent* Component, AActor* Owner);
	void Despawn(attune::Actor Actor);
	void DropDeadProxies();
	TArray<UUniversalStatsComponent*> GetComponents() const;

	/** Raises the delegates that are due, then runs what waited for a hook. */
	void Settle();
	void RunWaitingWork();
	bool NeedsEveryEvent() const;
	void Dispatch(const attune::Event& Event);
	void NoteForClients(UUniversalStatsComponent& Component, const attune::Event& Event);
	void Broadcast(UUniversalStatsComponent& Component, const attune::Event& Event);

	void InstallMagnitudeHook();
	void SetHooked(attune::Actor Actor, UUniversalStatsComponent& Component);
	double CallPreStatChange(attune::Actor Actor, attune::Tag Attribute, double Attempted);
	double CallMagnitudeHook(const attune::MagnitudeQuery& Query);

	attune::World World;
	FAttuneEventQueue Events;
	FAttuneNames Names;
	FAttuneCatalog Catalog;
	TArray<FSlot> Slots;
	TMap<TWeakObjectPtr<AActor>, uint64> Proxies;
	TArray<TFunction<void()>> Waiting;
	TArray<TWeakObjectPtr<UUniversalStatsComponent>> Unflushed;

	// Kept for their capacity, so that a frame allocates nothing.
	std::vector<attune::AttributeValue> ValueBuffer;
	std::vector<attune::Tag> NameBuffer;
	std::vector<attune::TagInfo> TagBuffer;
	std::vector<attune::EffectInfo> EffectBuffer;

	int32 ProxyLimit = 64;
	int32 HookDepth = 0;
	bool bAuthority;
	bool bLent = false;
	bool bActorsHaveMet = false;
	bool bHasPreChangeHook = false;

	/** Whether this was a server as of the last frame. Nothing else gathers state for clients. */
	bool bWasServing;
};
