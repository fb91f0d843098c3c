// Text, names, tags, the log, modules, files and automation tests.
#include "GameplayTagContainer.h"
#include "HAL/PlatformProcess.h"
#include "Hash/CityHash.h"
#include "Interfaces/IPluginManager.h"
#include "Misc/AutomationTest.h"
#include "Misc/FileHelper.h"
#include "Modules/ModuleManager.h"

#include <codecvt>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <locale>

const FRotator FRotator::ZeroRotator;
const FColor FColor::White, FColor::Red, FColor::Green;
uint64 GFrameCounter = 0;

namespace
{
	/** Static constructors in other files use these, so they are made on first use. */
	struct FRegistry
	{
		TArray<FString> Names{TEXT("None")};
		TMap<FString, int32> NameIndices;
		TMap<FName, FName> TagParents;
		TArray<void (*)()> Modules;
		TArray<FAutomationTestBase*> Tests;
		FAutomationTestBase* RunningTest = nullptr;
		FString PluginFolder;
	};

	FRegistry& Registry()
	{
		static FRegistry Instance;
		return Instance;
	}
}

// The standard library has no replacement for this converter yet.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
using FUtf8Converter = std::wstring_convert<std::codecvt_utf8_utf16<char16_t>, char16_t>;
#pragma GCC diagnostic pop

std::string StandIn::Narrow(const TCHAR* Text)
{
	return FUtf8Converter().to_bytes(Text);
}

std::u16string StandIn::Widen(const char* Text)
{
	return FUtf8Converter().from_bytes(Text);
}

std::string StandIn::FormatNarrow(const char* Format, ...)
{
	char Text[4096];
	va_list Arguments;
	va_start(Arguments, Format);
	std::vsnprintf(Text, sizeof Text, Format, Arguments);
	va_end(Arguments);
	return Text;
}

void StandIn::Fail(const char* Condition, const char* File, int Line)
{
	std::fprintf(stderr, "%s:%d: check(%s) failed\n", File, Line, Condition);
	std::abort();
}

FString FString::ToLower() const
{
	FString Lower = *this;
	for (TCHAR& Letter : Lower.Text)
	{
		Letter = Letter >= u'A' && Letter <= u'Z' ? static_cast<TCHAR>(Letter + 32) : Letter;
	}
	return Lower;
}

FName::FName(const TCHAR* Text) : Index(Registry().NameIndices.FindRef(Text))
{
	if (Index == 0 && *Text != 0)
	{
		Index = Registry().NameIndices.Add(Text, Registry().Names.Add(Text));
	}
}

FString FName::ToString() const
{
	return Registry().Names[Index];
}

FGameplayTag FGameplayTag::StandInRegister(FName TagName)
{
	const std::u16string Text = *TagName.ToString();
	const std::size_t Dot = Text.rfind(u'.');
	const FName Parent = Dot == Text.npos ? FName() : StandInRegister(Text.substr(0, Dot).c_str()).Name;
	Registry().TagParents.Add(TagName, Parent);
	return RequestGameplayTag(TagName);
}

FGameplayTag FGameplayTag::RequestGameplayTag(const FName& TagName, bool ErrorIfNotFound)
{
	FGameplayTag Tag;
	Tag.Name = Registry().TagParents.Contains(TagName) ? TagName : FName();
	check(Tag.IsValid() || !ErrorIfNotFound);
	return Tag;
}

bool FGameplayTag::MatchesTag(const FGameplayTag& TagToCheck) const
{
	FName Ancestor = Name;
	while (!Ancestor.IsNone() && Ancestor != TagToCheck.Name)
	{
		Ancestor = Registry().TagParents.FindRef(Ancestor);
	}
	return !Ancestor.IsNone();
}

FGuid FGuid::NewGuid()
{
	static uint32 Count = 0;
	return FGuid(0, 0, 0, ++Count);
}

uint64 CityHash64WithSeed(const char* Buffer, uint32 Length, uint64 Seed)
{
	return std::hash<std::string_view>()({Buffer, Length}) ^ Seed;
}

bool FFileHelper::LoadFileToArray(TArray<uint8>& Result, const TCHAR* Filename, uint32 Flags)
{
	std::FILE* File = std::fopen(TCHAR_TO_UTF8(Filename), "rb");
	if (!File)
	{
		return false;
	}
	for (int Byte = std::fgetc(File); Byte != EOF; Byte = std::fgetc(File))
	{
		Result.Add(static_cast<uint8>(Byte));
	}
	return std::fclose(File) == 0;
}

void* FPlatformProcess::GetDllHandle(const TCHAR* Filename)
{
	return dlopen(TCHAR_TO_UTF8(Filename), RTLD_NOW);
}

void* FPlatformProcess::GetDllExport(void* DllHandle, const TCHAR* ProcName)
{
	return dlsym(DllHandle, TCHAR_TO_UTF8(ProcName));
}

void FPlatformProcess::FreeDllHandle(void* DllHandle)
{
	dlclose(DllHandle);
}

IPluginManager& IPluginManager::Get()
{
	static IPluginManager Manager;
	return Manager;
}

TSharedPtr<IPlugin> IPluginManager::FindPlugin(const FString& Name)
{
	return Name == TEXT("Attune") ? MakeShared<IPlugin>() : TSharedPtr<IPlugin>();
}

FString IPlugin::GetBaseDir() const
{
	return Registry().PluginFolder;
}

bool StandIn::AddModule(void (*Start)())
{
	return Registry().Modules.Add(Start) >= 0;
}

void StandIn::StartModules(const char* PluginFolder)
{
	Registry().PluginFolder = UTF8_TO_TCHAR(PluginFolder);
	for (void (*Start)() : Registry().Modules)
	{
		Start();
	}
}

void StandIn::Log(const FLogCategory& Category, EVerbosity Verbosity, const FString& Message)
{
	FAutomationTestBase* Test = Registry().RunningTest;
	if (!Test)
	{
		std::printf("%s\n", TCHAR_TO_UTF8(*Message));
	}
	else if (Verbosity <= EVerbosity::Warning)
	{
		const FString* Expected =
			Test->StandInExpected.FindByPredicate([&](const FString& Part) { return Message.Contains(Part); });
		if (Expected)
		{
			Test->StandInExpected.Remove(FString(*Expected));
			return;
		}
		Test->AddError(TEXT("logged: ") + Message);
	}
}

FAutomationTestBase::FAutomationTestBase(const char* InName) : StandInName(InName)
{
	Registry().Tests.Add(this);
}

void FAutomationTestBase::AddError(const FString& Message)
{
	std::printf("FAILED %s: %s\n", StandInName, TCHAR_TO_UTF8(*Message));
	bStandInFailed = true;
}

bool FAutomationTestBase::StandInRunAll(const char* Prefix)
{
	int32 Ran = 0;
	int32 Failed = 0;
	for (FAutomationTestBase* Test : Registry().Tests)
	{
		if (std::strncmp(Test->StandInName, Prefix, std::strlen(Prefix)) == 0)
		{
			const TGuardValue<FAutomationTestBase*> Running(Registry().RunningTest, Test);
			if (!Test->RunTest(FString()))
			{
				Test->AddError(TEXT("it returned false"));
			}
			for (const FString& Missing : Test->StandInExpected)
			{
				Test->AddError(TEXT("never logged: ") + Missing);
			}
			Ran += 1;
			Failed += Test->bStandInFailed ? 1 : 0;
			std::fflush(stdout);
		}
	}
	std::printf("%s: %d passed, %d failed\n", Prefix, Ran - Failed, Failed);
	return Ran > 0 && Failed == 0;
}
