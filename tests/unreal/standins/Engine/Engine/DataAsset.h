#pragma once

#include "UObject/Object.h"

class UDataAsset : public UObject
{
	STANDIN_CLASS(UDataAsset, UObject)
};
