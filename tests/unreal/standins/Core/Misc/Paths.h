#pragma once

#include "CoreMinimal.h"

struct FPaths
{
	static FString ConvertRelativePathToFull(const FString& InPath) { return InPath; }
};
