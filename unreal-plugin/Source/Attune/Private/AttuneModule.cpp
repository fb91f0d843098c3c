#include "AttuneLog.h"
#include "AttuneNative.h"
#include "HAL/PlatformProcess.h"
#include "Interfaces/IPluginManager.h"
#include "Misc/Paths.h"
#include "Modules/ModuleManager.h"

// Never closed: each module that includes the wrapper keeps pointers into it.
static void* GAttuneLibrary = nullptr;

void* AttuneFindExport(const char* Name)
{
	return GAttuneLibrary ? FPlatformProcess::GetDllExport(GAttuneLibrary, UTF8_TO_TCHAR(Name)) : nullptr;
}

class FAttuneModule : public IModuleInterface
{
public:
	virtual void StartupModule() override
	{
		const FString Base = IPluginManager::Get().FindPlugin(TEXT("Attune"))->GetBaseDir();
		const FString Path = FPaths::ConvertRelativePathToFull(Base / TEXT(ATTUNE_LIBRARY_PATH));
		void* Library = FPlatformProcess::GetDllHandle(*Path);
		if (!Library)
		{
			UE_LOG(LogAttune, Error, TEXT("Could not load %s. Stats will read 0 and ignore writes."), *Path);
			return;
		}

		void* Export = FPlatformProcess::GetDllExport(Library, TEXT("attune_abi_version"));
		const uint32 Version = Export ? reinterpret_cast<decltype(&attune_abi_version)>(Export)() : 0;
		if (Version != attune::ABI_VERSION)
		{
			UE_LOG(LogAttune, Error,
				TEXT("%s has ABI version %u, but the plugin was built for %u. Install both from the same release. ")
					TEXT("Stats will read 0 and ignore writes."),
				*Path, Version, attune::ABI_VERSION);
			FPlatformProcess::FreeDllHandle(Library);
			return;
		}

		GAttuneLibrary = Library;
		UE_LOG(LogAttune, Log, TEXT("Loaded %s, ABI version %u."), *Path, Version);
	}
};

IMPLEMENT_MODULE(FAttuneModule, Attune)
