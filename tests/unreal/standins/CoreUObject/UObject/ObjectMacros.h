#pragma once

#include "CoreMinimal.h"

#define UCLASS(...)
#define USTRUCT(...)
#define UENUM(...)
#define UPROPERTY(...)
#define UFUNCTION(...)

// As in the engine, the body comes from the generated header that was included last.
#define STANDIN_JOIN_INNER(File, Line) File##_##Line
#define STANDIN_JOIN(File, Line) STANDIN_JOIN_INNER(File, Line)
#define GENERATED_BODY() STANDIN_JOIN(CURRENT_FILE_ID, __LINE__)

class UClass;
class UObject;
class UWorld;

namespace StandIn
{
	struct FCollector;

	/** A replicated value on its way to a client's copy of its object. */
	using FUpdate = TFunction<void(UObject&)>;
}

#define STANDIN_CLASS(Class, Base) \
public: \
	using Super = Base; \
	using ThisClass = Class; \
	static UClass* StaticClass();
