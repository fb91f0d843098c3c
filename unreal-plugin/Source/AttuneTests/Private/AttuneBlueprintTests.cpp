// The rest of the runtime, through the functions that Blueprint sees.
#include "AttuneBlueprintLibrary.h"
#include "AttuneTestCase.h"

static const char* const AttuneTestDefinitions = R"json({
  "attributes": [
    { "name": "Showcase.Stamina", "initial": 5 },
    { "name": "Showcase.Health.Max", "formula": "50 + 10 * Showcase.Stamina" },
    { "name": "Showcase.Health", "min": 0, "initial": 100, "pool": true, "max_attribute": "Showcase.Health.Max" },
    { "name": "Showcase.Armor", "initial": 100 },
    { "name": "Shield", "min": 0, "initial": 30, "pool": true }
  ],
  "curves": [{ "name": "Rank", "points": [[1, 1], [3, 2]] }],
  "damage_pipeline": [
    { "do": { "amount": "amount * 0.75" } },
    { "do": { "absorb": "Shield" } },
    { "do": { "drain": "Showcase.Health" } },
    { "do": { "restore": { "attribute": "Showcase.Health", "amount": "dealt / 5" } } }
  ],
  "effects": [
    { "name": "Vigour", "duration": { "seconds": 2 }, "tags": ["Showcase.Effect.Blessing"],
      "modifiers": [{ "attribute": "Showcase.Stamina", "magnitude": "value.Bonus * curve(Rank, level)" }] },
    { "name": "Mark", "duration": { "seconds": 5 }, "stacking": { "limit": 3, "per": "source" },
      "ongoing": { "none": ["Showcase.State.Resistant"] },
      "modifiers": [{ "attribute": "Showcase.Armor", "magnitude": -10 }] },
    { "name": "Bolt", "damage": [{ "amount": "100 * level" }] },
    { "name": "Revenge", "duration": "infinite", "procs": [{ "on": "event", "effect": "Mark", "to": "other" }] }
  ],
  "abilities": [
    { "name": "Cast", "cast_time": { "seconds": 2 }, "cancelled_by": ["Showcase.State.Poisoned"],
      "costs": [{ "attribute": "Showcase.Armor", "amount": "value.Cost" }],
      "charges": { "count": 2, "recharge": { "seconds": 5 } }, "payloads": [{ "effect": "Bolt", "to": "other" }] }
  ],
  "profiles": [{ "name": "Mage", "abilities": ["Cast"], "effects": ["Revenge"] }]
})json";

/** Two mages, in a world whose stats come from JSON. */
class FAttuneBlueprintCase : public FAttuneTestCase
{
public:
	using FAttuneTestCase::FAttuneTestCase;

protected:
	using FLibrary = UAttuneBlueprintLibrary;

	AAttuneTestActor* SpawnMage()
	{
		Definitions->Json = UTF8_TO_TCHAR(AttuneTestDefinitions);
		AAttuneTestActor* Actor = Arena.Spawn<AAttuneTestActor>();
		Actor->AddStats(UUniversalStatsComponent::StaticClass());
		Actor->Stats->AttuneDefinitions.Add(Definitions);
		Actor->Stats->AttuneProfile = TEXT("Mage");
		Actor->DispatchBeginPlay();
		Actor->TakeLog();
		return Actor;
	}

	EAttuneOutcome Apply(const TCHAR* Effect, AActor* Source = nullptr, float Level = 1.f)
	{
		return FLibrary::ApplyNamedEffect(Mage->Stats, Effect, Values, Handle, Source, Level);
	}

	FAttuneTestWorld Arena;
	UAttuneDefinitions* const Definitions = NewObject<UAttuneDefinitions>(Hero);
	AAttuneTestActor* const Mage = SpawnMage();
	AAttuneTestActor* const Rival = SpawnMage();
	TMap<FName, float> Values;
	FGuid Handle;
};

ATTUNE_TEST_WITH(FAttuneBlueprintCase, Blueprint, FormulasAndDerivedStats)
{
	Values.Add(TEXT("Bonus"), 2.f);
	ATTUNE_EXPECT(Apply(TEXT("Vigour"), nullptr, 2.f) == EAttuneOutcome::Applied && Handle.IsValid());
	ATTUNE_EXPECT(Mage->TakeLog(), "Stamina 5>8, Health.Max 100>130");
	ATTUNE_EXPECT(FLibrary::RemoveNamedEffect(Mage->Stats, TEXT("Vigour")), 1);
	FLibrary::SetImmunity(Mage->Stats, ShowcaseTags::Blessing, true);
	ATTUNE_EXPECT(Apply(TEXT("Vigour")) == EAttuneOutcome::Immune);
	Test.AddExpectedError(TEXT("Vigor"));
	ATTUNE_EXPECT(Apply(TEXT("Vigor")) == EAttuneOutcome::Failed);
}

ATTUNE_TEST_WITH(FAttuneBlueprintCase, Blueprint, MultipliersAndPercentages)
{
	FLibrary::AddModifier(Mage->Stats, Armor, EAttuneOperation::AddPercent, 0.5f, 1.f);
	FLibrary::AddModifier(Mage->Stats, Armor, EAttuneOperation::AddPercent, 0.5f, 1.f);
	Handle = FLibrary::AddModifier(Mage->Stats, Armor, EAttuneOperation::Multiply, 2.f, 0.f);
	ATTUNE_EXPECT(Mage->Stats->GetStatValue(Armor), 400);
	Arena.Run(1.f);
	ATTUNE_EXPECT(Mage->Stats->GetStatValue(Armor), 200);
	ATTUNE_EXPECT(Mage->Stats->RemoveEffectByHandle(Handle));
}

ATTUNE_TEST_WITH(FAttuneBlueprintCase, Blueprint, StacksPerSourceAreSuspendedAndExplained)
{
	Apply(TEXT("Mark"), Rival);
	ATTUNE_EXPECT(Apply(TEXT("Mark"), Rival) == EAttuneOutcome::Stacked);
	ATTUNE_EXPECT(Apply(TEXT("Mark"), Arena.Spawn<AAttuneTestActor>()) == EAttuneOutcome::Applied);
	ATTUNE_EXPECT(Mage->Stats->GetStatValue(Armor), 70);
	Mage->Stats->AddLooseTag(ShowcaseTags::Resistant);

	const TArray<FAttuneActiveEffect> Effects = FLibrary::GetActiveEffects(Mage->Stats);
	ATTUNE_EXPECT(Effects.ContainsByPredicate(
		[this](const FAttuneActiveEffect& Effect) {
			return Effect.Source.Get() == Rival && Effect.Stacks == 2 && Effect.bSuspended && Effect.SecondsLeft == 5.f;
		}));
	const TArray<FAttuneExplainLine> Lines = FLibrary::ExplainStat(Mage->Stats, Armor);
	ATTUNE_EXPECT(Lines.ContainsByPredicate([this](const FAttuneExplainLine& Line)
		{ return Line.Source.Get() == Rival && Line.Value == -20.f && Line.State == EAttuneExplainState::Suspended; }));
	ATTUNE_EXPECT(FLibrary::ExplainStatAsText(Mage->Stats, Armor).Contains(TEXT("Mark")));
}

ATTUNE_TEST_WITH(FAttuneBlueprintCase, Blueprint, TheDamagePipeline)
{
	Rival->Stats->SetStatValue(Health, 50.f);
	const FAttuneDamageResult Hit = FLibrary::DealDamage(Mage->Stats, 100.f, FGameplayTagContainer(), Rival);
	ATTUNE_EXPECT(Hit.Absorbed, 30);
	ATTUNE_EXPECT(Rival->Stats->GetStatValue(Health), 59);
	ATTUNE_EXPECT(FLibrary::DealDamage(Mage->Stats, 100.f, FGameplayTagContainer()).bKilled);
	ATTUNE_EXPECT(Mage->TakeLog(), "Health 100>55, hit for 45 by an actor, Health 55>0, killed for 55");
}

ATTUNE_TEST_WITH(FAttuneBlueprintCase, Blueprint, AnEventSetsOffAProc)
{
	FLibrary::SendGameplayEvent(Mage->Stats, ShowcaseTags::Dead, Rival);
	ATTUNE_EXPECT(Rival->TakeLog(), "Armor 100>90");
}

ATTUNE_TEST_WITH(FAttuneBlueprintCase, Blueprint, AbilitiesAreCastCancelledAndRecharged)
{
	const FName Spell(TEXT("Cast"));
	Values.Add(TEXT("Cost"), 10.f);
	ATTUNE_EXPECT(FLibrary::CheckAbility(Mage->Stats, Spell) == EAttuneOutcome::BadTarget);
	ATTUNE_EXPECT(FLibrary::CheckAbility(Mage->Stats, Spell, Stats) == EAttuneOutcome::BadTarget);
	FLibrary::ActivateAbility(Mage->Stats, Spell, Values, Rival->Stats);
	Arena.Run(2.f);
	ATTUNE_EXPECT(Rival->Stats->GetStatValue(Health), 55);
	FLibrary::ActivateAbility(Mage->Stats, Spell, Values, Rival->Stats);
	ATTUNE_EXPECT(FLibrary::CancelAbilities(Mage->Stats, Spell), 1);
	ATTUNE_EXPECT(Mage->TakeLog(), "Armor 100>90, started Cast, ended Cast, Armor 90>80, started Cast, cancelled Cast");

	const FAttuneAbilityState State = FLibrary::GetAbilityState(Mage->Stats, Spell);
	ATTUNE_EXPECT(State.bGranted && State.Charges == 0 && State.MaxCharges == 2);
	ATTUNE_EXPECT(State.RechargeSeconds, 3);
	FLibrary::SetAbilityGranted(Mage->Stats, Spell, false);
	ATTUNE_EXPECT(FLibrary::CheckAbility(Mage->Stats, Spell, Rival->Stats) == EAttuneOutcome::NotGranted);
}

ATTUNE_TEST_WITH(FAttuneBlueprintCase, Blueprint, DefinitionsReloadAndBadOnesChangeNothing)
{
	Apply(TEXT("Mark"));
	FString Error;
	const FString Start = TEXT("{\"effects\":[{\"name\":\"Mark\",\"duration\":\"infinite\",\"modifiers\":[{");
	Test.AddExpectedError(TEXT("Armour"));
	ATTUNE_EXPECT(
		!Arena.Subsystem->LoadDefinitions(Start + TEXT("\"attribute\":\"Armour\",\"magnitude\":1}]}]}"), Error));
	ATTUNE_EXPECT(Error.Contains(TEXT("Armour")));
	Arena.Subsystem->LoadDefinitions(Start + TEXT("\"attribute\":\"Showcase.Armor\",\"magnitude\":-25}]}]}"), Error);
	ATTUNE_EXPECT(Mage->TakeLog(), "Armor 100>90, Armor 90>75");
}

ATTUNE_TEST_WITH(FAttuneBlueprintCase, Blueprint, BulkCallsReachWhatTheFilterMatches)
{
	FAttuneTagFilter Afflicted;
	Afflicted.MustHaveTags.AddTag(ShowcaseTags::AnyState);
	FAttuneTagFilter Well;
	Well.MustNotHaveTags.AddTag(ShowcaseTags::AnyState);
	Rival->Stats->AddLooseTag(Poisoned);
	const TArray<UUniversalStatsComponent*> Found = Arena.Subsystem->FindWhere(Afflicted);
	ATTUNE_EXPECT(Found.Num() == 1 && Found[0] == Rival->Stats.Get());

	// An instigator without stats must not be counted as a component.
	ATTUNE_EXPECT(Arena.Subsystem->ApplyNamedEffectWhere(Well, TEXT("Mark"), Arena.Spawn<AAttuneTestActor>()), 1);
	ATTUNE_EXPECT(Arena.Subsystem->ModifyStatWhere(FAttuneTagFilter(), Health, EAttuneOperation::Multiply, 0.5f), 2);
	const UAttuneTestEffect& Hit = Define(0.f, Health, -5.f);
	ATTUNE_EXPECT(Arena.Subsystem->ApplyEffectWhere(Afflicted, Hit), 1);
	ATTUNE_EXPECT(Arena.Subsystem->ApplyEffectToMany({Mage->Stats.Get(), nullptr, Stats}, Hit), 1);
	ATTUNE_EXPECT(Mage->TakeLog(), "Armor 100>90, Health 100>50, Health 50>45");
	ATTUNE_EXPECT(Rival->TakeLog(), "+State.Poisoned, Health 100>50, Health 50>45");
}

ATTUNE_TEST_WITH(FAttuneBlueprintCase, Blueprint, ASaveBringsItsDefinitionsAndItsCast)
{
	FLibrary::ActivateAbility(Mage->Stats, TEXT("Cast"), Values, Rival->Stats);
	Arena.Run(1.f);
	FAttuneWorldSave Save;
	FString Error;
	Arena.Subsystem->SaveWorld(Save, Error);
	Arena.Run(5.f);
	ATTUNE_EXPECT(Arena.Subsystem->LoadWorld(Save, Error));
	Arena.Run(1.f);
	ATTUNE_EXPECT(Rival->TakeLog(),
		"Health 100>55, hit for 45 by an actor, Health 55>100, Health 100>55, hit for 45 by an actor");

	FAttuneSave Own;
	Mage->Stats->SaveState(Own);
	FAttuneTestWorld Next;
	AAttuneTestActor* Arrival = Next.Spawn<AAttuneTestActor>();
	Arrival->AddStats(UUniversalStatsComponent::StaticClass());
	Arrival->DispatchBeginPlay();
	ATTUNE_EXPECT(Arrival->Stats->LoadState(Own));
	ATTUNE_EXPECT(FLibrary::GetAbilityState(Arrival->Stats, TEXT("Cast")).Charges, 1);
}
