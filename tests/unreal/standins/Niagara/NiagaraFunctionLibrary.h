#pragma once

#include "UObject/Object.h"

class UNiagaraSystem;

struct UNiagaraFunctionLibrary
{
	static void SpawnSystemAtLocation(
		const UObject* WorldContextObject, UNiagaraSystem* SystemTemplate, FVector Location);
};
