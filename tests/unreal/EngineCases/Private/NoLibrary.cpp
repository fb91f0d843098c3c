// Run alone, in a plugin folder whose library is missing or of another version.
#include "AttuneTestCase.h"

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FNoLibraryTest, "NoLibrary.TheGameGoesOn",
	EAutomationTestFlags::EditorContext | EAutomationTestFlags::ProductFilter)

bool FNoLibraryTest::RunTest(const FString& Parameters)
{
	FAttuneTestWorld Level;
	AAttuneTestActor* Hero = Level.SpawnHero();
	Hero->AddCues();
	Hero->Stats->ModifyStat(ShowcaseTags::Health, 5.f);
	Hero->Stats->ApplyEffectToSelf(FUniversalEffectSpec(UAttuneTestEffect::StaticClass()));
	Level.Run(1.f);
	FString Error;
	return !Hero->Stats->HasStat(ShowcaseTags::Health) && !Level.Subsystem->LoadDefinitions(TEXT("{}"), Error) &&
		Error.Contains(TEXT("not loaded"));
}
