#include "AttuneRuntime.h"

#include "AttuneActor.h"
#include "AttuneConvert.h"
#include "AttuneLog.h"
#include "GameFramework/Actor.h"
#include "UniversalStatsComponent.h"

attune::Tag FAttuneRuntime::ProxyTag()
{
	return attune::tag("Attune.Proxy");
}

TSharedPtr<FAttuneRuntime> FAttuneRuntime::Create(bool bInAuthority, FAttuneContent& Content)
{
	// The module has already logged why the library is missing.
	if (attune::abi_version() == 0)
	{
		return nullptr;
	}
	attune::WorldOptions Options{};
	Options.ticks_per_second = TicksPerSecond;
	Options.client = bInAuthority ? 0 : 1;
	const FGuid Random = FGuid::NewGuid();
	Options.seed = static_cast<uint64>(Random.A) << 32 | Random.D;
	attune::Result<attune::World> Made = attune::World::create(Options);
	if (!Made.ok())
	{
		AttuneLogFailure(TEXT("Creating a world"));
		return nullptr;
	}
	return MakeShared<FAttuneRuntime>(MoveTemp(Made).value(), bInAuthority, Content);
}

FAttuneRuntime::FAttuneRuntime(attune::World InWorld, bool bInAuthority, FAttuneContent& Content)
	: World(MoveTemp(InWorld)), Catalog(World, Names, Content), bAuthority(bInAuthority), bWasServing(bInAuthority)
{
	World.set_log([](std::string_view Message)
		{ UE_LOG(LogAttune, Verbose, TEXT("%s"), UTF8_TO_TCHAR(std::string(Message).c_str())); });
	InstallMagnitudeHook();
	Listen();
}

void FAttuneRuntime::Shutdown()
{
	// Whoever is still in play is on its way to the next level.
	for (UUniversalStatsComponent* Component : GetComponents())
	{
		Component->PackForTravel();
	}
	World = attune::World();
	Slots.Empty();
	Proxies.Empty();
	Waiting.Empty();
	Unflushed.Empty();
}

void FAttuneRuntime::Advance(float Seconds)
{
	Finish(World.advance_seconds(Seconds), TEXT("Stepping the world"));
}

void FAttuneRuntime::LogAndCatchUp(attune::Status Status, const TCHAR* Action)
{
	// Once a chain is stopped, every write that its remaining delegates make fails alike.
	const bool bRepeat = Status == attune::Status::CascadeLimit && std::exchange(bLoggedCascade, true);
	if (Status != attune::Status::Ok && !bRepeat)
	{
		AttuneLogFailure(Action);
	}
	RunWaitingWork();
}

void FAttuneRuntime::EndFrame(bool bServing)
{
	// For what game code wrote in a pause.
	RunWaitingWork();
	Expiring.clear();
	bLoggedCascade = false;
	// A delegate may have ended the world during the step.
	if (bServing != bWasServing && World.id() != attune::WorldId{})
	{
		bWasServing = bServing;
		Listen();
		for (UUniversalStatsComponent* Component : GetComponents())
		{
			Component->MarkForReplication(true);
		}
	}
	FlushReplication();
}

void FAttuneRuntime::FlushReplication()
{
	for (int32 Index = 0; Index < Unflushed.Num(); ++Index)
	{
		if (UUniversalStatsComponent* Component = Unflushed[Index].Get())
		{
			Component->bAwaitingFlush = false;
			if (bWasServing)
			{
				Component->FlushReplication();
			}
			Component->UnsentEvents.Reset();
		}
	}
	Unflushed.Reset();
}

AActor* FAttuneRuntime::FindOwner(std::uint64_t Actor) const
{
	const FSlot* Slot = FindSlot(Actor);
	return Slot ? Slot->Owner.Get() : nullptr;
}

TArray<UUniversalStatsComponent*> FAttuneRuntime::GetComponents() const
{
	TArray<UUniversalStatsComponent*> Components;
	for (const FSlot& Slot : Slots)
	{
		if (UUniversalStatsComponent* Component = Slot.Component.Get())
		{
			Components.Add(Component);
		}
	}
	return Components;
}

attune::Actor FAttuneRuntime::Spawn(UUniversalStatsComponent* Component, AActor* Owner)
{
	const attune::Result<attune::Actor> Spawned = World.actors().spawn();
	if (Spawned.ok())
	{
		Bind(Spawned.value(), Component, Owner);
	}
	else
	{
		UE_LOG(LogAttune, Error, TEXT("Adding %s: %s"), *GetNameSafe(Owner), *AttuneConvert::LastError());
	}
	return Spawned.value();
}

void FAttuneRuntime::Bind(attune::Actor Actor, UUniversalStatsComponent* Component, AActor* Owner)
{
	const int32 Index = static_cast<int32>(attune::slot_of(Actor));
	if (Index >= Slots.Num())
	{
		Slots.AddDefaulted(Index + 1 - Slots.Num());
	}
	Slots[Index] = FSlot{attune::bits(Actor), Component, Owner};
	if (Component && bAuthority)
	{
		SetHooked(Actor, *Component);
	}
}

void FAttuneRuntime::Despawn(attune::Actor Actor)
{
	if (FindSlot(attune::bits(Actor)))
	{
		Slots[static_cast<int32>(attune::slot_of(Actor))] = FSlot();
		Finish(World.actors().despawn(Actor), TEXT("Removing an actor"));
	}
}

attune::Actor FAttuneRuntime::ResolveInstigator(AActor* Instigator, bool bAllowProxy)
{
	if (!IsValid(Instigator))
	{
		return attune::Actor{};
	}
	const FAttuneActor Own = FAttuneActor::ForWriting(Instigator->FindComponentByClass<UUniversalStatsComponent>());
	if (Own.Runtime == this)
	{
		return Own.Id;
	}
	const attune::Actor Known{Proxies.FindRef(Instigator)};
	if (Known != attune::Actor{} || !bAllowProxy || IsInHook())
	{
		return Known;
	}

	DropDeadProxies();
	const attune::Actor Proxy = Spawn(nullptr, Instigator);
	World.tags().add(Proxy, ProxyTag());
	Proxies.Add(Instigator, attune::bits(Proxy));
	return Proxy;
}

void FAttuneRuntime::DropDeadProxies()
{
	// Sweeping only when the table has doubled keeps the cost constant for each projectile.
	if (Proxies.Num() < ProxyLimit)
	{
		return;
	}
	const TMap<TWeakObjectPtr<AActor>, uint64> Before = MoveTemp(Proxies);
	for (const TPair<TWeakObjectPtr<AActor>, uint64>& Proxy : Before)
	{
		if (Proxy.Key.IsValid())
		{
			Proxies.Add(Proxy.Key, Proxy.Value);
		}
		else
		{
			Despawn(attune::Actor{Proxy.Value});
		}
	}
	ProxyLimit = FMath::Max(64, 2 * Proxies.Num());
}
