#include "AttuneTestObjects.h"

#include "AttuneShowcaseTags.h"
#include "Components/SceneComponent.h"

/** A tag without its `Showcase.` prefix. */
static FString ShortName(FGameplayTag Tag)
{
	return Tag.ToString().RightChop(9);
}

float UAttuneTestStats::PreStatChange_Implementation(FGameplayTag StatTag, float AttemptedValue)
{
	return Hook ? Hook(StatTag, AttemptedValue) : AttemptedValue;
}

float UAttuneTestEffect::CalculateModifierMagnitude_Implementation(UUniversalStatsComponent* TargetComponent,
	AActor* Instigator, float EffectLevel, FGameplayTag StatTag, float BaseMagnitude) const
{
	return Hook ? Hook(Instigator, EffectLevel, BaseMagnitude) : BaseMagnitude;
}

void AAttuneTestCue::OnCueAdded_Implementation(AActor* TargetActor)
{
	Cast<AAttuneTestActor>(TargetActor)
		->Record(GetAttachParentActor() == TargetActor ? TEXT("cue on") : TEXT("adrift"));
}

void AAttuneTestCue::OnCueUpdated_Implementation(AActor* TargetActor, int32 NewStackCount)
{
	Cast<AAttuneTestActor>(TargetActor)->Record(FString::Printf(TEXT("cue x%d"), NewStackCount));
}

void AAttuneTestCue::OnCueRemoved_Implementation(AActor* TargetActor)
{
	Cast<AAttuneTestActor>(TargetActor)->Record(TEXT("cue off"));
}

void AAttuneTestCue::OnCueExecuted_Implementation(AActor* TargetActor, float Magnitude)
{
	Cast<AAttuneTestActor>(TargetActor)->Record(FString::Printf(TEXT("burst %.0f"), Magnitude));
}

AAttuneTestActor::AAttuneTestActor()
{
	bReplicates = true;
	RootComponent = CreateDefaultSubobject<USceneComponent>(TEXT("Root"));
}

void AAttuneTestActor::AddStats(TSubclassOf<UUniversalStatsComponent> StatsClass)
{
	Stats = NewObject<UUniversalStatsComponent>(this, StatsClass.Get());
	Stats->RegisterComponent();
	Listen();
}

void AAttuneTestActor::Listen(int32 Mask)
{
	if (Mask & 1 << 0)
	{
		Stats->OnStatChanged.AddUniqueDynamic(this, &AAttuneTestActor::RecordChange);
	}
	if (Mask & 1 << 1)
	{
		Stats->OnGameplayEvent.AddUniqueDynamic(this, &AAttuneTestActor::RecordEvent);
	}
	if (Mask & 1 << 2)
	{
		Stats->OnTagGranted.AddUniqueDynamic(this, &AAttuneTestActor::RecordGranted);
	}
	if (Mask & 1 << 3)
	{
		Stats->OnTagRemoved.AddUniqueDynamic(this, &AAttuneTestActor::RecordRemoved);
	}
	if (Mask & 1 << 4)
	{
		Stats->OnTagUpdated.AddUniqueDynamic(this, &AAttuneTestActor::RecordUpdated);
	}
	if (Mask & 1 << 5)
	{
		Stats->OnDamageTaken.AddUniqueDynamic(this, &AAttuneTestActor::RecordDamage);
	}
	if (Mask & 1 << 6)
	{
		Stats->OnAbilityStarted.AddUniqueDynamic(this, &AAttuneTestActor::RecordStarted);
	}
	if (Mask & 1 << 7)
	{
		Stats->OnAbilityEnded.AddUniqueDynamic(this, &AAttuneTestActor::RecordEnded);
	}
}

void AAttuneTestActor::StopListening()
{
	Stats->OnStatChanged.RemoveAll(this);
	Stats->OnGameplayEvent.RemoveAll(this);
	Stats->OnTagGranted.RemoveAll(this);
	Stats->OnTagRemoved.RemoveAll(this);
	Stats->OnTagUpdated.RemoveAll(this);
	Stats->OnDamageTaken.RemoveAll(this);
	Stats->OnAbilityStarted.RemoveAll(this);
	Stats->OnAbilityEnded.RemoveAll(this);
}

void AAttuneTestActor::AddCues()
{
	FInstantCueInfo Burst;
	Burst.TriggerTag = ShowcaseTags::HitCue;
	Burst.CueClass = AAttuneTestCue::StaticClass();
	FLoopingCueInfo Loop;
	Loop.TriggerTag = ShowcaseTags::AnyCue;
	Loop.CueClass = AAttuneTestCue::StaticClass();

	Cues = NewObject<UUniversalCueComponent>(this);
	Cues->CuePreset = NewObject<UUniversalCuePreset>(this);
	Cues->CuePreset->InstantCues.Add(Burst);
	Cues->CuePreset->LoopingCues.Add(Loop);
	Cues->RegisterComponent();
}

void AAttuneTestActor::Record(const FString& Entry)
{
	Log += Log.IsEmpty() ? Entry : TEXT(", ") + Entry;
	if (OnEveryEntry)
	{
		OnEveryEntry();
	}
	if (OnNextEntry)
	{
		const TFunction<void()> Reaction = OnNextEntry;
		OnNextEntry = nullptr;
		Reaction();
	}
}

void AAttuneTestActor::RecordListener(
	UUniversalStatListener* Listener, FGameplayTag StatTag, float OldValue, float NewValue)
{
	Record(FString::Printf(TEXT("heard %s %.0f>%.0f"), *ShortName(StatTag), OldValue, NewValue));
}

void AAttuneTestActor::RecordChange(
	UUniversalStatsComponent* OwningComp, FGameplayTag StatTag, float OldValue, float NewValue)
{
	Record(FString::Printf(TEXT("%s %.0f>%.0f"), *ShortName(StatTag), OldValue, NewValue));
}

void AAttuneTestActor::RecordEvent(
	UUniversalStatsComponent* OwningComp, FGameplayTag EventTag, FStatEventPayload Payload)
{
	Record(FString::Printf(
		TEXT("%s(%s %.0f)"), *ShortName(EventTag), *ShortName(Payload.TriggeringStat), Payload.TriggeringValue));
}

void AAttuneTestActor::RecordGranted(UUniversalStatsComponent* OwningComp, FGameplayTag Tag)
{
	Record(TEXT("+") + ShortName(Tag));
}

void AAttuneTestActor::RecordRemoved(UUniversalStatsComponent* OwningComp, FGameplayTag Tag)
{
	Record(TEXT("-") + ShortName(Tag));
}

void AAttuneTestActor::RecordUpdated(UUniversalStatsComponent* OwningComp, FGameplayTag Tag, int32 NewStackCount)
{
	Record(FString::Printf(TEXT("%s x%d"), *ShortName(Tag), NewStackCount));
}

void AAttuneTestActor::RecordDamage(
	UUniversalStatsComponent* OwningComp, AActor* Attacker, FGameplayTag DamageTag, float Dealt, bool bKilled)
{
	const FString What = bKilled ? FString(TEXT("killed")) : FString(TEXT("hit"));
	Record(FString::Printf(TEXT("%s for %.0f"), *What, Dealt) + (Attacker ? FString(TEXT(" by an actor")) : FString()));
}

void AAttuneTestActor::RecordStarted(UUniversalStatsComponent* OwningComp, FName Ability, AActor* AbilityTarget)
{
	Record(TEXT("started ") + Ability.ToString());
}

void AAttuneTestActor::RecordEnded(UUniversalStatsComponent* OwningComp, FName Ability, bool bCancelled)
{
	Record(FString(bCancelled ? TEXT("cancelled ") : TEXT("ended ")) + Ability.ToString());
}
