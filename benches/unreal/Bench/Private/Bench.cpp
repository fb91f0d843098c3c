// Times the stats component. The stand-ins' objects and delegates are lighter than the engine's.
#include "BenchCrowd.h"
#include "StandInReflection.h"

IMPLEMENT_SIMPLE_AUTOMATION_TEST(
	FBenchTest, "Bench", EAutomationTestFlags::EditorContext | EAutomationTestFlags::ProductFilter)

bool FBenchTest::RunTest(const FString& Parameters)
{
	for (const std::size_t Size : bench::sizes())
	{
		bench::print_heading(Size);
		for (void (*Time)(std::size_t) : {TimeListening, TimeFeatures})
		{
			Time(Size);
			StandIn::CollectGarbage();
		}
	}
	return true;
}
