#include "AttuneTestCase.h"
#include "MyHero.h"

ATTUNE_TEST(QuickStart, PoisonKillsTheHero)
{
	const FGameplayTag Life = FGameplayTag::RequestGameplayTag("Stat.Health");
	const FGameplayTag MaxLife = FGameplayTag::RequestGameplayTag("Stat.Health.Max");
	AMyHero* Mine = Spawn<AMyHero>();

	// The three assets that the manual has its reader make in the editor.
	UUniversalStatsComponent* Own = Mine->Stats;
	Own->StatPresets.Add(NewObject<UUniversalStatPreset>());
	Own->StatPresets[0]->InitialStats = {{Life, 100.f}, {MaxLife, 100.f}};
	Own->ClampPreset = NewObject<UUniversalStatClampPreset>();
	Own->ClampPreset->StatClampRules.Add(Life, {true, true, 0.f, true, MaxLife});
	Own->TriggerPreset = NewObject<UUniversalStatTriggerPreset>();
	Own->TriggerPreset->TriggerRules.Add(
		{Life, EStatTriggerCondition::LessThanOrEqual, 0.f, FGameplayTag::RequestGameplayTag("Event.Character.Dead")});
	Mine->DispatchBeginPlay();

	Mine->Poison(Hero);
	ATTUNE_EXPECT(Own->HasActiveTag(FGameplayTag::RequestGameplayTag("State.Poisoned")));
	Run(5.f);
	ATTUNE_EXPECT(Own->GetStatValue(Life), 50);
	Mine->Poison(nullptr);
	Run(6.f);
	ATTUNE_EXPECT(IsValid(Mine) && Own->GetStatValue(Life) == 0.f);
	Run(1.25f);
	ATTUNE_EXPECT(!IsValid(Mine));
}
