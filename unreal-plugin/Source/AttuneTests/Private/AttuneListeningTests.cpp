// An event is taken only if its delegate is bound. One that is bound at any moment must still miss nothing.
#include "AttuneActor.h"
#include "AttuneBlueprintLibrary.h"
#include "AttuneShowcaseEffects.h"
#include "AttuneTestCase.h"

static const char* const AttuneSpreadingDefinitions = R"json({
  "attributes": [{ "name": "Showcase.Stamina", "initial": 5 }],
  "effects": [
    { "name": "Link", "duration": "infinite",
      "modifiers": [{ "attribute": "Showcase.Armor", "magnitude": "live(source.Showcase.Stamina)" }] }
  ],
  "abilities": [{ "name": "Tie", "payloads": [{ "effect": "Link", "to": "other" }] }]
})json";

/** Two actors with no hooks and no delegates, in a world that knows it is standalone. */
class FAttuneListeningCase : public FAttuneTestCase
{
public:
	explicit FAttuneListeningCase(FAutomationTestBase& InTest) : FAttuneTestCase(InTest)
	{
		Arena.Run(0.25f);
		Touch(First);
	}

	using FLibrary = UAttuneBlueprintLibrary;

	AAttuneTestActor* SpawnDeaf(TSubclassOf<UUniversalStatsComponent> Class = UUniversalStatsComponent::StaticClass())
	{
		AAttuneTestActor* Actor = Arena.SpawnHero(Class);
		Actor->StopListening();
		return Actor;
	}

	/** A write that changes nothing. */
	void Touch(AAttuneTestActor* Actor) const { Actor->Stats->ModifyStat(Health, 0.f); }

	int32 HurtEveryone() const { return Arena.Subsystem->ModifyStatWhere({}, Health, EAttuneOperation::Add, -1.f); }

	void LoadSpreadingRules() const
	{
		FString Error;
		Arena.Subsystem->LoadDefinitions(UTF8_TO_TCHAR(AttuneSpreadingDefinitions), Error);
	}

	FAttuneTestWorld Arena;
	AAttuneTestActor* const First = SpawnDeaf();
	AAttuneTestActor* const Second = SpawnDeaf();
};

ATTUNE_TEST_WITH(FAttuneListeningCase, Listening, ADelegateHearsFromTheMomentThatItIsBound)
{
	First->Stats->ModifyStat(Health, -10.f);
	First->Stats->ApplyEffectToSelf(FUniversalEffectSpec(UAttuneSwampPoison::StaticClass()));
	First->Listen();
	Touch(Second);
	Arena.Run(1.f);
	Touch(Second);
	First->Stats->ModifyStat(Health, -500.f);
	ATTUNE_EXPECT(First->TakeLog(), "Health 90>80, Health 80>0, Event.Dead(Health 0)");
}

ATTUNE_TEST_WITH(FAttuneListeningCase, Listening, EachDelegateCountsByItself)
{
	FString Error;
	Arena.Subsystem->LoadDefinitions(TEXT("{\"abilities\":[{\"name\":\"Wave\"}],") +
			FString(TEXT("\"damage_pipeline\":[{\"do\":{\"drain\":\"Showcase.Health\"}}]}")),
		Error);
	const char* const Expected[] = {"Health 100>0", "Event.Dead(Health 0)", "+State.Poisoned, +Cue.Poison",
		"-State.Poisoned, -Cue.Poison", "Cue.Poison x1", "killed for 100", "started Wave", "ended Wave"};
	const FUniversalEffectSpec Poison(UAttuneSwampPoison::StaticClass());
	for (int32 Delegate = 0; Delegate < 8; ++Delegate)
	{
		AAttuneTestActor* Actor = SpawnDeaf();
		Actor->Listen(1 << Delegate);
		Actor->Stats->ApplyEffectToSelf(Poison);
		Actor->Stats->ApplyEffectToSelf(Poison);
		Actor->Stats->ClearAllEffects();
		FLibrary::SetAbilityGranted(Actor->Stats, TEXT("Wave"));
		FLibrary::ActivateAbility(Actor->Stats, TEXT("Wave"), {});
		FLibrary::DealDamage(Actor->Stats, 100.f, FGameplayTagContainer());
		ATTUNE_EXPECT(Actor->TakeLog(), Expected[Delegate]);
	}
}

ATTUNE_TEST_WITH(FAttuneListeningCase, Listening, AChangeThatSpreadsFromAnEffectIsHeard)
{
	LoadSpreadingRules();
	FGuid Handle;
	FLibrary::ApplyNamedEffect(Second->Stats, TEXT("Link"), {}, Handle, First);
	Touch(First);
	Second->Listen();
	First->Stats->ModifyStat(ShowcaseTags::Stamina, 2.f);
	ATTUNE_EXPECT(Second->TakeLog(), "Armor 105>107");

	// And across a load into a world where no call has named two actors.
	First->Stats->AttuneSaveId = TEXT("First");
	Second->Stats->AttuneSaveId = TEXT("Second");
	FAttuneWorldSave Save;
	FString Error;
	Arena.Subsystem->SaveWorld(Save, Error);
	FAttuneListeningCase Next(Test);
	Next.LoadSpreadingRules();
	Next.First->Stats->AttuneSaveId = TEXT("First");
	Next.Second->Stats->AttuneSaveId = TEXT("Second");
	Next.Arena.Subsystem->LoadWorld(Save, Error);
	Next.Second->Listen();
	Next.First->Stats->ModifyStat(ShowcaseTags::Stamina, 2.f);
	ATTUNE_EXPECT(Next.Second->TakeLog(), "Armor 107>109");
}

ATTUNE_TEST_WITH(FAttuneListeningCase, Listening, AChangeThatSpreadsFromAnAbilityOrALoadIsHeard)
{
	LoadSpreadingRules();
	FAttuneSave Before;
	First->Stats->SaveState(Before);
	FLibrary::SetAbilityGranted(First->Stats, TEXT("Tie"));
	Second->Listen();
	FLibrary::ActivateAbility(First->Stats, TEXT("Tie"), {}, Second->Stats);
	First->Stats->ModifyStat(ShowcaseTags::Stamina, 2.f);
	First->Stats->LoadState(Before);
	ATTUNE_EXPECT(Second->TakeLog(), "Armor 100>105, Armor 105>107, Armor 107>105");
}

ATTUNE_TEST_WITH(FAttuneListeningCase, Listening, ABulkCallReachesFewListenersOrMany)
{
	for (int32 Extra = 0; Extra < 70; ++Extra)
	{
		SpawnDeaf();
	}
	ATTUNE_EXPECT(HurtEveryone(), 72);
	Second->Listen();
	HurtEveryone();
	Arena.Subsystem->ApplyEffectWhere({}, FUniversalEffectSpec(UAttuneSwampPoison::StaticClass()));
	ATTUNE_EXPECT(Second->TakeLog(), "Health 99>98, +State.Poisoned, +Cue.Poison");

	TArray<AAttuneTestActor*> Listeners;
	for (int32 Extra = 0; Extra < 100; ++Extra)
	{
		Listeners.Add(Arena.SpawnHero(UUniversalStatsComponent::StaticClass()));
	}
	HurtEveryone();
	for (AAttuneTestActor* Listener : Listeners)
	{
		ATTUNE_EXPECT(Listener->TakeLog(), "Health 100>99");
	}
}

ATTUNE_TEST_WITH(FAttuneListeningCase, Listening, AHandlerMayBindAnotherDelegateAndWrite)
{
	First->Listen();
	First->OnNextEntry = [this]
	{
		Second->Stats->ModifyStat(Health, -1.f);
		Second->Listen();
		Second->Stats->ModifyStat(Health, -1.f);
		Touch(SpawnDeaf());
	};
	First->Stats->ModifyStat(Health, -1.f);
	ATTUNE_EXPECT(Second->TakeLog(), "Health 99>98");
}

ATTUNE_TEST_WITH(FAttuneListeningCase, Listening, AHookMayBindADelegateAndWrite)
{
	const auto BindAndHurt = [this]
	{
		Second->Listen();
		Second->Stats->ModifyStat(Armor, -1.f);
	};
	UAttuneTestEffect& Hit = Define(0.f, Health, -1.f);
	Hit.Hook = [&](AActor*, float, float Magnitude) { return BindAndHurt(), Magnitude; };
	UAttuneTestStats* Hooked = nullptr;
	const TFunction<void()> Writes[] = {[&] { First->Stats->ApplyEffectToSelf(Hit); },
		[&] { Arena.Subsystem->ApplyEffectWhere({}, Hit); },
		[&]
		{
			Hooked = Cast<UAttuneTestStats>(SpawnDeaf(UAttuneTestStats::StaticClass())->Stats.Get());
			Hooked->Hook = [&](FGameplayTag, float Attempted) { return BindAndHurt(), Attempted; };
			Hooked->ModifyStat(Health, -1.f);
		},
		[&] { HurtEveryone(); }};
	for (const TFunction<void()>& Write : Writes)
	{
		Second->StopListening();
		Touch(First);
		Write();
		ATTUNE_EXPECT(Second->TakeLog().Contains(TEXT("Armor")));
	}
}

ATTUNE_TEST_WITH(FAttuneListeningCase, Listening, AWriteThroughTheWrapperIsHeardBeforeItReturns)
{
	const FAttuneActor Actor = FAttuneActor::ForReading(Second->Stats);
	const attune::Attributes Attributes = Actor.Runtime->GetWorld().attributes();
	Touch(First);
	Second->Listen();
	Attributes.set(Actor.Id, Actor.ToTag(Health), 50);
	ATTUNE_EXPECT(Second->TakeLog(), "Health 100>50");
}

ATTUNE_TEST_WITH(FAttuneListeningCase, Listening, AnEndlessChainIsStoppedWithOneError)
{
	// One write for each event goes too deep, and two go too wide.
	for (const int32 Writes : {1, 2})
	{
		int32 Delegates = 0;
		First->Listen();
		First->OnEveryEntry = [&]
		{
			++Delegates;
			First->TakeLog();
			for (int32 Write = 0; Write < Writes; ++Write)
			{
				First->Stats->ModifyStat(MaxHealth, 1.f);
			}
		};
		Test.AddExpectedError(Writes == 1 ? TEXT("64 generations") : TEXT("deliveries; the rest were dropped"));
		First->Stats->ModifyStat(MaxHealth, 1.f);
		ATTUNE_EXPECT(Writes == 1 ? Delegates == 65 : Delegates > 65536);
		First->OnEveryEntry = nullptr;
		First->Stats->ModifyStat(Armor, 1.f);
		ATTUNE_EXPECT(First->TakeLog().Contains(TEXT("Armor")));
		First->StopListening();
		Arena.Run(0.25f);
	}
}
