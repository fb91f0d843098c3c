// Stats are pools: they are written as they are seen.
#include "AttuneTestCase.h"

ATTUNE_TEST(Pools, ACappedBuffEndsWhereItBegan)
{
	Stats->ApplyEffectToSelf(Define(1.f, Armor, 500.f));
	Run(1.f);
	ATTUNE_EXPECT(Hero->TakeLog(), "Armor 100>300, Armor 300>100");
}

ATTUNE_TEST(Pools, ASecondBuffOutlastsACappedOne)
{
	Stats->ApplyEffectToSelf(Define(1.f, Armor, 500.f));
	Stats->ApplyEffectToSelf(DefineChild(2.f, Armor, 100.f));
	Run(2.f);
	ATTUNE_EXPECT(Hero->TakeLog(), "Armor 100>300, Armor 300>200, Armor 200>100");
}

ATTUNE_TEST(Pools, ADebuffPastTheMinimumEndsWhereItBegan)
{
	Stats->ApplyEffectToSelf(Define(1.f, Armor, -150.f));
	Run(1.f);
	ATTUNE_EXPECT(Hero->TakeLog(), "Armor 100>0, Armor 0>100");
}

ATTUNE_TEST(Pools, AHiddenBuffIsForfeitedByDamage)
{
	Stats->ApplyEffectToSelf(Define(1.f, Health, 50.f));
	Stats->ModifyStat(Health, -30.f);
	Run(1.f);
	ATTUNE_EXPECT(Hero->TakeLog(), "Health 100>70");
}

ATTUNE_TEST(Pools, TheEndOfABuffCanKill)
{
	Stats->SetStatValue(Health, 30.f);
	Stats->ApplyEffectToSelf(Define(1.f, Health, 50.f));
	Stats->ModifyStat(Health, -60.f);
	Run(1.f);
	Stats->ModifyStat(Health, 10.f);
	ATTUNE_EXPECT(
		Hero->TakeLog(), "Health 100>30, Health 30>80, Health 80>20, Health 20>0, Event.Dead(Health 0), Health 0>10");
}

ATTUNE_TEST(Pools, AFallingMaximumTakesTheExcessForGood)
{
	const UAttuneTestEffect& Vigour = Define(1.f, MaxHealth, 100.f);
	Stats->ApplyEffectToSelf(Vigour);
	Stats->ModifyStat(Health, 500.f);
	ATTUNE_EXPECT(Value(Health), 200);
	Run(1.f);
	ATTUNE_EXPECT(Value(Health), 100);
	Stats->ApplyEffectToSelf(Vigour);
	ATTUNE_EXPECT(Value(Health), 100);
	ATTUNE_EXPECT(Value(MaxHealth), 200);
}

ATTUNE_TEST(Pools, ASetIsClampedAndSkipsTheHook)
{
	Stats->SetStatValue(Health, 40.f);
	Stats->Hook = [](FGameplayTag, float) { return 7.f; };
	Stats->SetStatValue(Health, 500.f);
	ATTUNE_EXPECT(Value(Health), 100);
}

ATTUNE_TEST(Pools, PresetsLandTogetherAndTheLaterOneWins)
{
	AAttuneTestActor* Giant = PrepareHero();
	UUniversalStatPreset* Later = NewObject<UUniversalStatPreset>(Giant);
	Later->InitialStats = {FStatValuePair(Health, 150.f), FStatValuePair(MaxHealth, 150.f), FStatValuePair()};
	Giant->Stats->StatPresets.Add(nullptr);
	Giant->Stats->StatPresets.Add(Later);
	Giant->DispatchBeginPlay();
	ATTUNE_EXPECT(Giant->Stats->GetStatValue(Health), 150);
	ATTUNE_EXPECT(Giant->Stats->GetStatValue(MaxHealth), 150);
	ATTUNE_EXPECT(Giant->Stats->GetAllCurrentStats().Num(), 3);
	ATTUNE_EXPECT(!Giant->TakeLog().Contains(TEXT("Dead")));
}

ATTUNE_TEST(Pools, AStatFollowsItsMaximumByACallOrFromTheHook)
{
	const auto Adjusted = [this](float From, EStatAdjustmentType How, bool bFromHook)
	{
		UAttuneTestStats* Own = Cast<UAttuneTestStats>(SpawnHero()->Stats.Get());
		Own->SetStatValue(Health, From);
		if (bFromHook)
		{
			Own->Hook = [this, Own, How](FGameplayTag StatTag, float Attempted)
			{
				if (StatTag == MaxHealth)
				{
					Own->AdjustStatForMaxChange(Health, MaxHealth, Attempted, How);
				}
				return Attempted;
			};
			Own->ModifyStat(MaxHealth, 20.f);
		}
		else
		{
			Own->AdjustStatForMaxChange(Health, MaxHealth, 120.f, How);
		}
		return FString::Printf(TEXT("%.0f/%.0f"), Own->GetStatValue(Health), Own->GetStatValue(MaxHealth));
	};
	for (const bool bFromHook : {false, true})
	{
		ATTUNE_EXPECT(Adjusted(80.f, EStatAdjustmentType::Proportional, bFromHook), "96/120");
		ATTUNE_EXPECT(Adjusted(80.f, EStatAdjustmentType::Delta, bFromHook), "100/120");
		ATTUNE_EXPECT(Adjusted(100.f, EStatAdjustmentType::Proportional, bFromHook), "120/120");
		ATTUNE_EXPECT(Adjusted(100.f, EStatAdjustmentType::Delta, bFromHook), "120/120");
	}
}

ATTUNE_TEST(Pools, TheHookSeesCallsAndPeriodicTicks)
{
	Stats->Hook = [this](FGameplayTag, float Attempted)
	{ return Stats->HasActiveTag(ShowcaseTags::Immortal) ? FMath::Max(Attempted, 1.f) : Attempted; };
	Stats->AddLooseTag(ShowcaseTags::Immortal);
	Stats->ModifyStat(Health, -500.f);
	ATTUNE_EXPECT(Value(Health), 1);

	Stats->SetStatValue(Health, 100.f);
	UAttuneTestEffect& Doom = Define(1.f, Health, -500.f);
	Doom.Period = 1.f;
	Stats->ApplyEffectToSelf(Doom);
	Run(1.f);
	ATTUNE_EXPECT(Value(Health), 1);
}

ATTUNE_TEST(Pools, AMissingStatReadsZeroUntilItIsAdded)
{
	const FGameplayTag Stamina = ShowcaseTags::Stamina;
	Stats->ModifyStat(Stamina, 5.f);
	Stats->SetStatValue(Stamina, 5.f);
	Stats->ApplyEffectToSelf(Define(0.f, Stamina, 5.f));
	Stats->ModifyStat(FGameplayTag(), 5.f);
	ATTUNE_EXPECT(!Stats->HasStat(Stamina));
	ATTUNE_EXPECT(Value(Stamina), 0);
	Stats->AddStat(Stamina, 30.f);
	Stats->AddStat(Stamina, 99.f);
	ATTUNE_EXPECT(Hero->TakeLog(), "Stamina 30>30");
}

ATTUNE_TEST(Pools, AClampWaitsForAStatThatIsAddedLater)
{
	AAttuneTestActor* Blank = PrepareHero();
	Blank->Stats->StatPresets.Reset();
	Blank->DispatchBeginPlay();
	ATTUNE_EXPECT(!Blank->Stats->HasStat(Health));
	Blank->Stats->AddStat(Health, 80.f);
	Blank->Stats->AddStat(MaxHealth, 90.f);
	Blank->Stats->ModifyStat(Health, 500.f);
	ATTUNE_EXPECT(Blank->TakeLog(), "Health 80>80, Health.Max 90>90, Health 80>90");
}

ATTUNE_TEST(Pools, AHandlersWriteComesAfterItsCause)
{
	Hero->OnNextEntry = [this] { Stats->ModifyStat(Health, 5.f); };
	Stats->ModifyStat(Health, -20.f);
	Stats->ModifyStat(Health, 0.f);
	ATTUNE_EXPECT(Hero->TakeLog(), "Health 100>80, Health 80>85");
}
