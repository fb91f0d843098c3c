// Each feature through the stats component, with no delegate bound.
#include "AttuneBlueprintLibrary.h"
#include "AttuneRuntime.h"
#include "AttuneShowcaseEffects.h"
#include "BenchCrowd.h"

class FFeatureCrowd : FCrowd
{
	using FLibrary = UAttuneBlueprintLibrary;

public:
	explicit FFeatureCrowd(std::size_t InSize) : FCrowd(InSize) {}

	void TimeComponent()
	{
		double Sum = 0.0;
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
		bench::require(Sum > 0.0 && Everyone[0]->GetStatValue(Health) < StartingValue, "nothing was read or written");

		bench::row("CountWhere", Size, [&] { Subsystem->CountWhere({}); });
		bench::row("idle frame", Size, [&] { Subsystem->Tick(1.f / 60.f); });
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
		bench::row(
			"LoadWorld", Size, [&] { check(Subsystem->LoadWorld(Save, Error)); }, [&] { Subsystem->Tick(0.f); });
	}

private:
	/** A round makes the call on every component, and ends with one frame of the given length. */
	template <typename CallType> void Each(const std::string& Name, float Seconds, const CallType& Call)
	{
		const auto Round = [&]
		{
			ForEach(Call);
			Subsystem->Tick(Seconds);
		};
		const auto Reset = [&]
		{
			ForEach([](FStats* Stats) { Stats->ClearAllEffects(); });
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
};

void TimeFeatures(std::size_t Size)
{
	FFeatureCrowd Crowd(Size);
	Crowd.TimeDefinitions();
	Crowd.TimeComponent();
	Crowd.TimeSaves();
}
