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
	const FAttuneActor Actor = FAttuneActor::ForReading(&Target);
	const FAttuneLoad Load(Target);
	{
		const TGuardValue<bool> Mute(Actor.Runtime->bMuted, true);
		Actor.Runtime->GetCatalog().Define(Save.Content);
		if (!SucceededOrExplain(
				Actor.World().state().load_actor(Actor.Id, AttuneConvert::ToSpan(Save.Bytes)), OutError))
		{
			return false;
		}
		Actor.Runtime->bLoadAnnounced = true;
		Target.bLoadedBeforePlay = !Target.HasBegunPlay();
		Actor.Runtime->Bind(Actor.Id, &Target, Target.GetOwner());
		Load.AdoptPresets();
	}
	Load.AdoptBaseTags();
	Load.Announce();
	return true;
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
	std::vector<FAttuneLoad> Loads;
	for (const TPair<FString, UUniversalStatsComponent*>& Each : Components)
	{
		FAttuneLoad Load(*Each.Value);
		Load.SavedActor = attune::Actor{static_cast<uint64>(Save.Actors.FindRef(Each.Key))};
		const attune::Actor Own{Each.Value->RuntimeActor};
		if (!SucceededOrExplain(Runtime.World.state().save_actor(Own, Load.OwnState), OutError))
		{
			return false;
		}
		Loads.push_back(MoveTemp(Load));
	}

	{
		const TGuardValue<bool> Mute(Runtime.bMuted, true);
		Runtime.Catalog.Define(Save.State.Content);
		if (!SucceededOrExplain(Runtime.World.state().load(AttuneConvert::ToSpan(Save.State.Bytes)), OutError))
		{
			return false;
		}
		Runtime.bLoadAnnounced = true;
		Runtime.Slots.Reset();
		Runtime.Proxies.Empty();
		std::vector<attune::Actor> Loaded;
		Runtime.World.actors().list(Loaded);
		for (FAttuneLoad& Load : Loads)
		{
			Load.Rebind(Runtime);
		}
		for (const attune::Actor Actor : Loaded)
		{
			if (!Runtime.FindSlot(attune::bits(Actor)))
			{
				Runtime.World.actors().despawn(Actor);
			}
		}
	}
	for (const FAttuneLoad& Load : Loads)
	{
		Load.Announce();
	}
	return true;
}

FAttuneLoad::FAttuneLoad(UUniversalStatsComponent& InComponent)
	: Component(&InComponent), StatsBefore(InComponent.GetAllCurrentStats()), TagsBefore(InComponent.GetTagStacks())
{
}

void FAttuneLoad::Rebind(FAttuneRuntime& Runtime)
{
	attune::Actor Actor = SavedActor;
	if (!Runtime.World.actors().is_alive(Actor).value() || Runtime.FindSlot(attune::bits(Actor)))
	{
		Actor = Runtime.Spawn(Component, Component->GetOwner());
		Runtime.Finish(Runtime.World.state().load_actor(Actor, OwnState), TEXT("Keeping a component across a load"));
	}
	Runtime.Bind(Actor, Component, Component->GetOwner());
	Component->RuntimeActor = attune::bits(Actor);
	AdoptPresets();
	AdoptBaseTags();
}

void FAttuneLoad::AdoptPresets() const
{
	if (!Component->UsesPresets())
	{
		return;
	}
	FAttunePresetSet Presets = Component->ReadPresets();
	// Backwards, because a later preset wins and adding a stat that exists does nothing.
	for (int32 Index = Presets.Values.Num() - 1; Index >= 0; --Index)
	{
		Component->AddStat(Presets.Values[Index].StatTag, Presets.Values[Index].Value);
	}
	Presets.Values.Reset();
	const FAttuneActor Actor = FAttuneActor::ForReading(Component);
	const attune::Tag Rules = Actor.Runtime->GetCatalog().DefineProfile(MoveTemp(Presets));
	Actor.Runtime->Finish(Actor.World().actors().apply_profile(Actor.Id, Rules), TEXT("Applying presets after a load"));
}

void FAttuneLoad::AdoptBaseTags() const
{
	const FAttuneActor Actor = FAttuneActor::ForReading(Component);
	std::vector<attune::TagInfo> Held;
	Actor.World().tags().list(Actor.Id, Held);
	Component->BaseTags.Reset();
	for (const attune::TagInfo& Info : Held)
	{
		if (Info.is_base != 0)
		{
			Component->BaseTags.AddTag(Actor.Runtime->GetNames().ToGameplayTag(Info.tag));
		}
	}
	Component->SyncedBaseTags = Component->BaseTags;
	Component->MarkForReplication(true);
}

void FAttuneLoad::Announce() const
{
	// Any delegate may destroy the component, and nothing is delivered to it after that.
	const auto Raise = [this](const auto& Delegate, auto... Arguments)
	{
		if (IsValid(Component))
		{
			Delegate.Broadcast(Component, Arguments...);
		}
	};
	const TMap<FGameplayTag, int32> TagsAfter = Component->GetTagStacks();
	for (const TPair<FGameplayTag, float>& Stat : Component->GetAllCurrentStats())
	{
		const float* Before = StatsBefore.Find(Stat.Key);
		if (!Before || *Before != Stat.Value)
		{
			Raise(Component->OnStatChanged, Stat.Key, Before ? *Before : Stat.Value, Stat.Value);
		}
	}
	for (const TPair<FGameplayTag, int32>& Tag : TagsBefore)
	{
		if (!TagsAfter.Contains(Tag.Key))
		{
			Raise(Component->OnTagRemoved, Tag.Key);
		}
	}
	for (const TPair<FGameplayTag, int32>& Tag : TagsAfter)
	{
		const int32* Before = TagsBefore.Find(Tag.Key);
		if (!Before)
		{
			Raise(Component->OnTagGranted, Tag.Key);
		}
		if (Tag.Value != (Before ? *Before : 1))
		{
			Raise(Component->OnTagUpdated, Tag.Key, Tag.Value);
		}
	}
}
