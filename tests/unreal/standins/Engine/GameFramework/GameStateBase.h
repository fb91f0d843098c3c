#pragma once

#include "GameFramework/Actor.h"

class AGameStateBase : public AActor
{
	STANDIN_CLASS(AGameStateBase, AActor)

	double GetServerWorldTimeSeconds() const;

	double StandInServerLead = 0.0;
};
