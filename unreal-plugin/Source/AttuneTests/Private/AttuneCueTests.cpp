// The cue component, the listener, and actors that are destroyed while they are being told something.
#include "AttuneBlueprintLibrary.h"
#include "AttuneTestCase.h"

ATTUNE_TEST(Cues, AnInstantCueCarriesItsStatAndMagnitude)
{
	Hero->AddCues();
	UAttuneTestEffect& Hit = Define(0.f, Health, -25.f);
	Hit.GameplayCues.AddTag(ShowcaseTags::HitCue);
	Stats->ApplyEffectToSelf(Hit);
	ATTUNE_EXPECT(Hero->TakeLog(), "Health 100>75, Cue.Hit(Health -25), burst -25");
}

ATTUNE_TEST(Cues, ALoopingCueIsAddedUpdatedAndLeftToFade)
{
	Hero->AddCues();
	const UAttuneTestEffect& Poison = DefinePoison();
	Stats->ApplyEffectToSelf(Poison);
	Stats->ApplyEffectToSelf(Poison);
	const AActor* Cue = Hero->Cues->ActiveLoopingCues.FindRef(ShowcaseTags::PoisonCue);
	Stats->ClearAllEffects();
	ATTUNE_EXPECT(Hero->TakeLog(),
		"+State.Poisoned, +Cue.Poison, cue on, Cue.Poison x2, cue x2, -State.Poisoned, -Cue.Poison, cue off");
	ATTUNE_EXPECT(Hero->Cues->ActiveLoopingCues.Num(), 0);
	ATTUNE_EXPECT(IsValid(Cue));
}

ATTUNE_TEST(Cues, OnlyTheNearestEntryPlays)
{
	Hero->AddCues();
	FInstantCueInfo Fallback = Hero->Cues->CuePreset->InstantCues[0];
	Fallback.TriggerTag = ShowcaseTags::AnyCue;
	Hero->Cues->CuePreset->InstantCues.Add(Fallback);
	Hero->Cues->CuePreset->InstantCues.AddDefaulted();
	for (const FGameplayTag& Tag : {ShowcaseTags::HitCue.GetTag(), ShowcaseTags::PoisonCue.GetTag(), Poisoned})
	{
		UAttuneBlueprintLibrary::SendGameplayEvent(Stats, Tag);
	}
	ATTUNE_EXPECT(Hero->TakeLog(), "Cue.Hit( 0), burst 0, Cue.Poison( 0), burst 0, State.Poisoned( 0)");
}

ATTUNE_TEST(Cues, ALateComponentCatchesUpAndEndsItsCuesWithItsActor)
{
	const UAttuneTestEffect& Poison = DefinePoison();
	Stats->ApplyEffectToSelf(Poison);
	Stats->ApplyEffectToSelf(Poison);
	Hero->TakeLog();
	Hero->AddCues();
	Hero->Destroy();
	ATTUNE_EXPECT(Hero->TakeLog(), "cue on, cue x2, cue off");
}

ATTUNE_TEST(Cues, ACueThatDestroyedItselfIsLeftAlone)
{
	Hero->AddCues();
	const UAttuneTestEffect& Poison = DefinePoison();
	Stats->ApplyEffectToSelf(Poison);
	Hero->Cues->ActiveLoopingCues.FindRef(ShowcaseTags::PoisonCue)->Destroy();
	Hero->TakeLog();
	Stats->ApplyEffectToSelf(Poison);
	Stats->ClearAllEffects();
	ATTUNE_EXPECT(!Hero->TakeLog().Contains(TEXT("cue o")));
}

ATTUNE_TEST(Listener, ItHearsOnlyItsStatsUntilItEnds)
{
	UUniversalStatListener* One = UUniversalStatListener::ListenForStatChange(Stats, Health);
	UUniversalStatListener* Both = UUniversalStatListener::ListenForStatsChange(Stats, {Health, Armor});
	AAttuneTestActor* Widget = Spawn<AAttuneTestActor>();
	One->OnStatChanged.AddUniqueDynamic(Widget, &AAttuneTestActor::RecordListener);
	Stats->ModifyStat(Health, -1.f);
	Stats->ModifyStat(Armor, -1.f);
	ATTUNE_EXPECT(Widget->TakeLog(), "heard Health 100>99");

	One->EndTask();
	Both->OnStatChanged.AddUniqueDynamic(Widget, &AAttuneTestActor::RecordListener);
	Stats->ModifyStat(Health, -1.f);
	Widget->OnNextEntry = [Both] { Both->EndTask(); };
	Stats->ModifyStat(Armor, -1.f);
	Stats->ModifyStat(Armor, -1.f);
	ATTUNE_EXPECT(Widget->TakeLog(), "heard Health 99>98, heard Armor 99>98");
	ATTUNE_EXPECT(UUniversalStatListener::ListenForStatChange(nullptr, Health) == nullptr);
}

ATTUNE_TEST(Lifetimes, AnActorMayBeDestroyedInsideItsDelegate)
{
	Hero->OnNextEntry = [this] { Hero->Destroy(); };
	Stats->ModifyStat(Health, -500.f);
	Stats->ModifyStat(Health, 5.f);
	Run(1.f);
	ATTUNE_EXPECT(Hero->TakeLog(), "Health 100>0");
	ATTUNE_EXPECT(Subsystem->CountWhere(FAttuneTagFilter()), 0);
}

ATTUNE_TEST(Lifetimes, AnActorMayBeDestroyedOrSpawnedInsideAHook)
{
	AAttuneTestActor* Ghost = nullptr;
	Stats->Hook = [this, &Ghost](FGameplayTag, float Attempted)
	{
		Ghost = SpawnHero();
		Hero->Destroy();
		return Attempted;
	};
	Stats->ApplyEffectToSelf(DefinePoison());
	Run(3.f);
	ATTUNE_EXPECT(Ghost && Ghost->Stats->GetStatValue(Health) == 100.f);
	ATTUNE_EXPECT(Subsystem->CountWhere(FAttuneTagFilter()), 1);
}

ATTUNE_TEST(Lifetimes, WorldsKeepTheirOwnTime)
{
	FAttuneTestWorld Other;
	UUniversalStatsComponent* Twin = Other.SpawnHero()->Stats;
	const UAttuneTestEffect& Poison = DefinePoison();
	const FGuid Handle = Stats->ApplyEffectToSelf(Poison);
	Twin->ApplyEffectToSelf(FUniversalEffectSpec(Poison.GetClass(), 1.f, Hero));
	ATTUNE_EXPECT(!Twin->RemoveEffectByHandle(Handle));
	Other.Run(2.f);
	ATTUNE_EXPECT(Twin->GetStatValue(Health), 80);
	ATTUNE_EXPECT(Value(Health), 100);
}
