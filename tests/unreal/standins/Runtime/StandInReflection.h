// What generated code and tests use to stand in for reflection. The plugin never includes this.
#pragma once

#include "GameplayTagContainer.h"
#include "Templates/SubclassOf.h"
#include "UObject/ScriptMacros.h"

namespace StandIn
{
	UClass* AddClass(const FString& Path, UClass* Super, UObject* (*New)());

	template <typename T> UClass* AddNativeClass(const char* Path)
	{
		UObject* (*New)() = nullptr;
		if constexpr (!std::is_abstract_v<T>)
		{
			New = []() -> UObject* { return new T(); };
		}
		return AddClass(UTF8_TO_TCHAR(Path), T::Super::StaticClass(), New);
	}

	/** Nothing but a reference keeps it alive. */
	UClass* AddBlueprintClass(const TCHAR* Path, UClass* Parent);
	TArray<UClass*> GetClasses();

	/** Frees what no root reaches through reflected properties, and clears their references to destroyed objects. */
	void CollectGarbage();

	/** Calls of Blueprint native events, which are not free in the engine. */
	extern int32 EventCalls;

	void Multicast(UObject& Sender, FUpdate Call);

	struct FCollector
	{
		/** False for garbage. */
		bool Keep(UObject* Object);

		template <typename T> void Visit(T*& Object) { Object = Keep(Object) ? Object : nullptr; }
		template <typename T> void Visit(TObjectPtr<T>& Object)
		{
			// The class may be incomplete here. Every stand-in has UObject as its first base.
			Object = Keep(reinterpret_cast<UObject*>(Object.Get())) ? Object : nullptr;
		}
		template <typename T> void Visit(TSubclassOf<T>& Class) { Keep(Class.Get()); }
		template <typename T> void Visit(TArray<T>& Items)
		{
			for (T& Item : Items)
			{
				Visit(Item);
			}
		}
		template <typename KeyType, typename T> void Visit(TMap<KeyType, T>& Pairs)
		{
			for (TPair<KeyType, T>& Pair : Pairs)
			{
				Visit(Pair.Value);
			}
		}
		template <typename T> auto Visit(T& Struct) -> decltype(Struct.StandInCollect(*this))
		{
			Struct.StandInCollect(*this);
		}
		template <typename... Plain> void Visit(const Plain&...) {}

		TArray<UObject*> Pending;
		TMap<UObject*, bool> Reached;
	};

	template <typename T> auto Same(const T& A, const T& B) -> decltype(A == B)
	{
		return A == B;
	}
	template <typename T> auto Same(const T& A, const T& B) -> decltype(A.StandInSame(B))
	{
		return A.StandInSame(B);
	}
	template <typename T> bool Same(const TArray<T>& A, const TArray<T>& B)
	{
		bool bSame = A.Num() == B.Num();
		for (int32 Index = 0; bSame && Index < A.Num(); ++Index)
		{
			bSame = Same(A[Index], B[Index]);
		}
		return bSame;
	}
}
