// What every generated header brings with it.
#pragma once

#include "UObject/Object.h"
#include "UObject/WeakObjectPtr.h"

/** A dynamic multicast delegate. It holds its objects weakly, and a broadcast goes to a copy of the list. */
template <typename... Types> class TStandInDelegate
{
public:
	template <typename Listener> void StandInAdd(Listener* Object, void (Listener::*Method)(Types...), bool bUnique)
	{
		const auto Erased = static_cast<FMethod>(Method);
		if (!Bindings.ContainsByPredicate(
				[&](const FBinding& Old) { return Old.Object.Get() == Object && Old.Method == Erased; }))
		{
			Bindings.Add({Object, Erased});
			return;
		}
		check(bUnique);
	}
	void RemoveAll(const UObject* Object)
	{
		Bindings.RemoveAll(
			[Object](const FBinding& Binding) { return Binding.Object.Get() == Object || !Binding.Object.IsValid(); });
	}
	bool IsBound() const { return Bindings.Num() > 0; }
	void Broadcast(Types... Arguments) const
	{
		FBinding Copies[8];
		const int32 Count = Bindings.Num();
		check(Count <= 8);
		for (int32 Index = 0; Index < Count; ++Index)
		{
			Copies[Index] = Bindings[Index];
		}
		for (int32 Index = 0; Index < Count; ++Index)
		{
			if (UObject* Object = Copies[Index].Object.Get())
			{
				(Object->*Copies[Index].Method)(Arguments...);
			}
		}
	}

private:
	using FMethod = void (UObject::*)(Types...);
	struct FBinding
	{
		TWeakObjectPtr<UObject> Object;
		FMethod Method;
	};

	TArray<FBinding> Bindings;
};

#define AddDynamic(Object, Method) StandInAdd(Object, Method, false)
#define AddUniqueDynamic(Object, Method) StandInAdd(Object, Method, true)
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(Name, A, NameA, B, NameB) \
	class Name : public TStandInDelegate<A, B> \
	{ \
	};
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_ThreeParams(Name, A, NameA, B, NameB, C, NameC) \
	class Name : public TStandInDelegate<A, B, C> \
	{ \
	};
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_FourParams(Name, A, NameA, B, NameB, C, NameC, D, NameD) \
	class Name : public TStandInDelegate<A, B, C, D> \
	{ \
	};
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_FiveParams(Name, A, NameA, B, NameB, C, NameC, D, NameD, E, NameE) \
	class Name : public TStandInDelegate<A, B, C, D, E> \
	{ \
	};
