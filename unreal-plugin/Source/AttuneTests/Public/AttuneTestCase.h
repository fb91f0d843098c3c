// What every test starts from: a world of its own, with a hero in it.
#pragma once

#include "CoreMinimal.h"
#include "AttuneShowcaseTags.h"
#include "AttuneSubsystem.h"
#include "AttuneTestObjects.h"
#include "Engine/World.h"
#include "Misc/AutomationTest.h"
#include "UObject/Class.h"

/** A game world that runs only when told to. */
class ATTUNETESTS_API FAttuneTestWorld
{
public:
	FAttuneTestWorld();
	~FAttuneTestWorld();
	FAttuneTestWorld(const FAttuneTestWorld&) = delete;
	FAttuneTestWorld& operator=(const FAttuneTestWorld&) = delete;

	/** The actor waits for DispatchBeginPlay. */
	template <typename ActorType> ActorType* Spawn()
	{
		ActorType* Actor = World->SpawnActor<ActorType>();
		Actors.Add(Actor);
		return Actor;
	}

	/** Health 100 of 100, which dies at 0, and Armor 100, from 0 to 300. It waits for DispatchBeginPlay. */
	AAttuneTestActor* PrepareHero(TSubclassOf<UUniversalStatsComponent> StatsClass = UAttuneTestStats::StaticClass());

	/** A hero in play, with an empty log. */
	AAttuneTestActor* SpawnHero(TSubclassOf<UUniversalStatsComponent> StatsClass = UAttuneTestStats::StaticClass());

	void Run(float Seconds, int32 FramesPerSecond = 4);

	UWorld* const World;
	UAttuneSubsystem* const Subsystem;

private:
	TArray<TWeakObjectPtr<AActor>> Actors;
};

class ATTUNETESTS_API FAttuneTestCase : public FAttuneTestWorld
{
public:
	explicit FAttuneTestCase(FAutomationTestBase& InTest);

protected:
	/** Resets the defaults of a test effect class. 0 seconds is instant, and a negative time is infinite. */
	static UAttuneTestEffect& Define(float Seconds, FGameplayTag StatTag = FGameplayTag(), float Magnitude = 0.f);
	static UAttuneTestEffect& DefineChild(float Seconds, FGameplayTag StatTag = FGameplayTag(), float Magnitude = 0.f);

	/** 10 damage a second for 5 s, up to 5 stacks, with an asset tag, a granted tag and a cue. */
	static UAttuneTestEffect& DefinePoison();

	float Value(FGameplayTag StatTag) const { return Stats->GetStatValue(StatTag); }

	void Expect(const FString& Where, bool bHolds) const;
	void Expect(const FString& Where, double Actual, double Expected) const;
	void Expect(const FString& Where, const FString& Actual, const char* Expected) const;

	FAutomationTestBase& Test;
	AAttuneTestActor* const Hero;
	UAttuneTestStats* const Stats;
	const FGameplayTag Health = ShowcaseTags::Health;
	const FGameplayTag MaxHealth = ShowcaseTags::MaxHealth;
	const FGameplayTag Armor = ShowcaseTags::Armor;
	const FGameplayTag Poisoned = ShowcaseTags::Poisoned;
};

/** Takes a condition, or an actual and an expected number or text. */
#define ATTUNE_EXPECT(...) Expect(FString::Printf(TEXT("line %d"), __LINE__), __VA_ARGS__)

/** Declares the automation test Attune.Group.Name. The body that follows is a member of a test case. */
#define ATTUNE_TEST(Group, Name) ATTUNE_TEST_WITH(FAttuneTestCase, Group, Name)
#define ATTUNE_TEST_WITH(Fixture, Group, Name) \
	struct FAttune##Group##Name##Case : Fixture \
	{ \
		using Fixture::Fixture; \
		void Body(); \
	}; \
	IMPLEMENT_SIMPLE_AUTOMATION_TEST(FAttune##Group##Name##Test, "Attune." #Group "." #Name, \
		EAutomationTestFlags::EditorContext | EAutomationTestFlags::ProductFilter) \
	bool FAttune##Group##Name##Test::RunTest(const FString& Parameters) \
	{ \
		FAttune##Group##Name##Case(*this).Body(); \
		return true; \
	} \
	void FAttune##Group##Name##Case::Body()
