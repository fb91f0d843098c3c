#pragma once

#include "CoreMinimal.h"

ATTUNE_API DECLARE_LOG_CATEGORY_EXTERN(LogAttune, Log, All);

/** Logs why the latest call to the library failed. */
ATTUNE_API void AttuneLogFailure(const TCHAR* Action);

/** For game code that logs to it. The plugin does not. */
ATTUNE_API DECLARE_LOG_CATEGORY_EXTERN(LogRumbleCore, Log, All);
