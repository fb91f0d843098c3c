#pragma once

#include "CoreMinimal.h"

uint64 CityHash64WithSeed(const char* Buffer, uint32 Length, uint64 Seed);
