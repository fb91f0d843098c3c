#pragma once

#include "Containers/Map.h"
#include "Containers/UnrealString.h"
#include "Templates/SharedPointer.h"

struct FMath
{
	template <typename T> static T Max(T A, T B) { return A < B ? B : A; }
	template <typename T> static T Abs(T A) { return A < 0 ? -A : A; }
	template <typename T> static T Clamp(T Value, T Low, T High)
	{
		return Value < Low ? Low : Value < High ? Value : High;
	}
	static bool IsNaN(float Value) { return Value != Value; }
};

extern uint64 GFrameCounter;

template <typename T> class TGuardValue
{
public:
	TGuardValue(T& InTarget, const T& Value) : Target(InTarget), Old(std::exchange(InTarget, Value)) {}
	~TGuardValue() { Target = Old; }

private:
	T& Target;
	T Old;
};

struct FGuid
{
	FGuid() = default;
	FGuid(uint32 InA, uint32 InB, uint32 InC, uint32 InD) : A(InA), B(InB), C(InC), D(InD) {}
	static FGuid NewGuid();
	bool IsValid() const { return (A | B | C | D) != 0; }
	bool operator==(const FGuid& Other) const { return A == Other.A && B == Other.B && C == Other.C && D == Other.D; }

	uint32 A = 0, B = 0, C = 0, D = 0;
};

struct FVector
{
	FVector() = default;
	FVector(double InX, double InY, double InZ) : X(InX), Y(InY), Z(InZ) {}

	double X = 0, Y = 0, Z = 0;
};

struct FRotator
{
	static const FRotator ZeroRotator;
};

struct FColor
{
	static const FColor White, Red, Green;
};

namespace StandIn
{
	struct FLogCategory
	{
	};
	enum class EVerbosity
	{
		Error,
		Warning,
		Log,
		Verbose
	};
	void Log(const FLogCategory& Category, EVerbosity Verbosity, const FString& Message);
}

#define DECLARE_LOG_CATEGORY_EXTERN(Name, Default, Most) extern StandIn::FLogCategory Name;
#define DEFINE_LOG_CATEGORY(Name) StandIn::FLogCategory Name
#define UE_LOG(Category, Verbosity, ...) \
	{ \
		StandIn::Log(Category, StandIn::EVerbosity::Verbosity, FString::Printf(__VA_ARGS__)); \
	}

#define GET_FUNCTION_NAME_CHECKED(Class, Function) ((void)sizeof(&Class::Function), FName(TEXT(#Function)))
