// The five scenarios, and the game mode that lines them up.
#pragma once

#include "CoreMinimal.h"
#include "AttuneScenario.h"
#include "GameFramework/GameModeBase.h"
#include "AttuneScenarios.generated.h"

/** A cost, a cooldown, and recovery up to a clamp. */
UCLASS()
class ATTUNESHOWCASE_API AAttuneDashScenario : public AAttuneScenario
{
	GENERATED_BODY()

public:
	AAttuneDashScenario();

	/** What an input action would call. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Showcase")
	bool TryDash();

protected:
	virtual void Act(int32 Second) override;
};

/** Periodic damage with a granted tag and a looping cue. */
UCLASS()
class ATTUNESHOWCASE_API AAttuneSwampScenario : public AAttuneScenario
{
	GENERATED_BODY()

public:
	AAttuneSwampScenario();

protected:
	virtual void Act(int32 Second) override;
};

/** Instant hits with a cue each, and the death trigger. */
UCLASS()
class ATTUNESHOWCASE_API AAttuneSpikeScenario : public AAttuneScenario
{
	GENERATED_BODY()

public:
	AAttuneSpikeScenario();

protected:
	virtual void Act(int32 Second) override;
};

/** A buff that stacks to a limit, cures poison and resists it. */
UCLASS()
class ATTUNESHOWCASE_API AAttuneShrineScenario : public AAttuneScenario
{
	GENERATED_BODY()

public:
	AAttuneShrineScenario();

protected:
	virtual void Act(int32 Second) override;
};

/** PreStatChange turns a lethal hit into 1 health while the character is immortal. */
UCLASS()
class ATTUNESHOWCASE_API AAttuneLaserScenario : public AAttuneScenario
{
	GENERATED_BODY()

public:
	AAttuneLaserScenario();

protected:
	virtual void Act(int32 Second) override;
};

/** Make this an empty level's game mode, and press Play. */
UCLASS()
class ATTUNESHOWCASE_API AAttuneShowcaseGameMode : public AGameModeBase
{
	GENERATED_BODY()

public:
	virtual void StartPlay() override;
};
