#pragma once

#include "UObject/Object.h"

class USoundBase;

struct UGameplayStatics
{
	static void PlaySoundAtLocation(const UObject* WorldContextObject, USoundBase* Sound, FVector Location);
};
