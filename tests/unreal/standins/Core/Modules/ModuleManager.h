#pragma once

#include "CoreMinimal.h"

class IModuleInterface
{
public:
	virtual ~IModuleInterface() = default;
	virtual void StartupModule() {}
};

class FDefaultModuleImpl : public IModuleInterface
{
};

namespace StandIn
{
	bool AddModule(void (*Start)());

	/** Starts every module, with the plugin installed in PluginFolder. */
	void StartModules(const char* PluginFolder);
}

#define IMPLEMENT_MODULE(Class, Name) \
	[[maybe_unused]] static const bool bAdded##Name = StandIn::AddModule([] { Class().StartupModule(); });
