#pragma once

#include "UObject/Object.h"

class USoundBase : public UObject
{
	STANDIN_CLASS(USoundBase, UObject)
};
