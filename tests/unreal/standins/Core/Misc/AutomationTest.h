#pragma once

#include "CoreMinimal.h"

enum class EAutomationTestFlags
{
	EditorContext = 1,
	ProductFilter = 2
};

constexpr EAutomationTestFlags operator|(EAutomationTestFlags Left, EAutomationTestFlags Right)
{
	return static_cast<EAutomationTestFlags>(static_cast<int32>(Left) | static_cast<int32>(Right));
}

/** As in the engine, an error that is logged fails the running test unless it is expected. */
class FAutomationTestBase
{
public:
	explicit FAutomationTestBase(const char* InName);
	virtual ~FAutomationTestBase() = default;

	void AddError(const FString& Message);

	/** Expects one error that contains this text. */
	void AddExpectedError(FString ExpectedPatternString) { StandInExpected.Add(ExpectedPatternString); }

	/** Runs the tests whose names start with Prefix. False if one fails, or if there are none. */
	static bool StandInRunAll(const char* Prefix);

	TArray<FString> StandInExpected;

protected:
	virtual bool RunTest(const FString& Parameters) = 0;

private:
	const char* StandInName;
	bool bStandInFailed = false;
};

#define IMPLEMENT_SIMPLE_AUTOMATION_TEST(Class, PrettyName, Flags) \
	class Class : public FAutomationTestBase \
	{ \
	public: \
		Class() : FAutomationTestBase(PrettyName) { static_assert(static_cast<int32>(Flags) == 3); } \
		virtual bool RunTest(const FString& Parameters) override; \
	}; \
	static Class Class##Instance;
