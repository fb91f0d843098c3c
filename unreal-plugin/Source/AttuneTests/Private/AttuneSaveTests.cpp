// Saves of values, of one component and of a world.
#include "AttuneTestCase.h"

#include "AttuneRuntime.h"

ATTUNE_TEST(Saves, ValuesLeaveOutTimedModifiersAndKeepInfiniteOnes)
{
	Stats->ApplyEffectToSelf(Define(5.f, Armor, 50.f));
	Stats->ApplyEffectToSelf(DefineChild(-1.f, Armor, -20.f));
	ATTUNE_EXPECT(Stats->GetStatsForSave().FindRef(Armor), 80);
	Stats->RestoreStatsFromSave(Stats->GetStatsForSave());
	ATTUNE_EXPECT(Value(Armor), 130);
}

ATTUNE_TEST(Saves, RestoringValuesAnnouncesThemAndFiresNoTrigger)
{
	TMap<FGameplayTag, float> Saved;
	Saved.Add(Health, 0.f);
	Saved.Add(Armor, 100.f);
	Stats->RestoreStatsFromSave(Saved);
	ATTUNE_EXPECT(Hero->TakeLog(), "Health 100>0, Armor 100>100");
}

ATTUNE_TEST(Saves, AComponentTakesItsEffectsToAnotherWorld)
{
	Stats->AddLooseTag(ShowcaseTags::Immortal);
	Stats->ApplyEffectToSelf(DefinePoison());
	Stats->ApplyEffectToSelf(DefineChild(4.f, Armor, 4.f));
	Run(2.5f);
	FAttuneSave Save;
	ATTUNE_EXPECT(Stats->SaveState(Save));

	FAttuneTestWorld Next;
	AAttuneTestActor* Arrival = Next.SpawnHero();
	Arrival->AddCues();
	ATTUNE_EXPECT(Arrival->Stats->LoadState(Save));
	const FString Announced = Arrival->TakeLog();
	ATTUNE_EXPECT(Announced.Contains(TEXT("Health 100>80")) && Announced.Contains(TEXT("cue on")));
	ATTUNE_EXPECT(Arrival->Stats->BaseTags.HasTagExact(ShowcaseTags::Immortal));
	Next.Run(1.5f);
	ATTUNE_EXPECT(Arrival->TakeLog(), "Health 80>70, Health 70>60, Armor 104>100");
	Arrival->Stats->ModifyStat(Health, -500.f);
	ATTUNE_EXPECT(Arrival->TakeLog(), "Health 60>0, Event.Dead(Health 0)");
}

ATTUNE_TEST(Saves, PresetsThatWereEditedSinceTheSaveCount)
{
	Stats->ModifyStat(Armor, 150.f);
	FAttuneSave Save;
	Stats->SaveState(Save);

	FAttuneTestWorld Patched;
	AAttuneTestActor* Arrival = Patched.PrepareHero();
	Arrival->Stats->StatPresets[0]->InitialStats.Add(FStatValuePair(ShowcaseTags::Stamina, 30.f));
	Arrival->Stats->ClampPreset->StatClampRules.Find(Armor)->AbsoluteMaxValue = 200.f;
	Arrival->DispatchBeginPlay();
	Arrival->TakeLog();
	ATTUNE_EXPECT(Arrival->Stats->LoadState(Save));
	ATTUNE_EXPECT(Arrival->TakeLog(), "Armor 100>200");
	ATTUNE_EXPECT(Arrival->Stats->GetStatValue(ShowcaseTags::Stamina), 30);
}

ATTUNE_TEST(Saves, ALoadKeepsABuffThatACapHides)
{
	Stats->ApplyEffectToSelf(Define(1.f, Armor, 500.f));
	FAttuneSave Save;
	Stats->SaveState(Save);
	Stats->LoadState(Save);
	Run(1.f);
	ATTUNE_EXPECT(Hero->TakeLog(), "Armor 100>300, Armor 300>100");
}

ATTUNE_TEST(Saves, ADamagedSaveChangesNothing)
{
	FAttuneSave Save;
	Stats->SaveState(Save);
	Save.Bytes[Save.Bytes.Num() / 2] ^= 0xFF;
	const FName Unknown = TEXT("Stat.OnlyInTheSave");
	Save.Content.Stats.Add(Unknown);
	FAttuneWorldSave WorldSave;
	WorldSave.State = Save;
	Stats->ModifyStat(Health, -30.f);
	Test.AddExpectedError(TEXT("LoadState"));
	ATTUNE_EXPECT(!Stats->LoadState(Save));
	FString Error;
	ATTUNE_EXPECT(!Subsystem->LoadWorld(WorldSave, Error) && !Error.IsEmpty());
	ATTUNE_EXPECT(!Subsystem->GetRuntime()->GetCatalog().GetContent().Stats.Contains(Unknown));
	ATTUNE_EXPECT(Hero->TakeLog(), "Health 100>70");
}

ATTUNE_TEST(Saves, AWorldFindsItsComponentsByTheirIds)
{
	UAttuneTestEffect& Poison = DefinePoison();
	AActor* SeenSource = nullptr;
	Poison.Hook = [&SeenSource](AActor* Source, float, float Magnitude)
	{
		SeenSource = Source;
		return Magnitude;
	};
	AAttuneTestActor* Witch = SpawnHero();
	SpawnHero();
	Stats->AttuneSaveId = TEXT("Hero");
	Witch->Stats->AttuneSaveId = TEXT("Witch");
	Stats->ApplyEffectToSelf(FUniversalEffectSpec(Poison.GetClass(), 1.f, Witch));
	Run(2.f);
	FAttuneWorldSave Save;
	FString Error;
	ATTUNE_EXPECT(Subsystem->SaveWorld(Save, Error));

	// In another order, with one actor that the save lacks, and without one that it has.
	FAttuneTestWorld Next;
	AAttuneTestActor* Stranger = Next.SpawnHero();
	AAttuneTestActor* NextWitch = Next.SpawnHero();
	AAttuneTestActor* NextHero = Next.SpawnHero();
	Stranger->Stats->AttuneSaveId = TEXT("Stranger");
	NextWitch->Stats->AttuneSaveId = TEXT("Witch");
	NextHero->Stats->AttuneSaveId = TEXT("Hero");
	Stranger->Stats->ModifyStat(Armor, 7.f);
	Next.Subsystem->LoadWorld(Save, Error);
	ATTUNE_EXPECT(Error, "");
	Next.Run(5.f);
	ATTUNE_EXPECT(NextHero->Stats->GetStatValue(Health), 50);
	ATTUNE_EXPECT(SeenSource == NextWitch);
	ATTUNE_EXPECT(Stranger->TakeLog(), "Armor 100>107");
	ATTUNE_EXPECT(Stranger->Stats->GetStatValue(Armor), 107);
	ATTUNE_EXPECT(Next.Subsystem->CountWhere(FAttuneTagFilter()), 3);

	Stranger->Stats->AttuneSaveId = TEXT("Hero");
	ATTUNE_EXPECT(!Next.Subsystem->SaveWorld(Save, Error) && Error.Contains(TEXT("save id Hero")));
}

ATTUNE_TEST(Saves, ALoadBeforeBeginPlayIsKept)
{
	Stats->ModifyStat(Health, -30.f);
	FAttuneSave Save;
	Stats->SaveState(Save);
	AAttuneTestActor* Arrival = PrepareHero();
	ATTUNE_EXPECT(Arrival->Stats->LoadState(Save));
	Arrival->DispatchBeginPlay();
	ATTUNE_EXPECT(Arrival->Stats->GetStatValue(Health), 70);
}

ATTUNE_TEST(Saves, ADelegateMayLoadAComponent)
{
	FAttuneSave Checkpoint;
	Stats->SaveState(Checkpoint);
	Stats->AddLooseTag(Poisoned);
	Hero->TakeLog();
	Hero->OnNextEntry = [this, &Checkpoint] { ATTUNE_EXPECT(Stats->LoadState(Checkpoint)); };
	Stats->ModifyStat(Health, -30.f);
	ATTUNE_EXPECT(Hero->TakeLog(), "Health 100>70, Health 70>100, -State.Poisoned");
}

ATTUNE_TEST(Saves, ADelegateMayLoadTheWorld)
{
	FAttuneWorldSave Checkpoint;
	FString Error;
	Subsystem->SaveWorld(Checkpoint, Error);
	Stats->AddLooseTag(Poisoned);
	Hero->TakeLog();
	Hero->OnNextEntry = [this, &Checkpoint, &Error] { Subsystem->LoadWorld(Checkpoint, Error); };
	Stats->ModifyStat(Health, -30.f);
	ATTUNE_EXPECT(Error, "");
	ATTUNE_EXPECT(Hero->TakeLog(), "Health 100>70, Health 70>100, -State.Poisoned");
}

ATTUNE_TEST(Saves, AStatThatALoadTakesAwayIsAnnouncedAsZero)
{
	FAttuneSave Own;
	FAttuneWorldSave Whole;
	FString Error;
	Stats->SaveState(Own);
	Subsystem->SaveWorld(Whole, Error);
	Stats->AddStat(ShowcaseTags::Stamina, 30.f);
	Stats->LoadState(Own);
	Stats->AddStat(ShowcaseTags::Stamina, 40.f);
	Subsystem->LoadWorld(Whole, Error);
	ATTUNE_EXPECT(Hero->TakeLog(), "Stamina 30>30, Stamina 30>0, Stamina 40>40, Stamina 40>0");
}

ATTUNE_TEST(Saves, EventsThatWaitBehindAWorldLoadStayWithTheirComponents)
{
	AAttuneTestActor* Witch = SpawnHero();
	Stats->AttuneSaveId = TEXT("A");
	Witch->Stats->AttuneSaveId = TEXT("B");
	Stats->SetStatValue(Health, 50.f);
	FAttuneWorldSave Save;
	FString Error;
	Subsystem->SaveWorld(Save, Error);
	Hero->TakeLog();

	// Each now takes the other's runtime actor.
	Stats->AttuneSaveId = TEXT("B");
	Witch->Stats->AttuneSaveId = TEXT("A");
	Hero->OnNextEntry = [this, &Save, &Error] { Subsystem->LoadWorld(Save, Error); };
	Subsystem->ModifyStatWhere(FAttuneTagFilter(), Health, EAttuneOperation::Add, -1.f);
	ATTUNE_EXPECT(Hero->TakeLog(), "Health 50>49, Health 49>100");
	ATTUNE_EXPECT(Witch->TakeLog(), "Health 100>99, Health 99>50");
}

ATTUNE_TEST(Saves, ADelegateFindsALoadedComponentWholeAndMayDestroyIt)
{
	Stats->AddLooseTag(Poisoned);
	FAttuneSave Save;
	Stats->SaveState(Save);
	AAttuneTestActor* Arrival = SpawnHero();
	bool bHadTag = false;
	Arrival->OnNextEntry = [&]
	{
		bHadTag = Arrival->Stats->BaseTags.HasTagExact(Poisoned);
		Arrival->Destroy();
	};
	ATTUNE_EXPECT(Arrival->Stats->LoadState(Save));
	ATTUNE_EXPECT(bHadTag);
	ATTUNE_EXPECT(Subsystem->CountWhere(FAttuneTagFilter()), 1);
}

ATTUNE_TEST(Saves, WhatADelegateDoesAboutAWorldLoadIsHeardAfterTheLoad)
{
	FAttuneWorldSave Save;
	FString Error;
	Subsystem->SaveWorld(Save, Error);
	const auto Hurt = [this]
	{
		Stats->ModifyStat(Health, -1.f);
		Stats->ModifyStat(Armor, -1.f);
	};
	Hurt();
	Hero->TakeLog();
	Hero->OnNextEntry = Hurt;
	Subsystem->LoadWorld(Save, Error);
	ATTUNE_EXPECT(Hero->TakeLog(), "Health 99>100, Armor 99>100, Health 100>99, Armor 100>99");

	Hero->OnNextEntry = [&]
	{
		Subsystem->LoadWorld(Save, Error);
		Stats->ModifyStat(Health, -5.f);
		Subsystem->LoadWorld(Save, Error);
	};
	Stats->ModifyStat(Armor, 1.f);
	ATTUNE_EXPECT(Hero->TakeLog(), "Armor 99>100, Health 99>100, Health 100>95, Health 95>100");
}
