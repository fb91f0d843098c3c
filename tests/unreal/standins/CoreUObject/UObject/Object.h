#pragma once

#include "UObject/ObjectMacros.h"

struct FLifetimeProperty
{
	FName StandInName;
};

namespace StandIn
{
	UObject* Construct(UClass* Class, UObject* Outer, FName Name);
}

class UObject
{
public:
	static UClass* StaticClass();

	UObject();
	UObject(const UObject&) = delete;
	virtual ~UObject();

	UClass* GetClass() const { return StandInClass; }
	UObject* GetOuter() const { return StandInOuter; }
	FString GetName() const
	{
		return StandInName.IsNone() ? FString::Printf(TEXT("Object_%d"), StandInSerial) : StandInName.ToString();
	}
	FString GetPathName() const;
	bool IsA(const UClass* Class) const;
	void AddToRoot() { bStandInRoot = true; }
	void RemoveFromRoot() { bStandInRoot = false; }
	virtual UWorld* GetWorld() const { return GetOuter() ? GetOuter()->GetWorld() : nullptr; }
	virtual void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const {}

	template <typename T> T* CreateDefaultSubobject(FName SubobjectName)
	{
		return static_cast<T*>(StandIn::Construct(T::StaticClass(), this, SubobjectName));
	}

	virtual void StandInCollect(StandIn::FCollector& Collector) {}
	virtual StandIn::FUpdate StandInCapture(FName Property) const { return {}; }

	UClass* StandInClass;
	UObject* StandInOuter;
	FName StandInName;
	int32 StandInSerial;
	bool bStandInGarbage = false;
	bool bStandInRoot = false;
};

inline bool IsValid(const UObject* Object)
{
	return Object && !Object->bStandInGarbage;
}

inline FString GetNameSafe(const UObject* Object)
{
	return Object ? Object->GetName() : FString(TEXT("None"));
}

template <typename T> T* NewObject(UObject* Outer = nullptr)
{
	return static_cast<T*>(StandIn::Construct(T::StaticClass(), Outer, FName()));
}

template <typename T> T* NewObject(UObject* Outer, const UClass* Class, FName Name = FName())
{
	return static_cast<T*>(StandIn::Construct(const_cast<UClass*>(Class), Outer, Name));
}

template <typename T> T* Cast(UObject* Object)
{
	return Object && Object->IsA(T::StaticClass()) ? static_cast<T*>(Object) : nullptr;
}

template <typename T> class TObjectPtr
{
public:
	TObjectPtr(T* InObject = nullptr) : Object(InObject) {}
	T* Get() const { return Object; }
	operator T*() const { return Object; }
	T* operator->() const { return Object; }

private:
	T* Object;
};
