#pragma once

#include "UObject/Object.h"

class UBlueprintAsyncActionBase : public UObject
{
	STANDIN_CLASS(UBlueprintAsyncActionBase, UObject)

	virtual void SetReadyToDestroy() {}
};
