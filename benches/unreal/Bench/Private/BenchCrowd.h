#pragma once

#include "../../../cpp/measure.hpp"
#include "AttuneTestCase.h"

/** A standalone world of components with the C benchmark's definitions. No delegate is bound. */
class FCrowd : protected FAttuneTestWorld
{
public:
	explicit FCrowd(std::size_t InSize) : Size(InSize)
	{
		FString Error;
		bench::require(Subsystem->LoadDefinitionsFromFile(UTF8_TO_TCHAR(bench::definitions), Error), "loading");
		Subsystem->Tick(0.f);
		for (std::size_t Index = 0; Index < Size; ++Index)
		{
			AActor* Actor = World->SpawnActor<AActor>();
			FStats* Stats = NewObject<FStats>(Actor);
			Stats->AttuneProfile = "Caster";
			Stats->RegisterComponent();
			Actor->DispatchBeginPlay();
			Stats->AddStat(Health, StartingValue);
			Stats->AddStat(ShowcaseTags::Stamina, StartingValue);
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

protected:
	using FStats = UUniversalStatsComponent;

	static constexpr float StartingValue = 1e7f;

	template <typename CallType> void ForEach(const CallType& Call)
	{
		for (FStats* Stats : Everyone)
		{
			Call(Stats);
		}
	}

	const std::size_t Size;
	const FGameplayTag Health = ShowcaseTags::Health;
	TArray<FStats*> Everyone;
};

/** The commonest calls, by who listens, beside the same work through the C++ wrapper. */
void TimeListening(std::size_t Size);

/** Every feature once. */
void TimeFeatures(std::size_t Size);
