#pragma once

#include "UObject/Object.h"

enum EClassFlags
{
	CLASS_Native = 1
};

class UFunction
{
public:
	UObject* GetOuter() const { return StandInOuter; }

	UObject* StandInOuter;

	/** A Blueprint's override of an event: a function that takes the object, then the event's parameters. */
	void* StandInScript;
};

class UClass : public UObject
{
public:
	UClass* GetSuperClass() const { return StandInSuper; }
	bool IsChildOf(const UClass* Base) const { return this == Base || (StandInSuper && StandInSuper->IsChildOf(Base)); }
	bool HasAnyClassFlags(EClassFlags Flags) const { return bStandInNative; }
	UFunction* FindFunctionByName(FName InName) const;
	UObject* GetDefaultObject() const;
	template <typename T> T* GetDefaultObject() const { return static_cast<T*>(GetDefaultObject()); }

	void StandInAddEvent(FName Event, void* Script = nullptr) { StandInEvents.Add(Event, {this, Script}); }

	UClass* StandInSuper = nullptr;
	UObject* (*StandInNew)() = nullptr;
	mutable UObject* StandInDefaults = nullptr;
	mutable TMap<FName, UFunction> StandInEvents;
	bool bStandInNative = true;
};

template <typename T> T* GetMutableDefault()
{
	return T::StaticClass()->template GetDefaultObject<T>();
}
