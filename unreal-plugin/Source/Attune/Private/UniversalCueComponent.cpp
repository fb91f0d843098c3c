#include "UniversalCueComponent.h"

#include "AttuneActor.h"
#include "Engine/World.h"
#include "GameFramework/Actor.h"
#include "Kismet/GameplayStatics.h"
#include "NiagaraFunctionLibrary.h"
#include "NiagaraSystem.h"
#include "Sound/SoundBase.h"
#include "UniversalStatsComponent.h"

template <typename EntryType>
static FGameplayTag FindNearestCueTag(
	const UUniversalStatsComponent* Stats, const TArray<EntryType>& Entries, FGameplayTag Tag)
{
	const FAttuneActor Actor = FAttuneActor::ForReading(Stats);
	return Actor ? Actor.Runtime->GetNames().FindNearest(Tag, Entries) : FGameplayTag();
}

void UUniversalCueComponent::BeginPlay()
{
	Super::BeginPlay();
	if (GetNetMode() == NM_DedicatedServer)
	{
		return;
	}
	Stats = GetOwner()->FindComponentByClass<UUniversalStatsComponent>();
	if (!Stats)
	{
		UE_LOG(LogAttune, Warning, TEXT("%s has a cue component but no stats component."), *GetOwner()->GetName());
		return;
	}
	Stats->OnGameplayEvent.AddUniqueDynamic(this, &UUniversalCueComponent::HandleGameplayEvent);
	Stats->OnRemoteGameplayEvent.AddUniqueDynamic(this, &UUniversalCueComponent::HandleGameplayEvent);
	Stats->OnTagGranted.AddUniqueDynamic(this, &UUniversalCueComponent::HandleTagGranted);
	Stats->OnTagRemoved.AddUniqueDynamic(this, &UUniversalCueComponent::HandleTagRemoved);
	Stats->OnTagUpdated.AddUniqueDynamic(this, &UUniversalCueComponent::HandleTagUpdated);

	// A client's first update arrives before BeginPlay, and the stats component may have begun before this one.
	for (const TPair<FGameplayTag, int32>& Held : Stats->GetTagStacks())
	{
		HandleTagGranted(Stats, Held.Key);
		if (Held.Value > 1)
		{
			HandleTagUpdated(Stats, Held.Key, Held.Value);
		}
	}
}

void UUniversalCueComponent::EndPlay(const EEndPlayReason::Type EndPlayReason)
{
	if (Stats)
	{
		Stats->OnGameplayEvent.RemoveAll(this);
		Stats->OnRemoteGameplayEvent.RemoveAll(this);
		Stats->OnTagGranted.RemoveAll(this);
		Stats->OnTagRemoved.RemoveAll(this);
		Stats->OnTagUpdated.RemoveAll(this);
	}
	TArray<FGameplayTag> Looping;
	ActiveLoopingCues.GetKeys(Looping);
	for (const FGameplayTag& Tag : Looping)
	{
		HandleTagRemoved(Stats, Tag);
	}
	Stats = nullptr;
	Super::EndPlay(EndPlayReason);
}

void UUniversalCueComponent::HandleGameplayEvent(
	UUniversalStatsComponent* OwningComp, FGameplayTag EventTag, FStatEventPayload Payload)
{
	const UUniversalCuePreset* Preset = CuePreset;
	const FGameplayTag Nearest = Preset ? FindNearestCueTag(Stats, Preset->InstantCues, EventTag) : FGameplayTag();
	if (!Nearest.IsValid())
	{
		return;
	}
	const FVector Location = GetOwner()->GetActorLocation();
	for (const FInstantCueInfo& Info : Preset->InstantCues)
	{
		if (Info.TriggerTag != Nearest)
		{
			continue;
		}
		if (Info.ParticleEffect)
		{
			UNiagaraFunctionLibrary::SpawnSystemAtLocation(GetWorld(), Info.ParticleEffect, Location);
		}
		if (Info.SoundEffect)
		{
			UGameplayStatics::PlaySoundAtLocation(GetWorld(), Info.SoundEffect, Location);
		}
		if (AUniversalGameplayCue* Cue = SpawnCue(Info.CueClass))
		{
			Cue->OnCueExecuted(GetOwner(), Payload.TriggeringValue);
		}
	}
}

void UUniversalCueComponent::HandleTagGranted(UUniversalStatsComponent* OwningComp, FGameplayTag Tag)
{
	const AUniversalGameplayCue* Existing = ActiveLoopingCues.FindRef(Tag);
	if (!Stats || !CuePreset || (IsValid(Existing) && Existing->GetWorld() == GetWorld()))
	{
		return;
	}
	const FGameplayTag Nearest = FindNearestCueTag(Stats, CuePreset->LoopingCues, Tag);
	const FLoopingCueInfo* Info = CuePreset->LoopingCues.FindByPredicate(
		[Nearest](const FLoopingCueInfo& Entry) { return Nearest.IsValid() && Entry.TriggerTag == Nearest; });
	if (AUniversalGameplayCue* Cue = Info ? SpawnCue(Info->CueClass) : nullptr)
	{
		Cue->AttachToActor(GetOwner(), FAttachmentTransformRules::SnapToTargetNotIncludingScale);
		ActiveLoopingCues.Add(Tag, Cue);
		Cue->OnCueAdded(GetOwner());
	}
}

void UUniversalCueComponent::HandleTagRemoved(UUniversalStatsComponent* OwningComp, FGameplayTag Tag)
{
	AUniversalGameplayCue* Cue = ActiveLoopingCues.FindRef(Tag);
	ActiveLoopingCues.Remove(Tag);
	if (IsValid(Cue))
	{
		Cue->OnCueRemoved(GetOwner());
	}
}

void UUniversalCueComponent::HandleTagUpdated(
	UUniversalStatsComponent* OwningComp, FGameplayTag Tag, int32 NewStackCount)
{
	AUniversalGameplayCue* Cue = ActiveLoopingCues.FindRef(Tag);
	if (IsValid(Cue))
	{
		Cue->OnCueUpdated(GetOwner(), NewStackCount);
	}
}

AUniversalGameplayCue* UUniversalCueComponent::SpawnCue(TSubclassOf<AUniversalGameplayCue> CueClass) const
{
	if (!CueClass)
	{
		return nullptr;
	}
	FActorSpawnParameters Parameters;
	Parameters.Owner = GetOwner();
	Parameters.SpawnCollisionHandlingOverride = ESpawnActorCollisionHandlingMethod::AlwaysSpawn;
	return GetWorld()->SpawnActor<AUniversalGameplayCue>(
		CueClass, GetOwner()->GetActorLocation(), GetOwner()->GetActorRotation(), Parameters);
}
