#include "AttuneLog.h"

#include "AttuneConvert.h"

DEFINE_LOG_CATEGORY(LogAttune);
DEFINE_LOG_CATEGORY(LogRumbleCore);

void AttuneLogFailure(const TCHAR* Action)
{
	UE_LOG(LogAttune, Error, TEXT("%s: %s"), Action, *AttuneConvert::LastError());
}
