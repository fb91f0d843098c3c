// A server and two clients. Property updates carry only the latest value, and arrive when a test says so.
#include "AttuneBlueprintLibrary.h"
#include "AttuneTestCase.h"
#include "GameFramework/GameStateBase.h"
#include "StandInReflection.h"

#include <random>

/** One client's world, with its copy of the hero. */
struct FClient : FAttuneTestWorld
{
	FClient()
	{
		World->StandInNetMode = NM_Client;
		World->StandInGameState = Spawn<AGameStateBase>();
		Copy->bStandInAuthority = false;
		Copy->AddCues();
	}

	AAttuneTestActor* const Copy = PrepareHero();
	UUniversalStatsComponent* const Mirror = Copy->Stats;
	TArray<StandIn::FUpdate> Multicasts;
};

class FNetworkCase : public FAttuneTestCase
{
public:
	explicit FNetworkCase(FAutomationTestBase& InTest) : FAttuneTestCase(InTest)
	{
		World->StandInNetMode = NM_DedicatedServer;
		World->StandInSend = [this](UObject&, StandIn::FUpdate Call)
		{
			for (FClient* Client : {&First, &Second})
			{
				if (Client->Copy->HasActorBegunPlay())
				{
					Client->Multicasts.Add(Call);
				}
			}
		};
		Run(0.25f);
		Join(First);
	}

protected:
	/** The hero's replicated properties as they are now: its stats, then its tags. */
	TArray<StandIn::FUpdate> Capture() const
	{
		TArray<FLifetimeProperty> Properties;
		Stats->GetLifetimeReplicatedProps(Properties);
		TArray<StandIn::FUpdate> Updates;
		for (const FLifetimeProperty& Property : Properties)
		{
			Updates.Add(Stats->StandInCapture(Property.StandInName));
		}
		return Updates;
	}

	void Deliver(FClient& Client, bool bTagsFirst = false)
	{
		Client.World->StandInGameState->StandInServerLead = World->GetTimeSeconds() - Client.World->GetTimeSeconds();
		const TArray<StandIn::FUpdate> Updates = Capture();
		Updates[bTagsFirst ? 1 : 0](*Client.Mirror);
		Updates[bTagsFirst ? 0 : 1](*Client.Mirror);
		for (const StandIn::FUpdate& Call : Client.Multicasts)
		{
			Call(*Client.Mirror);
		}
		Client.Multicasts.Reset();
	}

	/** As in the engine, the first update comes before BeginPlay. Returns what the copy heard. */
	FString Join(FClient& Client, bool bTagsFirst = false)
	{
		Deliver(Client, bTagsFirst);
		Client.Copy->DispatchBeginPlay();
		return Client.Copy->TakeLog();
	}

	FClient First, Second;
};

ATTUNE_TEST_WITH(FNetworkCase, Network, WritesDoNothingOnAClient)
{
	UUniversalStatsComponent* Mirror = First.Mirror;
	Mirror->ModifyStat(Health, -10.f);
	Mirror->SetStatValue(Health, 5.f);
	Mirror->AddStat(ShowcaseTags::Stamina, 5.f);
	Mirror->AddLooseTag(Poisoned);
	Mirror->AdjustStatForMaxChange(Health, MaxHealth, 50.f, EStatAdjustmentType::Delta);
	Mirror->RestoreStatsFromSave(Mirror->GetStatsForSave());
	Mirror->InitializeFromPresets();
	ATTUNE_EXPECT(!Mirror->ApplyEffectToSelf(DefinePoison()).IsValid());
	ATTUNE_EXPECT(UAttuneBlueprintLibrary::DealDamage(Mirror, 5.f, {}).Outcome == EAttuneOutcome::NotAuthority);
	ATTUNE_EXPECT(First.Subsystem->ModifyStatWhere({}, Health, EAttuneOperation::Add, -5.f), 0);
	First.Run(2.f);
	ATTUNE_EXPECT(First.Copy->TakeLog(), "");
	ATTUNE_EXPECT(Mirror->GetStatValue(Health), 100);
	ATTUNE_EXPECT(!Mirror->HasActiveTag(Poisoned));
}

ATTUNE_TEST_WITH(FNetworkCase, Network, ClientsReadWhatTheServerDoes)
{
	Stats->ApplyEffectToSelf(Define(5.f, Armor, 600.f));
	Run(0.25f);
	Deliver(First);
	ATTUNE_EXPECT(First.Copy->TakeLog(), "Armor 100>300");
	ATTUNE_EXPECT(First.Mirror->CanAffordEffect(DefineChild(0.f, Armor, -300.f).GetClass()));
	Run(5.f);
	Deliver(First);
	ATTUNE_EXPECT(!First.Mirror->CanAffordEffect(UAttuneTestChildEffect::StaticClass()));
	ATTUNE_EXPECT(First.Subsystem->CountWhere({}), 1);
}

ATTUNE_TEST_WITH(FNetworkCase, Network, UpdatesArriveInEitherOrder)
{
	Join(Second);
	const UAttuneTestEffect& Poison = DefinePoison();
	Stats->ApplyEffectToSelf(Poison);
	Stats->ApplyEffectToSelf(Poison);
	Run(1.f);
	Deliver(First);
	Deliver(Second, true);
	ATTUNE_EXPECT(First.Copy->TakeLog(), "Health 100>80, +State.Poisoned, +Cue.Poison, cue on, Cue.Poison x2, cue x2");
	ATTUNE_EXPECT(Second.Copy->TakeLog(), "+State.Poisoned, +Cue.Poison, cue on, Cue.Poison x2, cue x2, Health 100>80");
	ATTUNE_EXPECT(Second.Mirror->HasActiveTag(ShowcaseTags::AnyState));
	ATTUNE_EXPECT(!Second.Mirror->HasActiveTag(ShowcaseTags::PoisonCue));
}

ATTUNE_TEST_WITH(FNetworkCase, Network, MergedUpdatesAnnounceOnlyWhatDiffers)
{
	Stats->ApplyEffectToSelf(DefinePoison());
	Stats->ApplyEffectToSelf(DefineChild(2.f, Armor, 50.f));
	Run(6.f);
	Deliver(First);
	Deliver(First);
	ATTUNE_EXPECT(First.Copy->TakeLog(), "Health 100>50");
}

ATTUNE_TEST_WITH(FNetworkCase, Network, ALateJoinerSeesTheLoopButNotTheBurst)
{
	UAttuneTestEffect& Burn = DefinePoison();
	Burn.Duration = 10.f;
	UAttuneTestEffect& Ignite = DefineChild(0.f, Armor, -25.f);
	Ignite.GameplayCues.AddTag(ShowcaseTags::HitCue);
	Stats->ApplyEffectToSelf(Burn);
	Stats->ApplyEffectToSelf(Ignite);
	Run(3.f);
	Deliver(First);
	ATTUNE_EXPECT(First.Copy->TakeLog().Contains(TEXT("burst -25")));

	const FString Heard = Join(Second, true);
	ATTUNE_EXPECT(Heard.Contains(TEXT("cue on")) && !Heard.Contains(TEXT("burst")));
	ATTUNE_EXPECT(Second.Mirror->GetStatValue(Health), 70);
	ATTUNE_EXPECT(Second.Mirror->GetTimeRemainingForTag(Poisoned), 7);
	Second.Run(2.f);
	ATTUNE_EXPECT(Second.Mirror->GetTimeRemainingForTag(ShowcaseTags::Poison), 5);
	Run(7.f);
	Deliver(Second);
	ATTUNE_EXPECT(Second.Copy->TakeLog(), "Health 70>0, -State.Poisoned, -Cue.Poison, cue off");
}

ATTUNE_TEST_WITH(FNetworkCase, Network, AListenServerPlaysEachCueOnceAndADedicatedOneNone)
{
	UAttuneTestEffect& Hit = Define(0.f);
	Hit.GameplayCues.AddTag(ShowcaseTags::HitCue);
	Hero->AddCues();
	Stats->ApplyEffectToSelf(Hit);
	Run(0.25f);
	ATTUNE_EXPECT(Hero->TakeLog(), "Cue.Hit( 0)");
	World->StandInNetMode = NM_ListenServer;
	Hero->AddCues();
	Stats->ApplyEffectToSelf(Hit);
	Run(0.25f);
	ATTUNE_EXPECT(Hero->TakeLog(), "Cue.Hit( 0), burst 0");
}

ATTUNE_TEST_WITH(FNetworkCase, Network, AClientForgetsABaseTagThatTheServerRemoved)
{
	Second.Mirror->BaseTags.AddTag(ShowcaseTags::Immortal);
	Join(Second);
	ATTUNE_EXPECT(!Second.Mirror->HasActiveTag(ShowcaseTags::Immortal));
}

ATTUNE_TEST_WITH(FNetworkCase, Network, AWriteInAPauseReachesClients)
{
	World->bStandInPaused = true;
	Stats->SetBaseTags(FGameplayTagContainer(Poisoned));
	Run(0.25f);
	Deliver(First);
	ATTUNE_EXPECT(First.Copy->TakeLog(), "+State.Poisoned");
}

ATTUNE_TEST_WITH(FNetworkCase, Network, AnActorMayStartReplicatingLate)
{
	Hero->SetReplicates(false);
	Stats->ModifyStat(Health, -30.f);
	Run(1.f);
	Hero->SetReplicates(true);
	Deliver(First);
	ATTUNE_EXPECT(First.Copy->TakeLog(), "Health 100>70");
}

ATTUNE_TEST_WITH(FNetworkCase, Network, ClientsConvergeOverALateAndLossyLink)
{
	Join(Second);
	const UAttuneTestEffect& Poison = DefinePoison();
	const UAttuneTestEffect& Buff = DefineChild(1.5f, MaxHealth, 40.f);
	const TFunction<void()> Moves[] = {[&] { Stats->ApplyEffectToSelf(Poison); },
		[&] { Stats->ApplyEffectToSelf(Buff); }, [&] { Stats->ModifyStat(Health, 60.f); },
		[&] { Stats->RemoveEffectsWithTag(Poisoned, 2); }, [&] { Stats->AddLooseTag(ShowcaseTags::Immortal); },
		[&] { Stats->RemoveLooseTag(ShowcaseTags::Immortal); }};
	std::mt19937 Random(4);
	TArray<TArray<StandIn::FUpdate>> History;
	for (int32 Frame = 0; Frame < 400; ++Frame)
	{
		Moves[Random() % 6]();
		Run(0.25f);
		History.Add(Capture());
		for (FClient* Client : {&First, &Second})
		{
			// The stats trail by 2 frames on one client and by 5 on the other, and the tags the other way round.
			const int32 Property = static_cast<int32>(Random() % 2);
			const int32 Delay = (Property == 0) == (Client == &First) ? 2 : 5;
			History[FMath::Max(Frame - Delay, 0)][Property](*Client->Mirror);
			const bool bLooping = Client->Copy->Cues->ActiveLoopingCues.Num() == 1;
			ATTUNE_EXPECT(bLooping == Client->Mirror->HasActiveTag(Poisoned));
		}
	}
	for (FClient* Client : {&First, &Second})
	{
		Deliver(*Client, Client == &Second);
		ATTUNE_EXPECT(Client->Mirror->GetStatValue(Health), Value(Health));
		ATTUNE_EXPECT(Client->Mirror->GetStatValue(MaxHealth), Value(MaxHealth));
		ATTUNE_EXPECT(Client->Mirror->GetTagStacks().Num(), Stats->GetTagStacks().Num());
		for (const TPair<FGameplayTag, int32>& Held : Stats->GetTagStacks())
		{
			ATTUNE_EXPECT(Client->Mirror->GetTagStacks().FindRef(Held.Key), Held.Value);
		}
	}
}

ATTUNE_TEST_WITH(FNetworkCase, Network, AClientReadsRightWhenAHiddenLevelIsShownAgain)
{
	Stats->ModifyStat(Health, -30.f);
	Stats->AddLooseTag(Poisoned);
	Run(0.25f);
	Deliver(First);
	First.Copy->StandInEndPlay(EEndPlayReason::RemovedFromWorld);
	First.Mirror->UnregisterComponent();
	First.Mirror->RegisterComponent();
	// The properties kept their values, so this update raises no notification.
	Join(First);
	ATTUNE_EXPECT(First.Mirror->GetStatValue(Health), 70);
	ATTUNE_EXPECT(First.Mirror->HasActiveTag(Poisoned));
}

ATTUNE_TEST_WITH(FNetworkCase, Network, AStandaloneGameMayStartToListen)
{
	World->StandInNetMode = NM_Standalone;
	Run(0.25f);
	Stats->ModifyStat(Health, -30.f);
	Stats->AddLooseTag(Poisoned);
	Run(0.25f);
	World->StandInNetMode = NM_ListenServer;
	Run(0.25f);
	Join(Second);
	ATTUNE_EXPECT(Second.Mirror->GetStatValue(Health), 70);
	ATTUNE_EXPECT(Second.Mirror->HasActiveTag(Poisoned));
}

ATTUNE_TEST_WITH(FNetworkCase, Network, AChangeWakesADormantActor)
{
	Hero->bStandInDormant = true;
	Run(0.25f);
	ATTUNE_EXPECT(Hero->bStandInDormant);
	Stats->ModifyStat(Health, -30.f);
	Run(0.25f);
	ATTUNE_EXPECT(!Hero->bStandInDormant);
}

ATTUNE_TEST_WITH(FNetworkCase, Network, AComponentThatNobodyListensToReplicatesAllTheSame)
{
	AAttuneTestActor* const Watcher = First.Copy;
	Hero->StopListening();
	Watcher->TakeLog();
	Stats->ApplyEffectToSelf(DefinePoison());
	Stats->SetStatValue(Health, 0.f);
	Run(0.25f);
	// The trigger.
	ATTUNE_EXPECT(First.Multicasts.Num(), 1);
	Deliver(First);
	const FString Heard = Watcher->TakeLog();
	ATTUNE_EXPECT(Heard.Contains(TEXT("Health 100>0")) && Heard.Contains(TEXT("+State.Poisoned")));
}

ATTUNE_TEST(Network, ABulkChangeReplicatesWhatItMovesAndWakesNobodyElse)
{
	// Of the plain class, because a PreStatChange anywhere rules out the vector pass.
	FAttuneTestWorld Server;
	Server.World->StandInNetMode = NM_DedicatedServer;
	AAttuneTestActor* Hurt = Server.SpawnHero(UUniversalStatsComponent::StaticClass());
	AAttuneTestActor* Whole = Server.SpawnHero(UUniversalStatsComponent::StaticClass());
	Hurt->StopListening();
	Whole->StopListening();
	Hurt->Stats->ModifyStat(Health, -30.f);
	Server.Run(0.25f);
	Hurt->bStandInDormant = Whole->bStandInDormant = true;
	Server.Subsystem->ModifyStatWhere({}, Health, EAttuneOperation::Add, 5.f);
	Server.Run(0.25f);
	ATTUNE_EXPECT(!Hurt->bStandInDormant && Whole->bStandInDormant);
}
