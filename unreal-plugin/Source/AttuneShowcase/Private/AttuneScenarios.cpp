#include "AttuneScenarios.h"

#include "AttuneShowcaseEffects.h"
#include "AttuneShowcaseTags.h"
#include "Engine/World.h"

AAttuneDashScenario::AAttuneDashScenario()
{
	Title = TEXT("Dash");
}

bool AAttuneDashScenario::TryDash()
{
	if (Stats->HasActiveTag(ShowcaseTags::DashCooldown) || !Stats->CanAffordEffect(UAttuneDashCost::StaticClass()))
	{
		return false;
	}
	Apply(UAttuneDashCost::StaticClass());
	Apply(UAttuneDashCooldown::StaticClass());
	return true;
}

void AAttuneDashScenario::Act(int32 Second)
{
	if (Second == 0)
	{
		Apply(UAttuneStaminaRecovery::StaticClass());
	}
	else
	{
		TryDash();
	}
}

AAttuneSwampScenario::AAttuneSwampScenario()
{
	Title = TEXT("Poison swamp");
}

void AAttuneSwampScenario::Act(int32 Second)
{
	// Three steps through the swamp, each of which refreshes the poison.
	if (Second < 3)
	{
		Apply(UAttuneSwampPoison::StaticClass());
	}
}

AAttuneSpikeScenario::AAttuneSpikeScenario()
{
	Title = TEXT("Spike trap");
}

void AAttuneSpikeScenario::Act(int32 Second)
{
	if (Second % 2 == 1)
	{
		Apply(UAttuneTrapHit::StaticClass());
	}
}

AAttuneShrineScenario::AAttuneShrineScenario()
{
	Title = TEXT("Armor and poison resistance shrine");
}

void AAttuneShrineScenario::Act(int32 Second)
{
	if (Second == 0 || Second == 6)
	{
		Apply(UAttuneSwampPoison::StaticClass());
	}
	else if (Second >= 2 && Second < 6)
	{
		Apply(UAttuneShrineBlessing::StaticClass());
	}
}

AAttuneLaserScenario::AAttuneLaserScenario()
{
	Title = TEXT("Lethal laser");
}

void AAttuneLaserScenario::Act(int32 Second)
{
	if (Second == 0)
	{
		Stats->AddLooseTag(ShowcaseTags::Immortal);
	}
	else if (Second == 6)
	{
		Stats->RemoveLooseTag(ShowcaseTags::Immortal);
	}
	else if (Second % 2 == 0)
	{
		Apply(UAttuneTrapHit::StaticClass(), 25.f);
	}
}

void AAttuneShowcaseGameMode::StartPlay()
{
	Super::StartPlay();
	UClass* const Scenarios[] = {AAttuneDashScenario::StaticClass(), AAttuneSwampScenario::StaticClass(),
		AAttuneSpikeScenario::StaticClass(), AAttuneShrineScenario::StaticClass(), AAttuneLaserScenario::StaticClass()};

	// In a row in front of the origin, where a level with no player start puts the player.
	FVector Place(1000.0, -700.0, 100.0);
	for (UClass* Scenario : Scenarios)
	{
		GetWorld()->SpawnActor<AAttuneScenario>(Scenario, Place, FRotator::ZeroRotator);
		Place.Y += 350.0;
	}
}
