#pragma once

#include "UObject/Class.h"

template <typename T> class TSubclassOf
{
public:
	TSubclassOf(UClass* InClass = nullptr) : Class(InClass) {}
	UClass* Get() const { return Class && Class->IsChildOf(T::StaticClass()) ? Class : nullptr; }
	operator UClass*() const { return Get(); }
	T* GetDefaultObject() const { return Get() ? Get()->template GetDefaultObject<T>() : nullptr; }

private:
	UClass* Class;
};
