#include "AttuneScenario.h"

#include "AttuneShowcaseCue.h"
#include "AttuneShowcaseTags.h"
#include "Components/SceneComponent.h"
#include "DrawDebugHelpers.h"

static constexpr int32 ShowcaseRoundSeconds = 12;

float UAttuneShowcaseStats::PreStatChange_Implementation(FGameplayTag StatTag, float AttemptedValue)
{
	const bool bProtected = StatTag == ShowcaseTags::Health.GetTag() && HasActiveTag(ShowcaseTags::Immortal);
	return bProtected ? FMath::Max(AttemptedValue, 1.f) : AttemptedValue;
}

AAttuneScenario::AAttuneScenario()
{
	PrimaryActorTick.bCanEverTick = true;
	bReplicates = true;
	RootComponent = CreateDefaultSubobject<USceneComponent>(TEXT("Root"));
	Stats = CreateDefaultSubobject<UAttuneShowcaseStats>(TEXT("Stats"));
	Cues = CreateDefaultSubobject<UUniversalCueComponent>(TEXT("Cues"));
}

void AAttuneScenario::BeginPlay()
{
	MakePresets();
	Stats->OnGameplayEvent.AddUniqueDynamic(this, &AAttuneScenario::CountDeath);
	Stats->OnRemoteGameplayEvent.AddUniqueDynamic(this, &AAttuneScenario::CountDeath);
	// Last, because it begins the components' play.
	Super::BeginPlay();
}

/** In a game these are data assets, assigned in the details panel. */
void AAttuneScenario::MakePresets()
{
	UUniversalStatPreset* Values = NewObject<UUniversalStatPreset>(this);
	Values->InitialStats.Add(FStatValuePair(ShowcaseTags::Health, 100.f));
	Values->InitialStats.Add(FStatValuePair(ShowcaseTags::MaxHealth, 100.f));
	Values->InitialStats.Add(FStatValuePair(ShowcaseTags::Stamina, 100.f));
	Values->InitialStats.Add(FStatValuePair(ShowcaseTags::Armor, 0.f));
	Stats->StatPresets = {Values};

	FStatClampRule UpTo100;
	UpTo100.bHasMinimum = true;
	UpTo100.bHasAbsoluteMax = true;
	UpTo100.AbsoluteMaxValue = 100.f;
	FStatClampRule UpToMaxHealth;
	UpToMaxHealth.bHasMinimum = true;
	UpToMaxHealth.bMaxBoundToAnotherStat = true;
	UpToMaxHealth.MaxBoundaryStatTag = ShowcaseTags::MaxHealth;
	Stats->ClampPreset = NewObject<UUniversalStatClampPreset>(this);
	Stats->ClampPreset->StatClampRules.Add(ShowcaseTags::Stamina.GetTag(), UpTo100);
	Stats->ClampPreset->StatClampRules.Add(ShowcaseTags::Health.GetTag(), UpToMaxHealth);

	FStatTriggerRule Death;
	Death.StatToWatch = ShowcaseTags::Health;
	Death.EventTagToFire = ShowcaseTags::Dead;
	Stats->TriggerPreset = NewObject<UUniversalStatTriggerPreset>(this);
	Stats->TriggerPreset->TriggerRules.Add(Death);

	// One entry for the parent tag serves every cue under it.
	FInstantCueInfo Burst;
	Burst.TriggerTag = ShowcaseTags::AnyCue;
	Burst.CueClass = AAttuneShowcaseCue::StaticClass();
	FLoopingCueInfo Aura;
	Aura.TriggerTag = ShowcaseTags::AnyCue;
	Aura.CueClass = AAttuneShowcaseCue::StaticClass();
	Cues->CuePreset = NewObject<UUniversalCuePreset>(this);
	Cues->CuePreset->InstantCues.Add(Burst);
	Cues->CuePreset->LoopingCues.Add(Aura);
}

void AAttuneScenario::Tick(float DeltaSeconds)
{
	Super::Tick(DeltaSeconds);
	if (HasAuthority() && UntilNextAct <= 0.f)
	{
		if (NextSecond == 0)
		{
			Stats->ClearAllEffects();
			Stats->InitializeFromPresets();
		}
		Act(NextSecond);
		NextSecond = (NextSecond + 1) % ShowcaseRoundSeconds;
		UntilNextAct += 1.f;
	}
	UntilNextAct -= DeltaSeconds;
	if (GetNetMode() != NM_DedicatedServer)
	{
		DrawLabel();
	}
}

void AAttuneScenario::Apply(TSubclassOf<UUniversalStatEffect> EffectClass, float EffectLevel)
{
	Stats->ApplyEffectToSelf(FUniversalEffectSpec(EffectClass, EffectLevel, this));
}

void AAttuneScenario::CountDeath(UUniversalStatsComponent* OwningComp, FGameplayTag EventTag, FStatEventPayload Payload)
{
	if (EventTag == ShowcaseTags::Dead.GetTag())
	{
		++Deaths;
	}
}

void AAttuneScenario::DrawLabel() const
{
	FString Label = FString::Printf(TEXT("%s\nHealth %.0f\nStamina %.0f\nArmor %.0f\nDeaths %d"), *Title,
		Stats->GetStatValue(ShowcaseTags::Health), Stats->GetStatValue(ShowcaseTags::Stamina),
		Stats->GetStatValue(ShowcaseTags::Armor), Deaths);
	const FGameplayTagContainer Held = Stats->GetAllActiveTags();
	for (const FGameplayTag& Tag : Held)
	{
		Label += FString::Printf(TEXT("\n%s %.1f s"), *Tag.ToString(), Stats->GetTimeRemainingForTag(Tag));
	}
	DrawDebugSphere(GetWorld(), GetActorLocation(), 25.f, 8, FColor::White);
	DrawDebugString(GetWorld(), GetActorLocation(), Label, nullptr, FColor::White, 0.f, true);
}
