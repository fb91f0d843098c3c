#pragma once

#include "Components/ActorComponent.h"

class USceneComponent : public UActorComponent
{
	STANDIN_CLASS(USceneComponent, UActorComponent)
};
