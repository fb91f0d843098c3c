#pragma once

#include "UObject/ObjectMacros.h"

namespace StandIn
{
	/** Null for an object that is garbage or has been collected. */
	UObject* Resolve(int32 Serial);
}

template <typename T> class TWeakObjectPtr
{
public:
	TWeakObjectPtr() = default;
	template <typename Other>
	TWeakObjectPtr(Other* Object) : Serial(Object ? static_cast<T*>(Object)->StandInSerial : 0)
	{
	}

	T* Get() const { return static_cast<T*>(StandIn::Resolve(Serial)); }
	T* operator->() const { return Get(); }
	bool IsValid() const { return StandIn::Resolve(Serial) != nullptr; }
	void Reset() { Serial = 0; }
	bool operator==(const TWeakObjectPtr& Other) const { return Serial == Other.Serial; }
	friend uint32 GetTypeHash(const TWeakObjectPtr& Weak) { return GetTypeHash(Weak.Serial); }

private:
	int32 Serial = 0;
};
