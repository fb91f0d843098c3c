#pragma once

#include "CoreMinimal.h"

ATTUNE_API DECLARE_LOG_CATEGORY_EXTERN(LogAttune, Log, All);

/** For game code that logs to it. The plugin does not. */
ATTUNE_API DECLARE_LOG_CATEGORY_EXTERN(LogRumbleCore, Log, All);
