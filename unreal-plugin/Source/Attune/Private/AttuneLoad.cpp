#include "AttuneLoad.h"

#include "AttuneConvert.h"
#include "Engine/World.h"
#include "GameFramework/Actor.h"
#include "UniversalStatsComponent.h"

static bool SucceededOrExplain(attune::Status Status, FString& OutError)
{
	OutError = Status == attune::Status::Ok ? FString() : AttuneConvert::LastError();
	return Status == attune::Status::Ok;
}

/** A cascade error is no refusal: the state has been replaced. */
static bool IsLoaded(attune::Status Status)
{
	return Status == attune::Status::Ok || Status == attune::Status::CascadeLimit;
}

static bool FinishLoad(FAttuneRuntime& Runtime, attune::Status Status, FString& OutError)
{
	OutError = IsLoaded(Status) ? FString() : AttuneConvert::LastError();
	if (Status == attune::Status::CascadeLimit)
	{
		UE_LOG(LogAttune, Error, TEXT("A save was loaded, but its effects set each other off without end."));
	}
	Runtime.Finish(attune::Status::Ok, TEXT("Loading a save"));
	return IsLoaded(Status);
}

/** A runtime actor that belongs to no component, so that no delegate hears what happens to it. */
class FAttuneScratchActor
{
public:
	explicit FAttuneScratchActor(attune::WorldRef InWorld) : World(InWorld), Id(World.actors().spawn().value()) {}
	FAttuneScratchActor(const FAttuneScratchActor&) = delete;
	~FAttuneScratchActor()
	{
		if (Id != attune::Actor{})
		{
			World.actors().despawn(Id);
		}
	}

	const attune::WorldRef World;
	const attune::Actor Id;
};

/**
 * What a save names has to be defined before it can be loaded, and that may replace running definitions. So it is first
 * tried in an empty world, where a sound one fails only for lack of them.
 */
template <typename LoadType> static bool IsSound(const LoadType& LoadInto, FString& OutError)
{
	attune::WorldOptions Options{};
	Options.ticks_per_second = FAttuneRuntime::TicksPerSecond;
	const attune::World Empty = attune::World::create(Options).value();
	const attune::Status Status = LoadInto(Empty);
	return Status != attune::Status::InvalidData || SucceededOrExplain(Status, OutError);
}

static FAttuneSave MakeSave(FAttuneRuntime& Runtime, const attune::Bytes& Bytes)
{
	FAttuneSave Save;
	Save.Bytes.Append(Bytes.data(), static_cast<int32>(Bytes.size()));
	Save.Content = Runtime.GetCatalog().GetContent();
	return Save;
}

bool UUniversalStatsComponent::SaveState(FAttuneSave& OutSave)
{
	const FAttuneActor Actor = FAttuneActor::ForApplying(this);
	FString Error;
	if (Actor && !FAttuneLoad::SaveComponent(Actor, OutSave, Error))
	{
		UE_LOG(LogAttune, Error, TEXT("SaveState: %s"), *Error);
	}
	return Actor && Error.IsEmpty();
}

bool UUniversalStatsComponent::LoadState(const FAttuneSave& Save)
{
	const bool bCanWrite = static_cast<bool>(FAttuneActor::ForWriting(this));
	FString Error;
	if (bCanWrite && !FAttuneLoad::LoadComponent(*this, Save, Error))
	{
		UE_LOG(LogAttune, Error, TEXT("LoadState: %s"), *Error);
	}
	return bCanWrite && Error.IsEmpty();
}

bool FAttuneLoad::SaveComponent(const FAttuneActor& Actor, FAttuneSave& OutSave, FString& OutError)
{
	attune::Bytes Bytes;
	if (!SucceededOrExplain(Actor.World().state().save_actor(Actor.Id, Bytes), OutError))
	{
		return false;
	}
	OutSave = MakeSave(*Actor.Runtime, Bytes);
	return true;
}

bool FAttuneLoad::LoadComponent(UUniversalStatsComponent& Target, const FAttuneSave& Save, FString& OutError)
{
	attune::Span<const std::uint8_t> Bytes = AttuneConvert::ToSpan(Save.Bytes);
	if (!IsSound([&](attune::WorldRef Empty)
			{ return Empty.state().load_actor(Empty.actors().spawn().value(), Bytes); },
			OutError))
	{
		return false;
	}
	// Before the rest, because a definition that is replaced raises delegates.
	Target.Runtime->Catalog.Define(Save.Content);
	const FAttuneActor Actor = FAttuneActor::ForReading(&Target);
	if (!Actor)
	{
		OutError = TEXT("the component has left its world");
		return false;
	}
	FAttuneRuntime& Runtime = *Actor.Runtime;
	const attune::State State = Runtime.World.state();

	attune::Bytes Adapted;
	if (Target.UsesPresets())
	{
		// On another actor, so that the component passes through no value that it does not keep. A save that is
		// refused here is refused again below, with its reason.
		const FAttuneScratchActor Rehearsal(Runtime.World);
		if (IsLoaded(State.load_actor(Rehearsal.Id, Bytes)))
		{
			AdoptPresets(Target, Rehearsal.Id);
			State.save_actor(Rehearsal.Id, Adapted);
			Bytes = Adapted;
		}
	}
	// A delegate that hears of the load must find the component whole, and may destroy it.
	const auto Adopt = [&]
	{
		if (Target.Runtime.IsValid())
		{
			Target.bLoadedBeforePlay = !Target.HasBegunPlay();
			Runtime.Bind(attune::Actor{Target.RuntimeActor}, &Target, Target.GetOwner());
			AdoptBaseTags(Target);
		}
	};
	const TGuardValue<TFunction<void()>> Pending(Runtime.BeforeDelegates, Adopt);
	const attune::Status Status = State.load_actor(Actor.Id, Bytes);
	if (std::exchange(Runtime.BeforeDelegates, nullptr) && IsLoaded(Status))
	{
		Adopt();
	}
	return FinishLoad(Runtime, Status, OutError);
}

bool FAttuneLoad::MapBySaveId(
	FAttuneRuntime& Runtime, TMap<FString, UUniversalStatsComponent*>& OutComponents, FString& OutError)
{
	for (UUniversalStatsComponent* Each : Runtime.GetComponents())
	{
		const FString Id =
			Each->AttuneSaveId.IsNone() ? UWorld::RemovePIEPrefix(Each->GetPathName()) : Each->AttuneSaveId.ToString();
		if (OutComponents.Contains(Id))
		{
			OutError = FString::Printf(TEXT("two components have the save id %s"), *Id);
			return false;
		}
		OutComponents.Add(Id, Each);
	}
	return true;
}

bool FAttuneLoad::SaveWorld(FAttuneRuntime& Runtime, FAttuneWorldSave& OutSave, FString& OutError)
{
	for (UUniversalStatsComponent* Each : Runtime.GetComponents())
	{
		Each->SyncBaseTags();
	}
	TMap<FString, UUniversalStatsComponent*> Components;
	attune::Bytes Bytes;
	if (!MapBySaveId(Runtime, Components, OutError) || !SucceededOrExplain(Runtime.World.state().save(Bytes), OutError))
	{
		return false;
	}
	OutSave.State = MakeSave(Runtime, Bytes);
	OutSave.Actors.Empty();
	for (const TPair<FString, UUniversalStatsComponent*>& Each : Components)
	{
		OutSave.Actors.Add(Each.Key, static_cast<int64>(Each.Value->RuntimeActor));
	}
	return true;
}

bool FAttuneLoad::LoadWorld(FAttuneRuntime& Runtime, const FAttuneWorldSave& Save, FString& OutError)
{
	if (!IsSound([&](attune::WorldRef Empty) { return Empty.state().load(AttuneConvert::ToSpan(Save.State.Bytes)); },
			OutError))
	{
		return false;
	}
	// Before the rest, because a definition that is replaced raises delegates.
	Runtime.Catalog.Define(Save.State.Content);
	TMap<FString, UUniversalStatsComponent*> Components;
	if (!MapBySaveId(Runtime, Components, OutError))
	{
		return false;
	}
	// Not a TArray, which moves its items as raw bytes.
	std::vector<FPart> Parts;
	for (const TPair<FString, UUniversalStatsComponent*>& Each : Components)
	{
		Parts.push_back({Each.Value, attune::Actor{static_cast<uint64>(Save.Actors.FindRef(Each.Key))}, {}});
	}
	const attune::State State = Runtime.World.state();
	for (FPart& Part : Parts)
	{
		const attune::Status Kept = State.save_actor(attune::Actor{Part.Component->RuntimeActor}, Part.StateBefore);
		if (Kept != attune::Status::Ok)
		{
			return FinishLoad(Runtime, Kept, OutError);
		}
	}

	// The runtime refuses a load inside a hook, where the subscription cannot change either.
	if (Runtime.IsInHook())
	{
		return FinishLoad(Runtime, State.load(AttuneConvert::ToSpan(Save.State.Bytes)), OutError);
	}
	// The runtime compares actors that have the same handle, but a component may take any saved actor.
	Runtime.StopListening();
	const attune::Status Status = ReplaceWorld(Runtime, Save.State, Parts);
	std::vector<attune::Event> Differences =
		IsLoaded(Status) ? FindDifferences(Runtime, Parts) : std::vector<attune::Event>();
	Runtime.Listen();
	Runtime.RaiseInTurn(MoveTemp(Differences));
	return FinishLoad(Runtime, Status, OutError);
}

attune::Status FAttuneLoad::ReplaceWorld(
	FAttuneRuntime& Runtime, const FAttuneSave& Save, const std::vector<FPart>& Parts)
{
	const attune::Status Status = Runtime.World.state().load(AttuneConvert::ToSpan(Save.Bytes));
	if (!IsLoaded(Status))
	{
		return Status;
	}
	Runtime.Slots.Reset();
	Runtime.Proxies.Empty();
	std::vector<attune::Actor> Loaded;
	Runtime.World.actors().list(Loaded);
	for (const FPart& Part : Parts)
	{
		Rebind(Runtime, Part);
	}
	for (const attune::Actor Actor : Loaded)
	{
		if (!Runtime.FindSlot(attune::bits(Actor)))
		{
			Runtime.World.actors().despawn(Actor);
		}
	}
	return Status;
}

void FAttuneLoad::Rebind(FAttuneRuntime& Runtime, const FPart& Part)
{
	UUniversalStatsComponent& Component = *Part.Component;
	attune::Actor Actor = Part.Saved;
	if (!Runtime.World.actors().is_alive(Actor).value() || Runtime.FindSlot(attune::bits(Actor)))
	{
		Actor = Runtime.Spawn(&Component, Component.GetOwner());
		AttuneConvert::Check(
			Runtime.World.state().load_actor(Actor, Part.StateBefore), TEXT("Keeping a component across a load"));
	}
	Runtime.Bind(Actor, &Component, Component.GetOwner());
	Component.RuntimeActor = attune::bits(Actor);
	if (Component.UsesPresets())
	{
		AdoptPresets(Component, Actor);
	}
	AdoptBaseTags(Component);
}

std::vector<attune::Event> FAttuneLoad::FindDifferences(FAttuneRuntime& Runtime, const std::vector<FPart>& Parts)
{
	// Another actor goes from each component's old state to its new one, and the component takes the events of that.
	const FAttuneScratchActor Double(Runtime.World);
	const attune::State State = Runtime.World.state();
	const attune::Events Events = Runtime.World.events();
	std::vector<attune::Event> Differences;
	attune::Bytes StateAfter;
	for (const FPart& Part : Parts)
	{
		if (!Part.Component->HasListeners())
		{
			continue;
		}
		State.save_actor(attune::Actor{Part.Component->RuntimeActor}, StateAfter);
		State.load_actor(Double.Id, Part.StateBefore);
		const auto Watch = Events.queue(FAttuneRuntime::MakeDelegateFilter(Double.Id));
		State.load_actor(Double.Id, StateAfter);
		for (attune::Event Event{}; Events.drain({&Event, 1}).value() > 0;)
		{
			if (Event.actor == attune::bits(Double.Id))
			{
				Event.actor = Part.Component->RuntimeActor;
				Differences.push_back(Event);
			}
		}
	}
	return Differences;
}

void FAttuneLoad::AdoptPresets(const UUniversalStatsComponent& Component, attune::Actor Actor)
{
	FAttuneRuntime& Runtime = *Component.Runtime;
	FAttunePresetSet Presets = Component.ReadPresets();
	// Backwards, because a later preset wins and adding a stat that exists does nothing.
	for (int32 Index = Presets.Values.Num() - 1; Index >= 0; --Index)
	{
		const FStatValuePair& Pair = Presets.Values[Index];
		if (Pair.StatTag.IsValid())
		{
			const attune::Tag Stat = Runtime.Catalog.DeclareStat(Pair.StatTag.GetTagName());
			AttuneConvert::Check(
				Runtime.World.attributes().add(Actor, Stat, Pair.Value), TEXT("Adding a stat after a load"));
		}
	}
	Presets.Values.Reset();
	const attune::Tag Rules = Runtime.Catalog.DefineProfile(MoveTemp(Presets));
	AttuneConvert::Check(Runtime.World.actors().apply_profile(Actor, Rules), TEXT("Applying presets after a load"));
}

void FAttuneLoad::AdoptBaseTags(UUniversalStatsComponent& Component)
{
	FAttuneRuntime& Runtime = *Component.Runtime;
	Runtime.World.tags().list(attune::Actor{Component.RuntimeActor}, Runtime.TagBuffer);
	Component.BaseTags.Reset();
	for (const attune::TagInfo& Info : Runtime.TagBuffer)
	{
		if (Info.is_base != 0)
		{
			Component.BaseTags.AddTag(Runtime.Names.ToGameplayTag(Info.tag));
		}
	}
	Component.SyncedBaseTags = Component.BaseTags;
	Component.MarkForReplication(true);
}
