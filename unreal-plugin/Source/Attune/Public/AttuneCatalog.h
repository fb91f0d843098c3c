#pragma once

#include "CoreMinimal.h"
#include "AttuneNames.h"
#include "AttuneNative.h"
#include "AttuneSave.h"
#include "UObject/WeakObjectPtr.h"

/** What a world made of an effect class. */
struct FAttuneEffectClass
{
	attune::Tag Definition{};
	bool bCallsHook = false;
};

/** Turns assets and effect classes into one world's definitions, each once. A failure is logged. */
class ATTUNE_API FAttuneCatalog
{
public:
	FAttuneCatalog(attune::WorldRef InWorld, FAttuneNames& InNames, FAttuneContent& InContent)
		: World(InWorld), Names(InNames), Content(InContent)
	{
	}

	void Load(UAttuneDefinitions* Asset);

	/** Declares an optional float pool, unless the world has the attribute already. */
	attune::Tag DeclareStat(FName Name);

	/** The null tag on failure. */
	attune::Tag DefineProfile(FAttunePresetSet Presets);

	/** Has the null tag on failure. */
	FAttuneEffectClass DefineEffect(UClass* EffectClass)
	{
		const FAttuneEffectClass* Known = Effects.Find(EffectClass);
		return Known ? *Known : DefineNewEffect(EffectClass);
	}

	/** Defines what a save refers to. */
	void Define(const FAttuneContent& Saved);

	/** Has the null tag for a class that has not been defined. */
	FAttuneEffectClass FindEffect(UClass* EffectClass) const { return Effects.FindRef(EffectClass); }

	/** The class defaults behind a definition, or null for one from JSON. */
	const UUniversalStatEffect* FindDefaults(std::uint64_t Definition) const;

	const FAttuneContent& GetContent() const { return Content; }

private:
	FAttuneEffectClass DefineNewEffect(UClass* EffectClass);
	attune::EffectDefinition Describe(const UUniversalStatEffect& Effect);
	attune::ProfileDefinition Describe(const FAttunePresetSet& Presets);

	attune::WorldRef World;
	FAttuneNames& Names;
	FAttuneContent& Content;
	TMap<UClass*, FAttuneEffectClass> Effects;
	TMap<uint64, TWeakObjectPtr<UClass>> EffectClasses;
};
