#pragma once

#include "CoreMinimal.h"
#include "UObject/Class.h"

/** Whether Class may override an event of Base: in Blueprint, which is known, or in C++, which is not. */
inline bool AttuneMayOverride(const UClass* Class, const UClass* Base, FName Event, bool bMayOverrideInCpp)
{
	const UClass* Native = Class;
	while (!Native->HasAnyClassFlags(CLASS_Native))
	{
		Native = Native->GetSuperClass();
	}
	return (Native != Base && bMayOverrideInCpp) || Class->FindFunctionByName(Event)->GetOuter() != Base;
}
