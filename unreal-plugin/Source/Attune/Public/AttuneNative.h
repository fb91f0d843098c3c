// The C++ wrapper, bound to the library that the plugin opens. Include this, never attune.hpp.
#pragma once

#include "CoreMinimal.h"

/** Null if the library is not loaded or lacks the export. */
ATTUNE_API void* AttuneFindExport(const char* Name);

#define ATTUNE_FIND_EXPORT AttuneFindExport

THIRD_PARTY_INCLUDES_START
#include "attune.hpp"
THIRD_PARTY_INCLUDES_END
