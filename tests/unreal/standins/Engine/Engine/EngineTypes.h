#pragma once

#include "UObject/ScriptMacros.h"

class AActor;

enum ENetMode
{
	NM_Standalone,
	NM_DedicatedServer,
	NM_ListenServer,
	NM_Client
};

enum ELevelTick
{
	LEVELTICK_All
};

namespace EWorldType
{
	enum Type
	{
		Game,
		Editor,
		PIE
	};
}

namespace EEndPlayReason
{
	enum Type
	{
		Destroyed,
		LevelTransition,
		RemovedFromWorld
	};
}

enum class ESpawnActorCollisionHandlingMethod : uint8
{
	Undefined,
	AlwaysSpawn
};

struct FAttachmentTransformRules
{
	static FAttachmentTransformRules SnapToTargetNotIncludingScale;
};

struct FTickFunction
{
	bool bCanEverTick = false;
};

struct FURL
{
};
