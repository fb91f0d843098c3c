// Times each feature through the stats component. The stand-ins' objects and delegates are lighter than the engine's.
#include "../../../cpp/measure.hpp"
#include "AttuneBlueprintLibrary.h"
#include "AttuneRuntime.h"
#include "AttuneShowcaseEffects.h"
#include "AttuneTestCase.h"

class FCrowd : FAttuneTestWorld
{
	using FLibrary = UAttuneBlueprintLibrary;
	using FStats = UUniversalStatsComponent;

public:
	explicit FCrowd(std::size_t InSize) : Size(InSize)
	{
		FString Error;
		bench::require(Subsystem->LoadDefinitionsFromFile(UTF8_TO_TCHAR(bench::definitions), Error), "loading");
		for (std::size_t Index = 0; Index < Size; ++Index)
		{
			AActor* Actor = World->SpawnActor<AActor>();
			FStats* Stats = NewObject<FStats>(Actor);
			Stats->AttuneProfile = Caster;
			Stats->RegisterComponent();
			Actor->DispatchBeginPlay();
			Stats->AddStat(ShowcaseTags::Health, 1e7f);
			Stats->AddStat(ShowcaseTags::Armor, 0.f);
			Everyone.Add(Stats);
		}
	}

	~FCrowd()
	{
		for (FStats* Stats : Everyone)
		{
			Stats->DestroyComponent();
		}
	}

	void TimeComponent()
	{
		const FGameplayTag Health = ShowcaseTags::Health;
		double Sum = 0.0;
		Each("GetStatValue", 0.f, [&](FStats* Stats) { Sum += Stats->GetStatValue(Health); });
		Each("ModifyStat", 0.f, [&](FStats* Stats) { Stats->ModifyStat(Health, -1.f); });
		Each("HasActiveTag", 0.f, [&](FStats* Stats) { Sum += Stats->HasActiveTag(ShowcaseTags::Poisoned); });
		Each("loose tag: add and remove", 0.f,
			[](FStats* Stats)
			{
				Stats->AddLooseTag(ShowcaseTags::Immortal);
				Stats->RemoveLooseTag(ShowcaseTags::Immortal);
			});
		const auto Applying = [](UClass* Class)
		{ return [Spec = FUniversalEffectSpec(Class)](FStats* Stats) { Stats->ApplyEffectToSelf(Spec); }; };
		Each("class: instant, hook and cue", 0.f, Applying(UAttuneTrapHit::StaticClass()));
		Each("class: buff and its expiry", 4.f, Applying(UAttuneShrineBlessing::StaticClass()));
		Each("class: poison and its 5 ticks", 5.f, Applying(UAttuneSwampPoison::StaticClass()));
		Each("ExplainStat", 0.f, [&](FStats* Stats) { Sum += FLibrary::ExplainStat(Stats, Health).Num(); });
		Each("DealDamage", 0.f, [&](FStats* Stats) { Sum += FLibrary::DealDamage(Stats, 1.f, {}).Dealt; });
		bench::require(Sum > 0.0 && Everyone[0]->GetStatValue(Health) < 1e7f, "nothing was read or written");

		bench::row(
			"ModifyStatWhere", Size, [&] { Subsystem->ModifyStatWhere({}, Health, EAttuneOperation::Add, -1.f); });
		bench::row("CountWhere", Size, [&] { Subsystem->CountWhere({}); });
		bench::row("idle frame", Size, [&] { Subsystem->Tick(1.f / 60.f); });

		World->StandInNetMode = NM_DedicatedServer;
		Each("ModifyStat, replicated", 0.f, [&](FStats* Stats) { Stats->ModifyStat(Health, -1.f); });
		World->StandInNetMode = NM_Standalone;
	}

	/** Each JSON effect and ability is started on everyone, and given time to run its course. */
	void TimeDefinitions()
	{
		TMap<FName, float> Values;
		Values.Add("Bonus", 5.f);
		FGuid Handle;
		ForEachName(attune::DefinitionKind::Effect, "effect ",
			[&](FStats* Stats, FName Name)
			{ FLibrary::ApplyNamedEffect(Stats, Name, Values, Handle, Everyone[0]->GetOwner()); });
		ForEachName(attune::DefinitionKind::Ability, "ability ",
			[&](FStats* Stats, FName Name)
			{ check(FLibrary::ActivateAbility(Stats, Name, Values, Everyone[0]) == EAttuneOutcome::Applied); });
	}

	void TimeSaves()
	{
		FAttuneWorldSave Save;
		FString Error;
		bench::row("SaveWorld", Size, [&] { check(Subsystem->SaveWorld(Save, Error)); });
		bench::row("LoadWorld", Size, [&] { check(Subsystem->LoadWorld(Save, Error)); });
	}

private:
	/** A round makes the call on every component, and ends with one frame of the given length. */
	template <typename CallType> void Each(const std::string& Name, float Seconds, const CallType& Call)
	{
		const auto Round = [&]
		{
			for (FStats* Stats : Everyone)
			{
				Call(Stats);
			}
			Subsystem->Tick(Seconds);
		};
		const auto Reset = [&]
		{
			for (FStats* Stats : Everyone)
			{
				Stats->ClearAllEffects();
			}
			Subsystem->Tick(0.f);
		};
		bench::row(Name, Size, Round, Reset);
	}

	template <typename CallType> void ForEachName(attune::DefinitionKind Kind, const char* Prefix, const CallType& Call)
	{
		std::vector<attune::Tag> Names;
		Subsystem->GetRuntime()->GetWorld().definitions().list(Kind, Names);
		for (const attune::Tag Tag : Names)
		{
			const std::string Text = attune::name_of(Tag).value();
			const FName Name(Text.c_str());
			Each(Prefix + Text, 120.f / FAttuneRuntime::TicksPerSecond, [&](FStats* Stats) { Call(Stats, Name); });
		}
	}

	const std::size_t Size;
	const FName Caster = "Caster";
	TArray<FStats*> Everyone;
};

IMPLEMENT_SIMPLE_AUTOMATION_TEST(
	FBenchTest, "Bench", EAutomationTestFlags::EditorContext | EAutomationTestFlags::ProductFilter)

bool FBenchTest::RunTest(const FString& Parameters)
{
	for (const std::size_t Size : bench::sizes())
	{
		bench::print_heading(Size);
		FCrowd Crowd(Size);
		Crowd.TimeDefinitions();
		Crowd.TimeComponent();
		Crowd.TimeSaves();
	}
	return true;
}
