#pragma once

#include "CoreMinimal.h"
#include "AttuneNative.h"
#include "AttuneSave.h"
#include "GameplayTagContainer.h"
#include "UObject/WeakObjectPtr.h"

/** Converts between the engine's names and the runtime's tags, and remembers the answers. */
class ATTUNE_API FAttuneNames
{
public:
	attune::Tag ToTag(FName Name);
	attune::Tag ToTag(const FGameplayTag& Tag) { return ToTag(Tag.GetTagName()); }
	std::vector<attune::Tag> ToTags(const FGameplayTagContainer& Container);

	FName ToName(std::uint64_t Tag) { return Lookup(Tag).Name; }

	/** Invalid for a name that the project has not registered as a gameplay tag. */
	FGameplayTag ToGameplayTag(std::uint64_t Tag) { return Lookup(Tag).GameplayTag; }

private:
	struct FEntry
	{
		FName Name;
		FGameplayTag GameplayTag;
	};

	FEntry Lookup(uint64 Tag);

	TMap<FName, uint64> Tags;
	TMap<uint64, FEntry> Entries;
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

	/** These two give the null tag on failure. */
	attune::Tag DefineProfile(FAttunePresetSet Presets);
	attune::Tag DefineEffect(UClass* EffectClass);

	/** Defines what a save refers to. */
	void Define(const FAttuneContent& Saved);

	/** The null tag for a class that has not been defined. */
	attune::Tag FindEffect(UClass* EffectClass) const { return attune::Tag{EffectTags.FindRef(EffectClass)}; }

	/** The class defaults behind a definition, or null for one from JSON. */
	const UUniversalStatEffect* FindDefaults(std::uint64_t Definition) const;

	const FAttuneContent& GetContent() const { return Content; }

private:
	attune::EffectDefinition Describe(const UUniversalStatEffect& Effect);
	attune::ProfileDefinition Describe(const FAttunePresetSet& Presets);

	attune::WorldRef World;
	FAttuneNames& Names;
	FAttuneContent& Content;
	TMap<UClass*, uint64> EffectTags;
	TMap<uint64, TWeakObjectPtr<UClass>> EffectClasses;
};
