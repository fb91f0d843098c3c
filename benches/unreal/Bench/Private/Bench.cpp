// Times the stats component. The stand-ins' objects and delegates are lighter than the engine's.
#include "BenchCrowd.h"
#include "StandInReflection.h"

/** With more, the rows for every feature would take minutes. */
static constexpr std::size_t MostActorsForFeatures = 100000;

IMPLEMENT_SIMPLE_AUTOMATION_TEST(
	FBenchTest, "Bench", EAutomationTestFlags::EditorContext | EAutomationTestFlags::ProductFilter)

bool FBenchTest::RunTest(const FString& Parameters)
{
	for (const std::size_t Size : bench::sizes())
	{
		bench::print_heading(Size);
		TimeListening(Size);
		StandIn::CollectGarbage();
		if (Size <= MostActorsForFeatures)
		{
			TimeFeatures(Size);
			StandIn::CollectGarbage();
		}
	}
	return true;
}
