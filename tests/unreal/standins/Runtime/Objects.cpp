// Classes, construction and garbage collection.
#include "StandInReflection.h"

namespace
{
	/** By serial number. Never destroyed, so that what is alive at exit is not reported as a leak. */
	TArray<UObject*>& Objects()
	{
		static auto* All = new TArray<UObject*>{nullptr};
		return *All;
	}

	/** What the next UObject constructor takes, before any derived constructor runs. */
	struct
	{
		UClass* Class;
		UObject* Outer;
		const FName* Name;
	} Next;

	UObject* ConstructAs(UObject* (*New)(), UClass* Class, UObject* Outer, FName Name)
	{
		Next = {Class, Outer, &Name};
		return New();
	}
}

int32 StandIn::EventCalls = 0;

UObject::UObject()
	: StandInClass(Next.Class), StandInOuter(Next.Outer), StandInName(*Next.Name), StandInSerial(Objects().Add(this))
{
}

UObject::~UObject()
{
	Objects()[StandInSerial] = nullptr;
}

UClass* UObject::StaticClass()
{
	static UClass* const Class =
		StandIn::AddClass(TEXT("/Script/CoreUObject.Object"), nullptr, [] { return new UObject(); });
	return Class;
}

FString UObject::GetPathName() const
{
	return GetOuter() ? GetOuter()->GetPathName() + TEXT(".") + GetName() : GetName();
}

bool UObject::IsA(const UClass* Class) const
{
	return GetClass() && GetClass()->IsChildOf(Class);
}

UObject* UClass::GetDefaultObject() const
{
	if (!StandInDefaults)
	{
		StandInDefaults = StandIn::Construct(const_cast<UClass*>(this), nullptr, FName());
	}
	return StandInDefaults;
}

UFunction* UClass::FindFunctionByName(FName InName) const
{
	UFunction* Own = StandInEvents.Find(InName);
	return Own || !StandInSuper ? Own : StandInSuper->FindFunctionByName(InName);
}

UObject* StandIn::Construct(UClass* Class, UObject* Outer, FName Name)
{
	return ConstructAs(Class->StandInNew, Class, Outer, Name);
}

UObject* StandIn::Resolve(int32 Serial)
{
	UObject* Object = Objects()[Serial];
	return IsValid(Object) ? Object : nullptr;
}

UClass* StandIn::AddClass(const FString& Path, UClass* Super, UObject* (*New)())
{
	UClass* Class =
		static_cast<UClass*>(ConstructAs([]() -> UObject* { return new UClass(); }, nullptr, nullptr, *Path));
	Class->StandInSuper = Super;
	Class->StandInNew = New;
	Class->AddToRoot();
	return Class;
}

UClass* StandIn::AddBlueprintClass(const TCHAR* Path, UClass* Parent)
{
	UClass* Class = AddClass(Path, Parent, Parent->StandInNew);
	Class->bStandInNative = false;
	Class->RemoveFromRoot();
	return Class;
}

TArray<UClass*> StandIn::GetClasses()
{
	TArray<UClass*> Classes;
	for (UObject* Object : Objects())
	{
		if (Object && !Object->GetClass())
		{
			Classes.Add(static_cast<UClass*>(Object));
		}
	}
	return Classes;
}

bool StandIn::FCollector::Keep(UObject* Object)
{
	if (IsValid(Object) && !Reached.Contains(Object))
	{
		Reached.Add(Object);
		Pending.Add(Object);
	}
	return IsValid(Object);
}

void StandIn::CollectGarbage()
{
	FCollector Collector;
	for (UObject* Object : Objects())
	{
		if (Object && Object->bStandInRoot)
		{
			Collector.Keep(Object);
		}
	}
	for (int32 Index = 0; Index < Collector.Pending.Num(); ++Index)
	{
		UObject* Object = Collector.Pending[Index];
		Collector.Keep(Object->GetClass());
		Collector.Visit(Object->StandInOuter);
		Object->StandInCollect(Collector);
		if (!Object->GetClass())
		{
			Collector.Keep(static_cast<UClass*>(Object)->StandInSuper);
			Collector.Keep(static_cast<UClass*>(Object)->StandInDefaults);
		}
	}
	for (UObject* Object : Objects())
	{
		if (!Collector.Reached.Contains(Object))
		{
			delete Object;
		}
	}
}
