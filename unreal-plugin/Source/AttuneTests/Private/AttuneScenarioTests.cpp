// The five scenarios, as they act themselves out.
#include "AttuneScenarios.h"
#include "AttuneShowcaseCue.h"
#include "AttuneTestCase.h"

class FAttuneScenarioCase : public FAttuneTestCase
{
public:
	using FAttuneTestCase::FAttuneTestCase;

protected:
	template <typename ScenarioType> void Start()
	{
		Scenario = Spawn<ScenarioType>();
		Scenario->DispatchBeginPlay();
	}

	/** A stat's value at the end of each of the next seconds. */
	FString Watch(FGameplayTag StatTag, int32 Seconds)
	{
		FString Values;
		for (int32 Second = 0; Second < Seconds; ++Second)
		{
			Run(1.f);
			Values += FString::Printf(TEXT(" %.0f"), Scenario->Stats->GetStatValue(StatTag));
		}
		return Values.RightChop(1);
	}

	AAttuneShowcaseCue* FindCue(FGameplayTag Tag) const
	{
		return Cast<AAttuneShowcaseCue>(Scenario->Cues->ActiveLoopingCues.FindRef(Tag).Get());
	}

	AAttuneScenario* Scenario = nullptr;
};

ATTUNE_TEST_WITH(FAttuneScenarioCase, Scenarios, Dash)
{
	Start<AAttuneDashScenario>();
	// Dashes at 1 s and 3 s, then rests until it can afford one at 8 s.
	ATTUNE_EXPECT(Watch(ShowcaseTags::Stamina, 10), "100 60 65 25 30 35 40 45 5 10");
}

ATTUNE_TEST_WITH(FAttuneScenarioCase, Scenarios, PoisonSwamp)
{
	Start<AAttuneSwampScenario>();
	ATTUNE_EXPECT(Watch(Health, 6), "90 80 70 60 50 40");
	ATTUNE_EXPECT(Scenario->Stats->HasActiveTag(Poisoned) && FindCue(ShowcaseTags::PoisonCue));
	ATTUNE_EXPECT(Watch(Health, 2), "30 30");
	ATTUNE_EXPECT(!Scenario->Stats->HasActiveTag(Poisoned) && !FindCue(ShowcaseTags::PoisonCue));
}

ATTUNE_TEST_WITH(FAttuneScenarioCase, Scenarios, SpikeTrap)
{
	Start<AAttuneSpikeScenario>();
	ATTUNE_EXPECT(Watch(Health, 13), "100 60 60 20 20 0 0 0 0 0 0 0 100");
	ATTUNE_EXPECT(Scenario->Deaths, 1);
	Run(11.f);
	ATTUNE_EXPECT(Scenario->Deaths, 2);
}

ATTUNE_TEST_WITH(FAttuneScenarioCase, Scenarios, Shrine)
{
	Start<AAttuneShrineScenario>();
	ATTUNE_EXPECT(Watch(Armor, 7), "0 0 20 40 60 60 60");
	const AAttuneShowcaseCue* Aura = FindCue(ShowcaseTags::BlessingCue);
	ATTUNE_EXPECT(Aura ? Aura->Radius : 0.f, 120);
	ATTUNE_EXPECT(Watch(Armor, 2), "60 0");
	ATTUNE_EXPECT(Scenario->Stats->GetStatValue(Health), 80);
}

ATTUNE_TEST_WITH(FAttuneScenarioCase, Scenarios, LethalLaser)
{
	Start<AAttuneLaserScenario>();
	ATTUNE_EXPECT(Watch(Health, 9), "100 100 1 1 1 1 1 1 0");
	ATTUNE_EXPECT(Scenario->Deaths, 1);
}
