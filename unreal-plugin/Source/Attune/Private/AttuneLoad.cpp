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
	if (!SucceededOrExplain(Actor.Read().state().save_actor(Actor.Id, Bytes), OutError))
	{
		return false;
	}
	OutSave = MakeSave(*Actor.Runtime, Bytes);
	return true;
}

bool FAttuneLoad::LoadComponent(UUniversalStatsComponent& Target, const FAttuneSave& Save, FString& OutError)
{
	const FAttuneActor Actor = FAttuneActor::ForReading(&Target);
	FAttuneRuntime& Runtime = *Actor.Runtime;
	const attune::State State = Runtime.Write().state();
	Runtime.Catalog.Define(Save.Content);

	attune::Span<const std::uint8_t> Bytes = AttuneConvert::ToSpan(Save.Bytes);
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
	const attune::Status Status = State.load_actor(Actor.Id, Bytes);
	if (IsLoaded(Status))
	{
		Target.bLoadedBeforePlay = !Target.HasBegunPlay();
		Runtime.Bind(Actor.Id, &Target, Target.GetOwner());
		AdoptBaseTags(Target);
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
	const attune::State State = Runtime.Write().state();
	Runtime.Catalog.Define(Save.State.Content);
	for (FPart& Part : Parts)
	{
		const attune::Status Kept = State.save_actor(attune::Actor{Part.Component->RuntimeActor}, Part.StateBefore);
		if (Kept != attune::Status::Ok)
		{
			return FinishLoad(Runtime, Kept, OutError);
		}
	}

	const attune::Status Status = ReplaceWorld(Runtime, Save.State, Parts);
	if (IsLoaded(Status))
	{
		Announce(Runtime, Parts);
	}
	return FinishLoad(Runtime, Status, OutError);
}

attune::Status FAttuneLoad::ReplaceWorld(
	FAttuneRuntime& Runtime, const FAttuneSave& Save, const std::vector<FPart>& Parts)
{
	// The runtime refuses a load inside a hook, where the queue must stay as it is.
	if (Runtime.IsInHook())
	{
		return Runtime.World.state().load(AttuneConvert::ToSpan(Save.Bytes));
	}
	// The runtime compares actors that have the same handle, but a component may take any saved actor.
	Runtime.Events.Close();
	const attune::Status Status = Runtime.World.state().load(AttuneConvert::ToSpan(Save.Bytes));
	if (!IsLoaded(Status))
	{
		return Status;
	}
	Runtime.NoteSecondActor();
	Runtime.Slots.Reset();
	Runtime.Proxies.Empty();
	std::vector<attune::Actor> Loaded;
	Runtime.World.actors().list(Loaded);
	TMap<uint64, uint64> NewHandles;
	for (const FPart& Part : Parts)
	{
		const uint64 Old = Part.Component->RuntimeActor;
		Rebind(Runtime, Part);
		NewHandles.Add(Old, Part.Component->RuntimeActor);
	}
	for (const attune::Actor Actor : Loaded)
	{
		if (!Runtime.FindSlot(attune::bits(Actor)))
		{
			Runtime.World.actors().despawn(Actor);
		}
	}
	// If a delegate asked for this load, other events may be waiting behind its own.
	for (attune::Event& Event : Runtime.Events.Take())
	{
		Event.actor = NewHandles.FindRef(Event.actor);
		Event.other = NewHandles.FindRef(Event.other);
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

void FAttuneLoad::Announce(FAttuneRuntime& Runtime, const std::vector<FPart>& Parts)
{
	// Another actor goes from each component's old state to its new one, and the component takes the events of that.
	const FAttuneScratchActor Double(Runtime.World);
	const attune::State State = Runtime.World.state();
	attune::Bytes StateAfter;
	for (const FPart& Part : Parts)
	{
		if (!Part.Component->HasListeners())
		{
			continue;
		}
		State.save_actor(attune::Actor{Part.Component->RuntimeActor}, StateAfter);
		const std::size_t Earlier = Runtime.Events.Take().size();
		State.load_actor(Double.Id, Part.StateBefore);
		Runtime.Events.Open();
		State.load_actor(Double.Id, StateAfter);
		Runtime.Events.Close();
		const attune::Span<attune::Event> Waiting = Runtime.Events.Take();
		for (std::size_t Index = Earlier; Index < Waiting.size(); ++Index)
		{
			Waiting.data()[Index].actor = Part.Component->RuntimeActor;
		}
	}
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
