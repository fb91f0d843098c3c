// The stats component's life in a world.
#include "UniversalStatsComponent.h"

#include "AttuneActor.h"
#include "AttuneHooks.h"
#include "AttuneSubsystem.h"
#include "GameFramework/Actor.h"
#include "UniversalStatListener.h"

/** The runtime that a component belongs in now. */
static TSharedPtr<FAttuneRuntime> FindRuntimeFor(const UUniversalStatsComponent& Component)
{
	UAttuneSubsystem* Subsystem = Component.GetOwner() ? UAttuneSubsystem::Get(&Component) : nullptr;
	return Subsystem ? Subsystem->GetRuntime(Component.GetOwner()->HasAuthority()) : TSharedPtr<FAttuneRuntime>();
}

UUniversalStatsComponent::UUniversalStatsComponent()
{
	SetIsReplicatedByDefault(true);
}

float UUniversalStatsComponent::PreStatChange_Implementation(FGameplayTag StatTag, float AttemptedValue)
{
	return AttemptedValue;
}

bool UUniversalStatsComponent::UsesPreStatChange() const
{
	static const FName Event = GET_FUNCTION_NAME_CHECKED(UUniversalStatsComponent, PreStatChange);
	return AttuneMayOverride(GetClass(), StaticClass(), Event, bMayOverrideHookInCpp);
}

void UUniversalStatsComponent::BeginPlay()
{
	bEndedPlay = false;
	// First, so that a Blueprint subclass finds its stats in its own BeginPlay.
	if (!bLoadedBeforePlay)
	{
		InitializeFromPresets();
	}
	if (!GetOwner()->HasAuthority())
	{
		// A level that is shown again keeps its replicated values, so no notification comes for them.
		OnRep_Stats();
		OnRep_ActiveTags();
	}
	Super::BeginPlay();
}

void UUniversalStatsComponent::EndPlay(const EEndPlayReason::Type EndPlayReason)
{
	Super::EndPlay(EndPlayReason);
	bEndedPlay = true;
	const TArray<TObjectPtr<UUniversalStatListener>> Ending = MoveTemp(Listeners);
	for (UUniversalStatListener* Listener : Ending)
	{
		if (Listener)
		{
			Listener->EndTask();
		}
	}
}

void UUniversalStatsComponent::OnRegister()
{
	Super::OnRegister();
	bEndedPlay = false;
	// Seamless travel moves an actor to the next world without ending its play.
	if (HasBegunPlay() && (bTravelling || Runtime != FindRuntimeFor(*this)))
	{
		PackForTravel();
		UnpackAfterTravel();
	}
}

void UUniversalStatsComponent::OnUnregister()
{
	// Not at EndPlay: the owner's own EndPlay and Destroyed handlers may still want to read or save the stats.
	if (!HasBegunPlay())
	{
		Leave();
	}
	Super::OnUnregister();
}

bool UUniversalStatsComponent::Join()
{
	const auto MayJoin = [this] { return !Runtime.IsValid() && !bEndedPlay && !bTravelling && IsValid(this); };
	if (!MayJoin())
	{
		return Runtime.IsValid();
	}
	const TSharedPtr<FAttuneRuntime> Found = FindRuntimeFor(*this);
	if (!Found.IsValid() || Found->IsInHook())
	{
		return false;
	}
	for (int32 Index = 0; Found->IsAuthority() && Index < AttuneDefinitions.Num(); ++Index)
	{
		// A definition that is replaced changes the components that use it, whose delegates may do anything.
		Found->GetCatalog().Load(AttuneDefinitions[Index]);
		if (!MayJoin())
		{
			return Runtime.IsValid();
		}
	}
	RuntimeActor = attune::bits(Found->Spawn(this, GetOwner()));
	if (RuntimeActor != 0)
	{
		Runtime = Found;
		SyncBaseTags();
	}
	return Runtime.IsValid();
}

void UUniversalStatsComponent::Leave()
{
	const TSharedPtr<FAttuneRuntime> Left = MoveTemp(Runtime);
	const attune::Actor Actor{RuntimeActor};
	RuntimeActor = 0;
	SyncedBaseTags.Reset();
	UnsentEvents.Reset();
	bAwaitingFlush = false;
	bLoadedBeforePlay = false;
	if (Left.IsValid())
	{
		Left->Despawn(Actor);
	}
}

void UUniversalStatsComponent::PackForTravel()
{
	if (Runtime.IsValid() && HasBegunPlay())
	{
		TravelStats = GetStatsForSave();
		SaveState(TravelSave);
		bTravelling = true;
	}
	Leave();
}

void UUniversalStatsComponent::UnpackAfterTravel()
{
	if (!bTravelling || !FindRuntimeFor(*this).IsValid())
	{
		return;
	}
	bTravelling = false;
	if (!FAttuneActor::ForWriting(this))
	{
		OnRep_Stats();
		OnRep_ActiveTags();
	}
	else if (!LoadState(TravelSave))
	{
		UE_LOG(LogAttune, Warning, TEXT("%s keeps only its stat values in the new level."), *GetPathName());
		InitializeFromPresets();
		RestoreStatsFromSave(TravelStats);
	}
	TravelSave = FAttuneSave();
	TravelStats.Empty();
}

bool UUniversalStatsComponent::UsesPresets() const
{
	return AttuneProfile.IsNone() && (StatPresets.Num() > 0 || ClampPreset || TriggerPreset);
}

FAttunePresetSet UUniversalStatsComponent::ReadPresets() const
{
	FAttunePresetSet Presets;
	for (const UUniversalStatPreset* Preset : StatPresets)
	{
		if (Preset)
		{
			Presets.Values.Append(Preset->InitialStats.GetData(), Preset->InitialStats.Num());
		}
	}
	if (ClampPreset)
	{
		Presets.Clamps = ClampPreset->StatClampRules;
	}
	if (TriggerPreset)
	{
		Presets.Triggers = TriggerPreset->TriggerRules;
	}
	return Presets;
}

void UUniversalStatsComponent::InitializeFromPresets()
{
	const TSharedPtr<FAttuneRuntime> Found = FindRuntimeFor(*this);
	if (Found.IsValid() && Found->IsInHook())
	{
		Found->RunAfterHook(
			[Self = TWeakObjectPtr<UUniversalStatsComponent>(this)]
			{
				if (Self.IsValid())
				{
					Self->InitializeFromPresets();
				}
			});
		return;
	}
	const FAttuneActor Actor = FAttuneActor::ForApplying(this);
	if (!Actor)
	{
		return;
	}

	attune::Tag Profile = Actor.ToTag(AttuneProfile);
	if (UsesPresets())
	{
		Profile = Actor.Runtime->GetCatalog().DefineProfile(ReadPresets());
	}
	if (Profile != attune::Tag{})
	{
		Actor.Runtime->Finish(Actor.World().actors().apply_profile(Actor.Id, Profile), TEXT("InitializeFromPresets"));
	}
	// Now, so that the actor's first update carries its stats.
	if (GetNetMode() != NM_Standalone)
	{
		bTagsChanged = true;
		FlushReplication();
	}
}
