// What the component adds to the C++ wrapper, which depends on who may be listening.
#include "AttuneNative.h"
#include "AttuneRuntime.h"
#include "AttuneShowcaseEffects.h"
#include "BenchCrowd.h"
#include "BenchListener.h"

void UBenchListener::HandleChange(
	UUniversalStatsComponent* OwningComp, FGameplayTag StatTag, float OldValue, float NewValue)
{
	++Heard;
}

static const char* const Bleeding = R"json({ "effects": [
  { "name": "Bench.Bleed", "duration": "infinite", "period": { "seconds": 1 },
    "modifiers": [{ "attribute": "Showcase.Health", "magnitude": -1 }] }
] })json";

class FListeningCrowd : FCrowd
{
public:
	explicit FListeningCrowd(std::size_t InSize) : FCrowd(InSize)
	{
		FString Error;
		bench::require(Subsystem->LoadDefinitions(UTF8_TO_TCHAR(Bleeding), Error), "defining the damage over time");
		bench::require(Subsystem->ApplyNamedEffectWhere({}, "Bench.Bleed") == Everyone.Num(), "applying it");
	}

	/** On a copy of the components' world, so that the scene is the same. */
	void TimeWrapper()
	{
		FAttuneRuntime& Runtime = *Subsystem->GetRuntime();
		attune::WorldOptions Options{};
		Options.ticks_per_second = FAttuneRuntime::TicksPerSecond;
		const attune::World Copy = attune::World::create(Options).value();
		FAttuneNames Names;
		FAttuneContent Content;
		FAttuneCatalog Catalog(Copy, Names, Content);
		Copy.definitions().load(bench::read_definitions());
		Catalog.Define(Runtime.GetCatalog().GetContent());
		Copy.definitions().load(Bleeding);
		const attune::Tag Cost = Catalog.DefineEffect(UAttuneDashCost::StaticClass()).Definition;
		const attune::Tag Stat = Names.ToTag(Health);
		attune::Bytes Save;
		std::vector<attune::Actor> Copies;
		Runtime.GetWorld().state().save(Save);
		bench::require(Copy.state().load(Save) == attune::Status::Ok, "copying the world");
		Copy.actors().list(Copies);

		const auto Time = [&](const std::string& Who)
		{
			const auto Each = [&](const char* Name, const auto& Call)
			{ bench::row(Name + Who, Size, [&] { std::for_each(Copies.begin(), Copies.end(), Call); }); };
			double Sum = 0.0;
			Each("read", [&](attune::Actor Actor) { Sum += Copy.attributes().get(Actor, Stat).value(); });
			Each("change", [&](attune::Actor Actor) { Copy.attributes().apply(Actor, Stat, attune::Op::Add, -1); });
			Each("instant", [&](attune::Actor Actor) { check(Copy.effects().apply(Actor, Cost).ok()); });
			bench::row("bulk" + Who, Size, [&] { check(Copy.attributes().apply_all(Stat, attune::Op::Add, -1).ok()); });
			bench::row("step" + Who, Size, [&] { Copy.advance_seconds(1.0); });
			bench::require(
				Sum > 0.0 && Copy.attributes().get(Copies[0], Stat).value() < StartingValue, "nothing changed");
		};
		Time(", C++");
		uint64 Heard = 0;
		const auto Callback = Copy.events().subscribe(
			attune::filter({attune::EventKind::AttributeChanged}), [&Heard](const attune::Event&) { ++Heard; });
		Time(", C++ with a callback");
		bench::require(Heard > Size, "the callback heard nothing");
	}

	void TimeComponent()
	{
		TimeCalls(", unbound");
		TimeServer();

		UBenchListener* Listener = NewObject<UBenchListener>();
		Everyone[0]->OnStatChanged.AddUniqueDynamic(Listener, &UBenchListener::HandleChange);
		TimeBulk(", one bound");
		ForEach([&](FStats* Stats) { Stats->OnStatChanged.AddUniqueDynamic(Listener, &UBenchListener::HandleChange); });
		TimeCalls(", bound");
		bench::require(Listener->Heard > Size, "the delegate heard nothing");
		Each("the stand-ins' broadcast alone",
			[&](FStats* Stats) { Stats->OnStatChanged.Broadcast(Stats, Health, 0.f, 1.f); });
	}

private:
	/** A change only marks its component. The frame's end gathers what was marked, so a step includes that. */
	void TimeServer()
	{
		World->StandInNetMode = NM_DedicatedServer;
		Subsystem->Tick(0.f);
		TimeCalls(", server");
		World->StandInNetMode = NM_Standalone;
		Subsystem->Tick(0.f);
	}

	void TimeCalls(const std::string& Who)
	{
		double Sum = 0.0;
		const FUniversalEffectSpec Cost(UAttuneDashCost::StaticClass());
		Each("read" + Who, [&](FStats* Stats) { Sum += Stats->GetStatValue(Health); });
		Each("change" + Who, [&](FStats* Stats) { Stats->ModifyStat(Health, -1.f); });
		Each("instant" + Who, [&](FStats* Stats) { Stats->ApplyEffectToSelf(Cost); });
		TimeBulk(Who);
		bench::row("step" + Who, Size, [&] { Subsystem->Tick(1.f); });
		bench::require(Sum > 0.0 && Everyone[0]->GetStatValue(Health) < StartingValue, "nothing changed");
	}

	void TimeBulk(const std::string& Who)
	{
		bench::row("bulk" + Who, Size,
			[&] { check(Subsystem->ModifyStatWhere({}, Health, EAttuneOperation::Add, -1.f) == Everyone.Num()); });
	}

	template <typename CallType> void Each(const std::string& Name, const CallType& Call)
	{
		bench::row(Name, Size, [&] { ForEach(Call); });
	}
};

void TimeListening(std::size_t Size)
{
	FListeningCrowd Crowd(Size);
	Crowd.TimeWrapper();
	Crowd.TimeComponent();
}
