#include "AttuneTestCase.h"

#include "Engine/Engine.h"

FAttuneTestWorld::FAttuneTestWorld()
	: World(UWorld::CreateWorld(EWorldType::Game, false)), Subsystem(UAttuneSubsystem::Get(World))
{
	GEngine->CreateNewWorldContext(EWorldType::Game).SetCurrentWorld(World);
	World->InitializeActorsForPlay(FURL());
}

FAttuneTestWorld::~FAttuneTestWorld()
{
	for (const TWeakObjectPtr<AActor>& Actor : Actors)
	{
		if (Actor.IsValid() && Actor->GetWorld() == World)
		{
			Actor->Destroy();
		}
	}
	GEngine->DestroyWorldContext(World);
	World->DestroyWorld(false);
}

AAttuneTestActor* FAttuneTestWorld::PrepareHero(TSubclassOf<UUniversalStatsComponent> StatsClass)
{
	AAttuneTestActor* Actor = Spawn<AAttuneTestActor>();
	Actor->AddStats(StatsClass);

	UUniversalStatPreset* Values = NewObject<UUniversalStatPreset>(Actor);
	Values->InitialStats.Add(FStatValuePair(ShowcaseTags::Health, 100.f));
	Values->InitialStats.Add(FStatValuePair(ShowcaseTags::MaxHealth, 100.f));
	Values->InitialStats.Add(FStatValuePair(ShowcaseTags::Armor, 100.f));
	Actor->Stats->StatPresets.Add(Values);

	FStatClampRule Rule;
	Rule.bHasMinimum = true;
	Rule.bHasAbsoluteMax = true;
	Rule.AbsoluteMaxValue = 300.f;
	Actor->Stats->ClampPreset = NewObject<UUniversalStatClampPreset>(Actor);
	Actor->Stats->ClampPreset->StatClampRules.Add(ShowcaseTags::Armor.GetTag(), Rule);
	Rule.bMaxBoundToAnotherStat = true;
	Rule.MaxBoundaryStatTag = ShowcaseTags::MaxHealth;
	Actor->Stats->ClampPreset->StatClampRules.Add(ShowcaseTags::Health.GetTag(), Rule);

	Actor->Stats->TriggerPreset = NewObject<UUniversalStatTriggerPreset>(Actor);
	TArray<FStatTriggerRule>& Triggers = Actor->Stats->TriggerPreset->TriggerRules;
	Triggers.AddDefaulted();
	Triggers[0].StatToWatch = ShowcaseTags::Health;
	Triggers[0].EventTagToFire = ShowcaseTags::Dead;
	return Actor;
}

AAttuneTestActor* FAttuneTestWorld::SpawnHero(TSubclassOf<UUniversalStatsComponent> StatsClass)
{
	AAttuneTestActor* Actor = PrepareHero(StatsClass);
	Actor->DispatchBeginPlay();
	Actor->TakeLog();
	return Actor;
}

void FAttuneTestWorld::Run(float Seconds, int32 FramesPerSecond)
{
	const float Rate = static_cast<float>(FramesPerSecond);
	for (int32 Left = static_cast<int32>(Seconds * Rate + 0.5f); Left > 0; --Left)
	{
		// The engine ticks an actor once for each value of this counter.
		++GFrameCounter;
		World->Tick(LEVELTICK_All, 1.f / Rate);
	}
}

FAttuneTestCase::FAttuneTestCase(FAutomationTestBase& InTest)
	: Test(InTest), Hero(SpawnHero()), Stats(Cast<UAttuneTestStats>(Hero->Stats.Get()))
{
	// Defining the child class defines its parent, which must hold nothing from an earlier test.
	Define(0.f);
}

static UAttuneTestEffect& ResetEffect(UAttuneTestEffect& Effect, float Seconds, FGameplayTag StatTag, float Magnitude)
{
	Effect.DurationType = Seconds > 0.f ? EEffectDurationType::HasDuration
		: Seconds < 0.f                 ? EEffectDurationType::Infinite
										: EEffectDurationType::Instant;
	Effect.Duration = Seconds;
	Effect.Period = 0.f;
	Effect.Modifiers = {FStatModifierInfo(StatTag, Magnitude)};
	Effect.AssetTag = FGameplayTag();
	Effect.ApplicationChance = 1.f;
	Effect.StackingType = EEffectStackingType::None;
	Effect.MaxStacks = 1;
	Effect.Hook = nullptr;
	for (FGameplayTagContainer* Container : {&Effect.GrantedTags, &Effect.GameplayCues, &Effect.TargetMustHaveTags,
			 &Effect.TargetMustNotHaveTags, &Effect.RemoveEffectsWithTags})
	{
		Container->Reset();
	}
	return Effect;
}

UAttuneTestEffect& FAttuneTestCase::Define(float Seconds, FGameplayTag StatTag, float Magnitude)
{
	return ResetEffect(*GetMutableDefault<UAttuneTestEffect>(), Seconds, StatTag, Magnitude);
}

UAttuneTestEffect& FAttuneTestCase::DefineChild(float Seconds, FGameplayTag StatTag, float Magnitude)
{
	return ResetEffect(*GetMutableDefault<UAttuneTestChildEffect>(), Seconds, StatTag, Magnitude);
}

UAttuneTestEffect& FAttuneTestCase::DefinePoison()
{
	UAttuneTestEffect& Poison = Define(5.f, ShowcaseTags::Health, -10.f);
	Poison.Period = 1.f;
	Poison.AssetTag = ShowcaseTags::Poison;
	Poison.GrantedTags.AddTag(ShowcaseTags::Poisoned);
	Poison.GameplayCues.AddTag(ShowcaseTags::PoisonCue);
	Poison.StackingType = EEffectStackingType::AddStack;
	Poison.MaxStacks = 5;
	return Poison;
}

void FAttuneTestCase::Expect(const FString& Where, bool bHolds) const
{
	if (!bHolds)
	{
		Test.AddError(Where);
	}
}

void FAttuneTestCase::Expect(const FString& Where, double Actual, double Expected) const
{
	Expect(FString::Printf(TEXT("%s: %f, not %f"), *Where, Actual, Expected), FMath::Abs(Actual - Expected) < 0.001);
}

void FAttuneTestCase::Expect(const FString& Where, const FString& Actual, const char* Expected) const
{
	const FString Wanted = UTF8_TO_TCHAR(Expected);
	Expect(FString::Printf(TEXT("%s: \"%s\", not \"%s\""), *Where, *Actual, *Wanted), Actual == Wanted);
}
