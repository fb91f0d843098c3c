#pragma once

#include "GameFramework/Actor.h"

class AGameModeBase : public AActor
{
	STANDIN_CLASS(AGameModeBase, AActor)

	/** Begins play for every actor of the world, and for those spawned later. */
	virtual void StartPlay();
};
