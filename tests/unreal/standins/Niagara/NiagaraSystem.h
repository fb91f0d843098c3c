#pragma once

#include "UObject/Object.h"

class UNiagaraSystem : public UObject
{
	STANDIN_CLASS(UNiagaraSystem, UObject)
};
