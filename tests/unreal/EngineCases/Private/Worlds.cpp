// Time, travel, garbage collection, Blueprint classes, and what only the stand-ins can observe.
#include "AttuneActor.h"
#include "AttuneBlueprintLibrary.h"
#include "AttuneScenarios.h"
#include "AttuneShowcaseEffects.h"
#include "AttuneTestCase.h"
#include "NiagaraSystem.h"
#include "Sound/SoundBase.h"
#include "StandInReflection.h"

#include <limits>
#include <optional>

ATTUNE_TEST(Worlds, TimeFollowsPauseAndDilationAndComponentsDoNotTick)
{
	Stats->ApplyEffectToSelf(DefinePoison());
	World->bStandInPaused = true;
	Run(10.f);
	World->bStandInPaused = false;
	World->StandInDilation = 0.5f;
	Run(4.f);
	ATTUNE_EXPECT(Value(Health), 80);
	ATTUNE_EXPECT(!Stats->PrimaryComponentTick.bCanEverTick);
}

ATTUNE_TEST(Worlds, AnEditorWorldHasNoRuntime)
{
	UWorld* Editor = UWorld::CreateWorld(EWorldType::Editor, false);
	AAttuneTestActor* Placed = Editor->SpawnActor<AAttuneTestActor>();
	Placed->AddStats(UUniversalStatsComponent::StaticClass());
	Placed->Stats->AddStat(Health, 5.f);
	ATTUNE_EXPECT(!UAttuneSubsystem::Get(Editor) && !Placed->Stats->HasStat(Health));
	Editor->DestroyWorld(false);
}

ATTUNE_TEST(Worlds, AWorldMayEndInsideADelegate)
{
	std::optional<FAttuneTestWorld> Level(std::in_place);
	AAttuneTestActor* Victim = Level->SpawnHero();
	Victim->Stats->ApplyEffectToSelf(DefinePoison());
	Victim->TakeLog();
	Victim->OnNextEntry = [&Level] { Level.reset(); };
	Level->Subsystem->Tick(5.f);
	Victim->Stats->ModifyStat(Health, -5.f);
	ATTUNE_EXPECT(Victim->TakeLog(), "Health 100>90");
	StandIn::CollectGarbage();
}

/** What seamless travel does to an actor that it keeps. */
static void MoveToWorld(AAttuneTestActor& Actor, UWorld& To)
{
	Actor.Stats->UnregisterComponent();
	Actor.GetWorld()->StandInActors.Remove(&Actor);
	Actor.StandInOuter = &To;
	To.StandInActors.Add(&Actor);
	Actor.Stats->RegisterComponent();
}

ATTUNE_TEST(Worlds, SeamlessTravelKeepsEffectsWhicheverWorldEndsFirst)
{
	for (const bool bOldWorldEndsFirst : {false, true})
	{
		UWorld* Old = UWorld::CreateWorld(EWorldType::PIE, false);
		AAttuneTestActor* Traveller = SpawnHero();
		MoveToWorld(*Traveller, *Old);
		Traveller->Stats->ApplyEffectToSelf(DefinePoison());
		UAttuneSubsystem::Get(Old)->Tick(2.f);
		if (bOldWorldEndsFirst)
		{
			Old->DestroyWorld(false);
		}
		MoveToWorld(*Traveller, *World);
		if (!bOldWorldEndsFirst)
		{
			Old->DestroyWorld(false);
		}
		StandIn::CollectGarbage();
		ATTUNE_EXPECT(Traveller->Stats->GetTimeRemainingForTag(Poisoned), 3);
		Run(5.f);
		ATTUNE_EXPECT(Traveller->Stats->GetStatValue(Health), 50);
	}
}

ATTUNE_TEST(Worlds, AComponentThatIsRegisteredAgainKeepsItsState)
{
	Stats->ApplyEffectToSelf(DefinePoison());
	Stats->UnregisterComponent();
	Stats->RegisterComponent();
	Run(5.f);
	ATTUNE_EXPECT(Value(Health), 50);
}

ATTUNE_TEST(Worlds, AGameplayTagMayBeRegisteredLate)
{
	const FAttuneActor Actor = FAttuneActor::ForWriting(Stats);
	const FName Late("Showcase.Late");
	const auto Send = [&]
	{ Actor.Runtime->Finish(Actor.World().events().send(Actor.Id, Actor.ToTag(Late)), TEXT("A test")); };
	Send();
	FGameplayTag::StandInRegister(Late);
	Send();
	ATTUNE_EXPECT(Hero->TakeLog(), "Late( 0)");
}

static float TripleUnlessAlone(
	const UUniversalStatEffect*, UUniversalStatsComponent*, AActor* Source, float, FGameplayTag, float Magnitude)
{
	return Source ? 3.f * Magnitude : Magnitude;
}

ATTUNE_TEST(Garbage, AnEffectKeepsItsBlueprintClassButNotItsInstigator)
{
	UClass* Blueprint =
		StandIn::AddBlueprintClass(TEXT("/Game/Été/BP Poison.BP Poison_C"), UAttuneSwampPoison::StaticClass());
	Blueprint->StandInAddEvent("CalculateModifierMagnitude", reinterpret_cast<void*>(&TripleUnlessAlone));
	const TWeakObjectPtr<AActor> Projectile = World->SpawnActor<AActor>();
	Stats->ApplyEffectToSelf(FUniversalEffectSpec(Blueprint, 1.f, Projectile.Get()));
	Run(1.f);
	Projectile->Destroy();
	StandIn::CollectGarbage();
	Run(1.f);
	ATTUNE_EXPECT(Value(Health), 60);
}

ATTUNE_TEST(Garbage, AListenerLivesUntilItEndsOrItsComponentDoes)
{
	const TWeakObjectPtr<UUniversalStatListener> Ended = UUniversalStatListener::ListenForStatChange(Stats, Health);
	const TWeakObjectPtr<UUniversalStatListener> Forgotten = UUniversalStatListener::ListenForStatChange(Stats, Health);
	Ended->EndTask();
	StandIn::CollectGarbage();
	ATTUNE_EXPECT(!Ended.IsValid() && Forgotten.IsValid());
	Hero->Destroy();
	StandIn::CollectGarbage();
	Run(1.f);
	ATTUNE_EXPECT(!Forgotten.IsValid());
}

ATTUNE_TEST(Garbage, DestroyedInstigatorsDoNotPileUp)
{
	UClass* Hit = Define(0.f).GetClass();
	for (int32 Shot = 0; Shot < 1000; ++Shot)
	{
		AActor* Projectile = World->SpawnActor<AActor>();
		Stats->ApplyEffectToSelf(FUniversalEffectSpec(Hit, 1.f, Projectile));
		Projectile->Destroy();
	}
	ATTUNE_EXPECT(Subsystem->GetRuntime()->GetWorld().info().value().actors < 100);
}

static float NeverBelowFive(UUniversalStatsComponent*, FGameplayTag, float Attempted)
{
	return FMath::Max(Attempted, 5.f);
}

ATTUNE_TEST(Hooks, OnlyAnOverrideIsCalled)
{
	UClass* Base = UUniversalStatsComponent::StaticClass();
	UClass* Plain = StandIn::AddBlueprintClass(TEXT("/Game/Plain.Plain_C"), Base);
	UClass* Guarded = StandIn::AddBlueprintClass(TEXT("/Game/Guarded.Guarded_C"), Base);
	Guarded->StandInAddEvent("PreStatChange", reinterpret_cast<void*>(&NeverBelowFive));
	UClass* Hit = StandIn::AddBlueprintClass(TEXT("/Game/Hit.Hit_C"), UUniversalStatEffect::StaticClass());
	Hit->GetDefaultObject<UUniversalStatEffect>()->Modifiers.Add(FStatModifierInfo(Health, -500.f));

	const int32 CallsBefore = StandIn::EventCalls;
	for (UClass* Class : {Base, Plain})
	{
		SpawnHero(Class)->Stats->ApplyEffectToSelf(FUniversalEffectSpec(Hit));
	}
	ATTUNE_EXPECT(StandIn::EventCalls, CallsBefore);
	UUniversalStatsComponent* Heir = SpawnHero(StandIn::AddBlueprintClass(TEXT("/Game/Heir.Heir_C"), Guarded))->Stats;
	Heir->ApplyEffectToSelf(FUniversalEffectSpec(Hit));
	ATTUNE_EXPECT(Heir->GetStatValue(Health), 5);
}

ATTUNE_TEST(BadInput, NaNIsRefusedWithALogLine)
{
	const float NaN = std::numeric_limits<float>::quiet_NaN();
	Test.AddExpectedError(TEXT("ModifyStat"));
	Stats->ModifyStat(Health, NaN);
	Test.AddExpectedError(TEXT("AttuneTestChildEffect"));
	Stats->ApplyEffectToSelf(DefineChild(1.f, Health, NaN));
	Test.AddExpectedError(TEXT("AddModifier"));
	UAttuneBlueprintLibrary::AddModifier(Stats, Armor, EAttuneOperation::Add, 5.f, NaN);
	ATTUNE_EXPECT(Hero->TakeLog(), "");
}

ATTUNE_TEST(BadInput, AFileIsLoadedOrNamedInTheError)
{
	FString Error;
	ATTUNE_EXPECT(
		!Subsystem->LoadDefinitionsFromFile(TEXT("no/such.json"), Error) && Error.Contains(TEXT("no/such.json")));
	ATTUNE_EXPECT(Subsystem->LoadDefinitionsFromFile(TEXT("samples/kit/kit.json"), Error));
	ATTUNE_EXPECT(Error, "");
}

ATTUNE_TEST(Cues, ParticlesAndSoundsPlayAtTheActor)
{
	Hero->StandInLocation = FVector(1.0, 2.0, 3.0);
	Hero->AddCues();
	FInstantCueInfo& Burst = Hero->Cues->CuePreset->InstantCues[0];
	Burst.TriggerTag = ShowcaseTags::Dead;
	Burst.CueClass = nullptr;
	Burst.ParticleEffect = NewObject<UNiagaraSystem>();
	Burst.SoundEffect = NewObject<USoundBase>();
	Stats->ModifyStat(Health, -500.f);
	ATTUNE_EXPECT(World->StandInParticles.Num() == 1 && World->StandInParticles[0].Z == 3.0);
	ATTUNE_EXPECT(World->StandInSounds.Num() == 1 && World->StandInSounds[0].Y == 2.0);
}

ATTUNE_TEST(Scenarios, TheGameModeRunsAllFiveAndTheirCuesCleanUp)
{
	Spawn<AAttuneShowcaseGameMode>()->StartPlay();
	ATTUNE_EXPECT(Subsystem->CountWhere({}), 6);
	const int32 Before = World->StandInActors.Num();
	Run(47.75f);
	StandIn::CollectGarbage();
	Run(0.25f);
	ATTUNE_EXPECT(World->StandInActors.Num(), Before);
}

// This runs before the plugin opens the library. In a packaged game, it shares its look-ups with the plugin.
static const attune::Tag TooEarly = attune::tag("Early");

ATTUNE_TEST(BadInput, ACallBeforeStartUpDoesNotSpoilLaterOnes)
{
	ATTUNE_EXPECT(TooEarly == attune::Tag{} && attune::tag("Early") != attune::Tag{});
}
